// Bounds a loop that runs until nothing changes. Each such loop has a reason
// why it ends, and the limit only guards against a fault in that reason. It is
// no cost rule: to reach it is a bug, though the module is still right.

#ifndef SPIRV_DIRECT_PASSES_UTILS_SAFETY_LIMIT_H_
#define SPIRV_DIRECT_PASSES_UTILS_SAFETY_LIMIT_H_

#include <cassert>
#include <string>

#include "passes/utils/callback_pass.h"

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
