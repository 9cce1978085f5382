// Finds a copy that goes back to where it came from:
//
//   t = b[i]; ...changes and reads of t...; b[i] = t;
//
// Nothing else writes the source meanwhile, so it differs from the copy only by
// the changes.

#ifndef SPIRV_DIRECT_PASSES_COPIES_ROUND_TRIP_H_
#define SPIRV_DIRECT_PASSES_COPIES_ROUND_TRIP_H_

#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"

namespace spvdirect {

// The stores that put one loaded value back: whole, part by part, in a loop, or
// as a member of something larger.
struct WriteBack {
  const Access* load = nullptr;
  AccessList stores;
  Point begin = 0;  // The first store, or the end of its loop's preheader.
  Point end = 0;
};

struct RoundTrip {
  const Origin* source = nullptr;  // A kMemory that is not a local.
  // Here the copy equals the source. It dominates the accesses below.
  Point copied = 0;
  AccessList changes;
  AccessList reads;  // Other than those of `write_backs`.
  std::vector<WriteBack> write_backs;
};

// For the struct member `part` of the web's variable, or for all of it.
std::optional<RoundTrip> FindRoundTrip(CopyAnalysis& analysis, const Web& web,
                                       const Pattern& part);

// Whether the only write-back of `trip` may be made as early as `at`: every
// path from there reaches it, and nothing reads the source on the way.
bool CanWriteBackEarly(CopyAnalysis& analysis, const RoundTrip& trip, Point at);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_ROUND_TRIP_H_
