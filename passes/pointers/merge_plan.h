// Finds the selects, phis and variables of pointers whose inputs all lead from
// one root through the same members.

#ifndef SPIRV_DIRECT_PASSES_POINTERS_MERGE_PLAN_H_
#define SPIRV_DIRECT_PASSES_POINTERS_MERGE_PLAN_H_

#include <vector>

#include "passes/analysis/module_facts.h"

namespace spvdirect {

struct PointerMerge {
  Instruction* inst;  // An OpSelect, an OpPhi or an OpVariable.
  std::vector<Use> inputs;
  std::vector<Instruction*> loads;  // Of a variable.
  // An index is 0, and kAnyIndex in the pattern, where the inputs differ.
  AccessPath path;
  bool wide = false;  // Some index has 64 bits.
};

std::vector<PointerMerge> PlanPointerMerges(const ModuleFacts& facts,
                                            Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_POINTERS_MERGE_PLAN_H_
