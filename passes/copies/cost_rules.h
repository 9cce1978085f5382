// When a copy is cheaper to keep. These rules never decide what is right, and
// docs/passes.md gives the reason for each.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
#define SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_

#include <cstdint>

#include "passes/copies/copy_summary.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {

// For a value that later steps are expected to take apart again.
constexpr uint64_t kMaxTransientInstructions = 1 << 15;
// For one that stays.
constexpr uint64_t kMaxLastingInstructions = 256;
// Arithmetic that is cheaper to do again than to read from a local array.
constexpr uint64_t kFreeWork = 6;
// The optional clones of one function, and the instructions that they add.
constexpr size_t kMaxOptionalClones = 64;
constexpr uint64_t kMaxOptionalCloneInstructions = 1 << 15;

// Whether one more copy of `callee` pays for itself.
bool CloneIsWorthIt(const CopySummary& callee, uint64_t bytes_saved);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
