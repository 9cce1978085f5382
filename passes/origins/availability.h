// Whether a value can be had from its origin at a given point, and at what
// cost. Every moved read passes through here.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_

#include "passes/ir/layout_conversion.h"
#include "passes/origins/origin_algebra.h"

namespace spvdirect {

struct Availability {
  enum Purpose {
    kValue,
    kArgument,  // Its arrays stay where they are, to be indexed later.
    kResult,    // The same, and a caller can index what it passed by value.
    kPointer,
  };

  // With the loads marked that must stay at the copy. Null if it cannot be had.
  const Origin* origin = nullptr;
  Refusal refusal;
  uint64_t work = 0;          // Arithmetic that is done again.
  uint64_t instructions = 0;  // To make all of it, conversions included.
  bool unrolls = false;       // It puts an array together from parts.

  explicit operator bool() const { return origin != nullptr; }
};

Availability FindAvailability(FunctionAnalysis& analysis,
                              OriginAlgebra& origins, const Origin* origin,
                              Id type, Point at, Availability::Purpose purpose);

// Why a part of `origin` is unknown.
Refusal WhyUnknown(const Origin* origin);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_AVAILABILITY_H_
