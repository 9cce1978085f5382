// Why a copy stays.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_REFUSAL_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_REFUSAL_H_

#include "passes/ir/module_index.h"

namespace spvdirect {

struct Refusal {
  enum Reason {
    kComputed,       // Its contents exist nowhere else.
    kModified,       // The copy is written after it is made.
    kMixedSources,   // Its elements follow no one pattern.
    kBranches,       // Its source depends on the path taken.
    kSourceWritten,  // `writer` is the root that `blocker` writes.
    kVolatile,
    kDivergentIndex,
    kConstantIndex,
    kArgument,  // Some caller's argument cannot be read in place.
    kCallee,    // The callee needs the argument in a variable of its own.
    kNeededWhole,
    kShared,  // A global that several functions use.
    kUnknownUse,
    kCost,
  };

  Reason reason = kComputed;
  const Instruction* blocker = nullptr;
  Id source = 0;
  Id writer = 0;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_REFUSAL_H_
