// Finds the array variables that may become tables, with all their accesses.
// A variable and the parameters that it is passed to must change together, so
// they form one family, with the other variables that those parameters receive.

#ifndef SPIRV_DIRECT_PASSES_TABLES_FAMILIES_H_
#define SPIRV_DIRECT_PASSES_TABLES_FAMILIES_H_

#include <vector>

#include "passes/analysis/module_facts.h"
#include "passes/tables/scalars.h"

namespace spvdirect {

struct Family {
  // One variable or parameter, as one function sees it. A Private variable has
  // a member for each function that accesses it, or whose callees do.
  struct Member {
    Id root = 0;
    Function* function = nullptr;
    std::vector<Instruction*> loads;
    std::vector<Instruction*> stores;  // All are at constant indices.
  };
  // A call in which the member `callee` is the memory of the member `caller`.
  struct Call {
    Instruction* inst = nullptr;
    size_t caller = 0;
    size_t callee = 0;
  };

  Id type = 0;
  std::vector<Id> roots;  // The first is a variable.
  std::vector<Member> members;
  std::vector<Call> calls;
  std::vector<Instruction*> pointers;  // Into the roots, each after its base.
};

// Empty if `variable` has any other use, or a volatile one.
std::vector<Instruction*> LoadsAndStores(const ModuleIndex& module,
                                         Id variable);

// Only reads def-use lists, so it is cheap where there is no family.
std::vector<Family> FindFamilies(const ModuleFacts& facts,
                                 ScalarLayout& layout);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_FAMILIES_H_
