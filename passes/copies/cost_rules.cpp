#include "passes/copies/cost_rules.h"

namespace spvdirect {
namespace {

// A clone may have this many instructions, and more for each byte that it
// saves.
constexpr uint64_t kFreeCloneInstructions = 256;
constexpr uint64_t kCloneInstructionsPerByte = 4;

}  // namespace

bool CloneIsWorthIt(const CopySummary& callee, uint64_t bytes_saved) {
  return callee.copy_bytes <= bytes_saved &&
         callee.instructions <=
             kFreeCloneInstructions + kCloneInstructionsPerByte * bytes_saved;
}

}  // namespace spvdirect
