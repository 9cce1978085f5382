// Decides how the changes to a copied array can be made in its source.
//
// Other invocations can see the source, so a location may only ever be given
// its final value. And no read may count on a store: a helper invocation's
// stores are dropped, and so are those past the end of a robust buffer.

#ifndef SPIRV_DIRECT_PASSES_COPIES_CHANGE_PLAN_H_
#define SPIRV_DIRECT_PASSES_COPIES_CHANGE_PLAN_H_

#include <optional>
#include <vector>

#include "passes/copies/round_trip.h"

namespace spvdirect {

struct ChangePlan {
  // Null if each change runs at most once: then it is kept as an index and a
  // value until the write-back. Else the loop that changes another element in
  // each iteration, and so can store it at once.
  const CountedLoop* loop = nullptr;
  AccessList reads;  // Those that may run after a change.
};

// `array` is a member of a local. Only the accesses of `trip` are used.
std::optional<ChangePlan> PlanChanges(CopyAnalysis& analysis,
                                      const Place& array,
                                      const RoundTrip& trip);

// The outermost arrays that `accesses` write a part of.
std::vector<Pattern> PartlyWrittenArrays(const ModuleIndex& module,
                                         const AccessList& accesses);

// Predicts whether a clone that copies the pointer `parameter` in and out could
// then change the source in place.
bool CanChangeArgumentInPlace(CopyAnalysis& analysis, Id parameter);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_CHANGE_PLAN_H_
