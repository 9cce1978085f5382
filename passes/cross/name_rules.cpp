#include "passes/cross/name_rules.h"

#include <algorithm>

#include "passes/cross/languages.h"

namespace spvdirect {
namespace {

// GLSL's limit, and glslang's for HLSL too.
constexpr size_t kMaxNameLength = 1024;
// Leaves room for a prefix and a suffix.
constexpr size_t kMaxStemLength = 1000;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool IsAlphanumeric(char c) {
  return IsDigit(c) || IsUpper(c) || (c >= 'a' && c <= 'z');
}

bool StartsWith(std::string_view name, std::string_view prefix) {
  return name.substr(0, prefix.size()) == prefix;
}

bool IsIdentifier(std::string_view name) {
  return !name.empty() && name.size() <= kMaxNameLength && !IsDigit(name[0]) &&
         std::all_of(name.begin(), name.end(),
                     [](char c) { return IsAlphanumeric(c) || c == '_'; });
}

// Whether `name` is `prefix` and a number, alone or before an underscore.
bool IsNumbered(std::string_view name, std::string_view prefix) {
  if (!StartsWith(name, prefix)) return false;
  name.remove_prefix(prefix.size());
  const std::string_view number = name.substr(0, name.find('_'));
  return !number.empty() && std::all_of(number.begin(), number.end(), IsDigit);
}

// SPIRV-Cross keeps these for its own helpers and for unnamed ids and members.
bool IsReservedBySpirvCross(std::string_view name) {
  return StartsWith(name, "gl_") || StartsWith(name, "spv") ||
         StartsWith(name, "SPIRV_Cross") || StartsWith(name, "SPIRV_CROSS") ||
         IsNumbered(name, "_") || IsNumbered(name, "_m") ||
         name.find("__") != std::string_view::npos;
}

bool HasReservedForm(std::string_view name, SourceLanguage language) {
  switch (language) {
    case SourceLanguage::kGlsl:
      return IsReservedBySpirvCross(name) || StartsWith(name, "GL_");
    case SourceLanguage::kHlsl:
      return IsReservedBySpirvCross(name);
    case SourceLanguage::kMsl:
      return IsReservedBySpirvCross(name) ||
             (name.size() > 1 && name[0] == '_' && IsUpper(name[1]));
    case SourceLanguage::kWgsl:
      return StartsWith(name, "__");
  }
  return false;
}

// Returns a spelling of `name` that every language allows with a suffix.
std::string Stem(std::string_view name) {
  std::string stem = MendCharacters(name.substr(0, kMaxStemLength));
  stem.erase(0, stem.find_first_not_of('_'));
  stem.erase(stem.find_last_not_of('_') + 1);
  if (stem.empty()) return "name";
  // Of the forms that start with a letter, GLSL reserves the most.
  const bool needs_prefix =
      IsDigit(stem[0]) || HasReservedForm(stem + "_1", SourceLanguage::kGlsl);
  return needs_prefix ? "v_" + stem : stem;
}

}  // namespace

bool NameRules::Includes(SourceLanguage language) const {
  return std::count(languages_.begin(), languages_.end(), language) != 0;
}

std::optional<Objection> NameRules::Check(const std::string& name,
                                          NameSite site) const {
  if (!IsIdentifier(name)) {
    return Objection{"not-an-identifier", "is not an identifier"};
  }
  for (const SourceLanguage language : languages_) {
    const Vocabulary& words = VocabularyOf(language);
    const auto object = [&](const char* reason_id, const char* reason) {
      return Objection{reason_id, reason + std::string(words.title)};
    };
    if (words.keywords.count(name) != 0) {
      return object("keyword", "is a keyword or type of ");
    }
    if (site != NameSite::kStruct && words.built_ins.count(name) != 0) {
      return object("built-in", "is a built-in of ");
    }
    if (HasReservedForm(name, language) ||
        (site == NameSite::kModule &&
         words.entry_point_names.count(name) != 0)) {
      return object("reserved-name", "is reserved in ");
    }
  }
  return std::nullopt;
}

std::string MendCharacters(std::string_view name) {
  std::string mended;
  for (const char c : name) {
    if (IsAlphanumeric(c)) {
      mended += c;
    } else if (mended.empty() || mended.back() != '_') {
      mended += '_';
    }
  }
  return mended;
}

const std::string& NameSupply::Candidate(const std::string& stem,
                                         size_t index) {
  Series& series = series_[stem];
  while (series.names.size() <= index) {
    const size_t suffix = series.next_suffix++;
    std::string name = suffix == 0 ? stem : stem + "_" + std::to_string(suffix);
    if (outer_names_.count(name) == 0 &&
        !rules_.Check(name, NameSite::kModule)) {
      series.names.push_back(std::move(name));
    }
  }
  return series.names[index];
}

std::string ScopeNamer::Take(std::string_view wanted) {
  const std::string stem = Stem(wanted);
  size_t& next = next_candidate_[stem];
  while (true) {
    const std::string& name = supply_.Candidate(stem, next++);
    if (taken_.insert(name).second) return name;
  }
}

}  // namespace spvdirect
