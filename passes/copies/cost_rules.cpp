#include "passes/copies/cost_rules.h"

#include <algorithm>

namespace spvdirect {
namespace {

constexpr uint64_t kFreeCloneInstructions = 256;
constexpr uint64_t kCloneInstructionsPerByte = 4;

}  // namespace

bool CloneIsWorthIt(const CopySummary& callee, uint64_t bytes_saved) {
  return callee.copy_bytes <= bytes_saved &&
         callee.instructions <=
             kFreeCloneInstructions + kCloneInstructionsPerByte * bytes_saved;
}

}  // namespace spvdirect
