// Which names a set of source languages allows, and how to find a free one.

#ifndef SPIRV_DIRECT_PASSES_CROSS_NAME_RULES_H_
#define SPIRV_DIRECT_PASSES_CROSS_NAME_RULES_H_

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "spirv-direct/source_passes.h"

namespace spvdirect {

using NameSet = std::unordered_set<std::string>;

// Where a name is declared.
enum class NameSite { kModule, kEntryPoint, kFunction, kStruct };

// Why a name would not resolve, in the terms of a Remark.
struct Objection {
  std::string reason_id;
  std::string reason;
};

class NameRules {
 public:
  explicit NameRules(std::vector<SourceLanguage> languages)
      : languages_(std::move(languages)) {}

  bool Includes(SourceLanguage language) const;

  // Judges a name by itself, whatever else the module declares.
  std::optional<Objection> Check(const std::string& name, NameSite site) const;

 private:
  std::vector<SourceLanguage> languages_;
};

// Turns each run of underscores and of characters that no identifier may hold
// into one underscore, as SPIRV-Cross does.
std::string MendCharacters(std::string_view name);

// Lists the names `stem`, `stem_1`, `stem_2`... that the rules allow and that
// an outer scope does not use. Inner scopes share one supply, so that a taken
// name is stepped over once and not once for each of them.
class NameSupply {
 public:
  NameSupply(const NameRules& rules, NameSet outer_names)
      : rules_(rules), outer_names_(std::move(outer_names)) {}

  const std::string& Candidate(const std::string& stem, size_t index);

 private:
  struct Series {
    std::vector<std::string> names;
    size_t next_suffix = 0;
  };

  const NameRules& rules_;
  NameSet outer_names_;
  std::unordered_map<std::string, Series> series_;
};

// Hands out the new names of one scope.
class ScopeNamer {
 public:
  ScopeNamer(NameSupply& supply, NameSet taken)
      : supply_(supply), taken_(std::move(taken)) {}

  // Returns an allowed, unused name that is close to `wanted`.
  std::string Take(std::string_view wanted);

 private:
  NameSupply& supply_;
  NameSet taken_;
  std::unordered_map<std::string, size_t> next_candidate_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_NAME_RULES_H_
