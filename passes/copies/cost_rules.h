// What a rewrite costs, and how much it may. docs/passes.md explains the rules.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
#define SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_

#include "passes/analysis/module_facts.h"

namespace spvdirect {

// Counts of instructions saturate here. An array whose length is not known
// cannot be built at all, and costs this much.
constexpr uint64_t kUnaffordable = 1 << 20;
// For a value that later steps are expected to take apart again.
constexpr uint64_t kMaxTransientInstructions = 1 << 15;
// For one that stays.
constexpr uint64_t kMaxLastingInstructions = 256;
// Arithmetic that is cheaper to do again than to read from a local array.
constexpr uint64_t kFreeWork = 6;
// The optional clones of one function, and the instructions that they add.
constexpr size_t kMaxOptionalClones = 64;
constexpr uint64_t kMaxOptionalCloneInstructions = 1 << 15;

// Whether OpCopyLogical is valid for these types, in this module.
bool CanCopyLogically(const ModuleIndex& module, Id from, Id to);
// The instructions that it takes to convert between matching types.
uint64_t ConversionCost(const ModuleIndex& module, Id from, Id to);

// Whether one more copy of `callee` pays for itself.
bool CloneIsWorthIt(const FunctionSummary& callee, uint64_t bytes_saved);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
