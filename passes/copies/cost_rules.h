// The cost model: when a copy is cheaper to keep. No rule here affects
// correctness, and docs/passes.md gives the reasons. Limits on the work of an
// analysis are not here, but beside the code that they bound.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
#define SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_

#include <cstddef>
#include <cstdint>

#include "passes/copies/copy_summary.h"

namespace spvdirect {

// The instructions that may replace one value, if later rewrites are expected
// to delete most of them.
constexpr uint64_t kMaxTransientInstructions = 1 << 15;
// The same, if they stay in the output.
constexpr uint64_t kMaxLastingInstructions = 256;
// Arithmetic that is cheaper to recompute than to read from a local array.
constexpr uint64_t kFreeWork = 6;
// Costlier elements are recomputed only if all the reads add up to at most this
// many times the array.
constexpr uint64_t kMaxRecomputeFactor = 2;
// The trip count assumed for a loop whose count is unknown.
constexpr uint64_t kAssumedTrips = 64;

// Copy bytes count an array once for each variable, whole load and whole store.
// These are the counts that a rewrite expects to save.
// A variable, and the one load or store that moves its contents.
constexpr uint64_t kVariableCopyWeight = 2;
// A temporary, its load, and the store to its destination.
constexpr uint64_t kTemporaryCopyWeight = 3;
// A variable, and a load and a store in each direction.
constexpr uint64_t kRoundTripWeight = 5;

// The variables that one variable may be split into.
constexpr size_t kMaxShrunkParts = 64;
// The selects that one store may become, and their size in all.
constexpr size_t kMaxSelectedParts = 8;
constexpr uint64_t kMaxSelectedBytes = 256;
// Splitting a variable must drop at least one part in this many of its bytes.
constexpr uint64_t kMinShrinkDivisor = 8;

// The stores that one write-back may become.
constexpr size_t kMaxChangedParts = 16;
// They must skip at least one part in this many of the stored array bytes.
constexpr uint64_t kMinWriteBackDivisor = 2;
// The stores to one array that may be made in its source instead, the selects
// by which later accesses see them, and the write-backs that repeat them.
constexpr size_t kMaxChanges = 8;
constexpr size_t kMaxChangeSelects = 64;
constexpr size_t kMaxWriteBacks = 8;

// The members of one struct that must go to branches, for the registers that
// they free to outweigh the separate loads.
constexpr uint64_t kMinSunkBytes = 128;

// The places or tables that one copy may choose between.
constexpr size_t kMaxSources = 4;
// The bytes of the copy that pay for each read that branches between places.
constexpr uint64_t kBytesPerBranchingRead = 16;

// More indices than this cost more to return than most arrays do.
constexpr size_t kMaxReturnedSlots = 32;
// The optional clones of one function, and the instructions that they add.
constexpr size_t kMaxOptionalClones = 64;
constexpr uint64_t kMaxOptionalCloneInstructions = 1 << 15;

// Whether splitting a variable of `bytes` pays, if `kept` of them stay.
constexpr bool IsWorthShrinking(uint64_t bytes, uint64_t kept) {
  return kept < bytes &&
         kMinShrinkDivisor * kept <= (kMinShrinkDivisor - 1) * bytes;
}

// Whether one more copy of `callee` pays for itself.
bool CloneIsWorthIt(const CopySummary& callee, uint64_t bytes_saved);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_COST_RULES_H_
