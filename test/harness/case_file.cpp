#include "test/harness/case_file.h"

#include <algorithm>
#include <map>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace spvdirect::test {
namespace {

using Lines = std::vector<std::string>;

// The "key: value" lines of the comment that opens a file. Each is taken once,
// so that a misspelt key is left over, and not silently ignored.
class Fields {
 public:
  explicit Fields(const std::string& text) {
    const std::regex comment("(?://|;)(?: ([a-z][A-Za-z-]*): +(.*\\S)|.*)\\s*");
    std::istringstream lines(text);
    std::smatch match;
    for (std::string line;
         std::getline(lines, line) && std::regex_match(line, match, comment);) {
      if (match[1].matched) fields_[match[1]].push_back(match[2]);
    }
  }

  Lines TakeAll(const std::string& key) {
    auto node = fields_.extract(key);
    return node ? std::move(node.mapped()) : Lines{};
  }

  // Several lines are joined. Without a default, the field must be there.
  std::string Take(const std::string& key, const char* otherwise = nullptr) {
    std::string joined;
    for (const std::string& line : TakeAll(key)) {
      joined += (joined.empty() ? "" : " ") + line;
    }
    if (!joined.empty()) return joined;
    if (!otherwise) throw std::runtime_error("the header lacks " + key);
    return otherwise;
  }

  template <typename Value>
  Value TakeChoice(const std::string& key,
                   const std::map<std::string, Value>& choices,
                   const char* otherwise = nullptr) {
    const std::string word = Take(key, otherwise);
    const auto found = choices.find(word);
    if (found == choices.end()) {
      throw std::runtime_error(key + " cannot be " + word);
    }
    return found->second;
  }

  void RequireAllTaken() const {
    if (fields_.empty()) return;
    throw std::runtime_error("unknown header field " + fields_.begin()->first);
  }

 private:
  std::map<std::string, Lines> fields_;
};

std::optional<Path> FindTwin(const Path& source) {
  for (const char* extension :
       {".ref.comp", ".ref.vert", ".ref.frag", ".ref.spvasm"}) {
    Path twin = Path(source).replace_extension(extension);
    if (std::filesystem::exists(twin)) return twin;
  }
  return std::nullopt;
}

std::vector<vulkan::Job> ParseRuns(Lines lines, const Path& source) {
  const Path kind = source.extension();
  const bool may_run = kind == ".comp" || kind == ".vert" || kind == ".frag" ||
                       kind == ".hlsl" || kind == ".spvasm";
  if (!may_run || lines == Lines{"none"}) return {};
  if (lines.empty()) lines.emplace_back();
  std::vector<vulkan::Job> jobs;
  for (const std::string& line : lines) {
    jobs.push_back(vulkan::ParseJob(SplitWords(line)));
  }
  return jobs;
}

}  // namespace

CaseFile ReadCaseFile(const Path& path) {
  using Expect = CaseFile::Expect;
  const std::string text = ReadFile(path);
  Fields fields(text);
  fields.Take("what");

  CaseFile file;
  file.path = path;
  file.source =
      path.parent_path() / fields.Take("source", path.filename().c_str());
  file.twin = FindTwin(file.source);
  file.envs = SplitWords(fields.Take("env"));
  file.illegal_input = fields.TakeChoice<bool>(
      "input", {{"valid", false}, {"illegal", true}}, "valid");
  file.needs_current_tools = fields.TakeChoice<bool>(
      "needs", {{"any", false}, {"current", true}}, "any");
  file.compile = SplitWords(fields.Take("compile", ""));
  file.debug = SplitWords(fields.Take("debug", ""));
  file.flags = SplitWords(fields.Take("flags", "--direct"));
  file.options = SplitWords(fields.Take("options", ""));
  file.runs = ParseRuns(fields.TakeAll("run"), file.source);
  file.expect =
      fields.TakeChoice<Expect>("expect", {{"no-copy", Expect::kNoCopy},
                                           {"legal", Expect::kLegal},
                                           {"same", Expect::kSame},
                                           {"unchanged", Expect::kUnchanged},
                                           {"error", Expect::kError}});
  file.allow_bytes = std::stoull(fields.Take("allow-bytes", "0"));
  file.min_bytes = std::stoull(fields.Take("min-bytes", "0"));
  file.min_functions = std::stoull(fields.Take("min-functions", "0"));
  file.has_check_lines = text.find(" CHECK") != std::string::npos;
  file.keeps = fields.TakeAll("keeps");
  file.lacks = fields.TakeAll("lacks");
  file.errors = fields.TakeAll("error");
  file.remarks = fields.TakeAll("remark");
  fields.RequireAllTaken();
  if ((file.expect == Expect::kError) == file.errors.empty()) {
    throw std::runtime_error("`expect: error` and `error:` go together");
  }
  return file;
}

std::vector<Path> FindCaseFiles(const Path& path) {
  if (!std::filesystem::is_directory(path)) return {path};
  std::vector<Path> files;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(path)) {
    const Path& file = entry.path();
    if (entry.is_regular_file() && file.extension() != ".md" &&
        file.stem().extension() != ".ref") {
      files.push_back(file);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace spvdirect::test
