// Whether a value can be rematerialized from its origin at a given point, and
// at what cost. Every read that is moved is checked here.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_

#include "passes/origins/origin_algebra.h"

namespace spvdirect {

struct Availability {
  enum Purpose {
    kValue,     // The whole value is computed at the point.
    kArgument,  // Its arrays stay in memory, and are indexed later.
    kResult,    // The same, but by a caller, which can index its arguments.
    kPointer,   // Only the address is computed.
  };

  // Null if unavailable. Loads that must stay at the copy have `read.early`
  // set.
  const Origin* origin = nullptr;
  Refusal refusal;
  uint64_t work = 0;          // Arithmetic that is recomputed.
  uint64_t instructions = 0;  // In all, conversions included.
  bool unrolls = false;       // It constructs an array from its elements.

  explicit operator bool() const { return origin != nullptr; }
};

Availability FindAvailability(FunctionAnalysis& analysis,
                              OriginAlgebra& origins, const Origin* origin,
                              Id type, Point at, Availability::Purpose purpose);

// Why a part of `origin` is unknown.
Refusal WhyUnknown(const Origin* origin);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_
