// Sets of the parts of one struct or array.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_PART_SETS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_PART_SETS_H_

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "passes/ir/access_path.h"

namespace spvdirect {

// A set of constant index paths. Each stands for a part and all that is inside
// it.
class PartSet {
 public:
  void Insert(const Pattern& prefix);
  // The entry that contains `pattern`, or null.
  const Pattern* Container(const Pattern& pattern) const;
  // The entries that `prefix` contains.
  std::vector<Pattern> Within(const Pattern& prefix) const;
  bool empty() const { return parts_.empty(); }

 private:
  std::set<Pattern> parts_;  // None lies in another.
};

// Tells when writes add up to a whole object. Here kAnyIndex means that every
// element is written.
class Coverage {
 public:
  Coverage(const ModuleIndex& module, Id type)
      : module_(&module), type_(type) {}

  // Returns false if `pattern` may overlap one that was added before.
  bool Add(const Pattern& pattern, size_t first = 0);
  bool complete() const { return complete_; }

 private:
  const ModuleIndex* module_;
  Id type_;
  bool complete_ = false;
  uint32_t complete_parts_ = 0;
  std::map<int32_t, std::unique_ptr<Coverage>> parts_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_PART_SETS_H_
