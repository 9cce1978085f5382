#include "tools/report/sarif.h"

#include <filesystem>
#include <set>
#include <string_view>

#include "nlohmann/json.hpp"
#include "spirv-direct/build_id.h"
#include "spirv-direct/remark_format.h"
#include "tools/library/remark_json.h"

namespace spvdirect {
namespace {

namespace fs = std::filesystem;

std::string PercentEncoded(const std::string& path) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string text;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\\') {
      text += '/';
    } else if (kPlain.find(c) != std::string_view::npos) {
      text += c;
    } else {
      text += {'%', kHex[byte >> 4], kHex[byte & 15]};
    }
  }
  return text;
}

// Services look a relative path up in the repository, so a file under the
// current folder gets one.
std::string ToUri(const std::string& file) {
  // The module may have been compiled on Windows.
  if (file.size() > 2 && file[1] == ':' &&
      (file[2] == '\\' || file[2] == '/')) {
    return "file:///" + PercentEncoded(file.substr(0, 1)) + ":" +
           PercentEncoded(file.substr(2));
  }
  const fs::path path = fs::path(file).lexically_normal();
  if (!path.has_root_directory()) return PercentEncoded(path.string());
  std::error_code ignored;
  const fs::path relative = path.lexically_relative(fs::current_path(ignored));
  return relative.empty() || *relative.begin() == ".."
             ? "file://" + PercentEncoded(path.string())
             : PercentEncoded(relative.string());
}

Json Text(const std::string& text) { return {{"text", text}}; }

Json Location(const SourceLocation& at, const std::string& module) {
  Json physical;
  physical["artifactLocation"]["uri"] =
      ToUri(at.file.empty() ? module : at.file);
  if (!at.file.empty() && at.line != 0)
    physical["region"]["startLine"] = at.line;
  return {{"physicalLocation", std::move(physical)}};
}

const char* Level(const Finding& finding) {
  if (finding.fails_check) return "error";
  return finding.remark.kind == Remark::Kind::kWorkingArray ? "note"
                                                            : "warning";
}

Json Result(const Finding& finding) {
  const Remark& remark = finding.remark;
  Json result = {
      {"ruleId", remark.reason_id},
      {"level", Level(finding)},
      {"message",
       Text(FormatHeadline(remark) + ". Hint: " + remark.hint + ".")},
      {"locations", Json::array({Location(remark.location, finding.module)})},
      {"properties", {{"module", finding.module}, {"bytes", remark.bytes}}}};
  if (!remark.blocker.empty()) {
    Json blocker = Location(remark.blocker_location, finding.module);
    blocker["message"] = Text(remark.blocker);
    result["relatedLocations"] = Json::array({std::move(blocker)});
  }
  return result;
}

}  // namespace

std::string FormatSarif(const std::vector<Finding>& findings,
                        const std::vector<std::string>& errors) {
  Json results = Json::array();
  Json rules = Json::array();
  std::set<std::string> rule_ids;
  for (const Finding& finding : findings) {
    results.push_back(Result(finding));
    if (rule_ids.insert(finding.remark.reason_id).second) {
      rules.push_back({{"id", finding.remark.reason_id}});
    }
  }
  Json invocation = {{"executionSuccessful", errors.empty()}};
  for (const std::string& error : errors) {
    invocation["toolExecutionNotifications"].push_back(
        {{"level", "error"}, {"message", Text(error)}});
  }
  Json run;
  run["tool"]["driver"] = {{"name", "spirv-direct"},
                           {"version", SPIRV_DIRECT_VERSION},
                           {"rules", std::move(rules)}};
  run["invocations"].push_back(std::move(invocation));
  run["results"] = std::move(results);
  return ToText({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Json::array({std::move(run)})}});
}

}  // namespace spvdirect
