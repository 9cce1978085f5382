// Tells when two ids hold the same value, also where a front end keeps the
// value in a variable and loads it again for each use.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_NUMBERS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_NUMBERS_H_

#include <map>
#include <unordered_map>
#include <vector>

#include "passes/analysis/memory_versions.h"

namespace spvdirect {

// One object for each distinct value; compare the addresses.
struct ValueNumber {
  Id id = 0;  // An id with this value; 0 for memory that no load names.
  // Set if the value is the contents of `variable` at a memory phi.
  const Version* phi = nullptr;
  Id variable = 0;
  Point born = 0;  // The latest definition that it depends on.
};

class ValueNumbers {
 public:
  ValueNumbers(const ModuleFacts& facts, const ControlFlow& flow,
               const Accesses& accesses, MemoryVersions& versions)
      : facts_(facts), flow_(flow), accesses_(accesses), versions_(versions) {}

  const ValueNumber* Of(Id id) { return Of(id, 0U); }
  // The value of the whole local `variable` in `version`.
  const ValueNumber* Of(Id variable, const Version* version) {
    return Of(variable, version, 0);
  }
  // The stored value that `load` must read, if it loads a whole local; else 0.
  Id StoredValue(const Instruction* load);

 private:
  using Key = std::vector<uintptr_t>;

  const ValueNumber* Of(Id id, uint32_t depth);
  const ValueNumber* Of(Id variable, const Version* version, uint32_t depth);
  const ValueNumber* Compute(const Instruction* def, uint32_t depth);
  const ValueNumber* WithDecorations(const Instruction* def,
                                     const ValueNumber* number);
  const ValueNumber* OfLoad(const Access& load, uint32_t depth);
  const ValueNumber* Intern(Key key, const ValueNumber& number);

  const ModuleFacts& facts_;
  const ControlFlow& flow_;
  const Accesses& accesses_;
  MemoryVersions& versions_;
  std::map<Key, ValueNumber> numbers_;
  std::unordered_map<Id, const ValueNumber*> number_of_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_NUMBERS_H_
