// Bounds a fixed-point loop. Each such loop has a termination argument, and the
// limit only guards against a mistake in it. This is not a cost rule: reaching
// it is a bug, although the output is still correct.

#ifndef SPIRV_DIRECT_PASSES_UTILS_SAFETY_LIMIT_H_
#define SPIRV_DIRECT_PASSES_UTILS_SAFETY_LIMIT_H_

#include <cassert>
#include <string>

#include "passes/ir/callback_pass.h"

namespace spvdirect {

class SafetyLimit {
 public:
  SafetyLimit(spvtools::opt::IRContext& context, const char* what, int limit)
      : context_(context), what_(what), limit_(limit) {}

  // Counts an iteration. Warns, and returns false, if that is one too many.
  bool Allows() {
    if (++count_ <= limit_) return true;
    Say(context_, SPV_MSG_WARNING,
        "stopped at the safety limit of " + std::to_string(limit_) + " " +
            what_ + "; the output is right, but please report this module");
    assert(false && "reached a safety limit");
    return false;
  }

 private:
  spvtools::opt::IRContext& context_;
  const char* what_;
  int limit_;
  int count_ = 0;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_SAFETY_LIMIT_H_
