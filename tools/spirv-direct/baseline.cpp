#include "tools/spirv-direct/baseline.h"

#include <algorithm>

#include "nlohmann/json.hpp"
#include "tools/common/files.h"
#include "tools/library/remark_json.h"

namespace spvdirect::batch {
namespace {

namespace fs = std::filesystem;

constexpr char kFormat[] = "spirv-direct-baseline";
constexpr int kVersion = 1;

// A name as it reads back from the file, which holds only UTF-8.
std::string AsStored(const std::string& name) {
  return Json::parse(spvdirect::ToText(name)).get<std::string>();
}

std::string AsModuleName(std::string path) {
  std::replace(path.begin(), path.end(), '\\', '/');
  return AsStored(fs::path(path).lexically_normal().generic_string());
}

// Without exceptions, only a SAX handler hears where the syntax is wrong.
struct SyntaxCheck : nlohmann::detail::json_sax_acceptor<Json> {
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& exception) {
    const std::string message = exception.what();
    error = message.substr(message.find(' ') + 1);  // After the error's code.
    return false;
  }
  std::string error;
};

// Null if `json` is no object, or lacks the key.
Json Field(const Json& json, const char* key) {
  return json.contains(key) ? json[key] : Json();
}

}  // namespace

MaybeError Baseline::Read(const std::string& path) {
  std::string text;
  if (auto error = tools::ReadFile(path, &text)) {
    return *error + "; --write-baseline makes one";
  }
  if (auto error = Parse(text)) return "the baseline '" + path + "': " + *error;
  return std::nullopt;
}

MaybeError Baseline::Parse(const std::string& text) {
  if (text.find('\0') != std::string::npos) {
    return "it is UTF-16 or binary; save it as UTF-8";
  }
  if (SyntaxCheck syntax;
      !Json::sax_parse(text, &syntax, Json::input_format_t::json,
                       /*strict=*/true, /*ignore_comments=*/true)) {
    return syntax.error;
  }
  const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false,
                                /*ignore_comments=*/true);
  if (Field(json, "format") != kFormat) {
    return "it is no baseline; --write-baseline makes one";
  }
  if (Field(json, "version") != kVersion) {
    return "it has version " + Field(json, "version").dump() +
           ", and this program reads version " + std::to_string(kVersion);
  }
  if (!Field(json, "copies").is_array()) return "\"copies\" must be a list";
  for (const Json& copy : json["copies"]) {
    const Json passed_to = Field(copy, "passed_to");
    if (!Field(copy, "module").is_string() ||
        !Field(copy, "function").is_string() ||
        !Field(copy, "name").is_string() ||
        !Field(copy, "bytes").is_number_unsigned() ||
        !(passed_to.is_null() || passed_to.is_string())) {
      return "a copy needs the strings \"module\", \"function\" and \"name\", "
             "and a whole number of \"bytes\": " +
             copy.dump();
    }
    const Key key = {copy.value("function", ""), copy.value("name", ""),
                     passed_to.is_null() ? "" : passed_to.get<std::string>()};
    modules_[AsModuleName(copy.value("module", ""))][key].insert(
        copy["bytes"].get<uint64_t>());
  }
  return std::nullopt;
}

std::string Baseline::ToText() const {
  Json copies = Json::array();
  for (const auto& [module, entries] : modules_) {
    for (const auto& [key, sizes] : entries) {
      const auto& [function, name, passed_to] = key;
      for (const uint64_t bytes : sizes) {
        Json copy = {
            {"module", module}, {"function", function}, {"name", name}};
        if (!passed_to.empty()) copy["passed_to"] = passed_to;
        copy["bytes"] = bytes;
        copies.push_back(std::move(copy));
      }
    }
  }
  return spvdirect::ToText(
      {{"format", kFormat}, {"version", kVersion}, {"copies", copies}});
}

Baseline::Key Baseline::KeyOf(const Remark& copy) {
  return {AsStored(copy.function), AsStored(copy.name),
          AsStored(copy.passed_to)};
}

// A file that is named by itself may have been listed as part of a folder. It
// goes by the longest end of its path that the baseline knows.
std::string Baseline::ModuleOf(const Item& item) const {
  if (item.is_from_folder) return AsModuleName(item.name.string());
  std::error_code ignored;
  std::string path = AsModuleName(fs::absolute(item.input, ignored).string());
  while (modules_.count(path) == 0 && path.find('/') != std::string::npos) {
    path.erase(0, path.find('/') + 1);
  }
  return path;
}

void Baseline::Add(const Item& item, const Remark& copy) {
  modules_[AsModuleName(item.name.string())][KeyOf(copy)].insert(copy.bytes);
}

bool Baseline::Accept(const Item& item, const Remark& copy) {
  const auto module = modules_.find(ModuleOf(item));
  if (module == modules_.end()) return false;
  std::multiset<uint64_t>& sizes = module->second[KeyOf(copy)];
  const auto entry = sizes.lower_bound(copy.bytes);
  if (entry == sizes.end()) return false;
  sizes.erase(entry);
  return true;
}

size_t Baseline::CountLeft(const Item& item) const {
  const auto module = modules_.find(ModuleOf(item));
  if (module == modules_.end()) return 0;
  size_t count = 0;
  for (const auto& entry : module->second) count += entry.second.size();
  return count;
}

}  // namespace spvdirect::batch
