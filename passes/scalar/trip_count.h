// Finds how often a loop runs, by running its counter.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_TRIP_COUNT_H_
#define SPIRV_DIRECT_PASSES_SCALAR_TRIP_COUNT_H_

#include <optional>

#include "passes/ir/control_flow.h"
#include "passes/scalar/constant_arithmetic.h"

namespace spvdirect {

struct TripCount {
  // The block whose branch ends the loop. Every iteration that repeats passes
  // it.
  const Block* test;
  bool stays_if;  // The value of its condition that stays in the loop.
  // How often it stays. The loop may also be left earlier, by another branch.
  uint32_t repeats;
};

// Empty unless a test depends only on constants and on the phis of `header`,
// and fails after at most `most` repeats.
std::optional<TripCount> FindTripCount(const ModuleIndex& module,
                                       const ControlFlow& flow,
                                       const Block& header, uint32_t most);

// Whether unrolling `outer` is likely to tell how often `inner`, a loop in it,
// runs.
bool MayGetTripCount(const ModuleIndex& module, const ControlFlow& flow,
                     const Block& inner, const Block& outer);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_TRIP_COUNT_H_
