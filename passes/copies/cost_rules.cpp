#include "passes/copies/cost_rules.h"

#include <algorithm>

namespace spvdirect {
namespace {

constexpr uint64_t kFreeCloneInstructions = 256;
constexpr uint64_t kCloneInstructionsPerByte = 4;

// Stops counting at `limit`, since types that share members may be huge.
uint64_t CountConversions(const ModuleIndex& module, Id from, Id to,
                          uint64_t limit) {
  const Type& type = module.type(from);
  if (from == to || type.depth == 0) return 0;
  if (type.depth > kMaxTypeDepth || type.length == 0) return limit;
  const auto part = [&](uint32_t i, uint64_t left) {
    return 1 + CountConversions(module, module.PartType(from, i),
                                module.PartType(to, i), left);
  };
  if (type.is_array()) {
    return 1 + type.length * part(0, limit / type.length + 1);
  }
  uint64_t cost = 1;
  for (uint32_t i = 0; i < type.length && cost < limit; ++i) {
    cost += part(i, limit - cost);
  }
  return cost;
}

}  // namespace

bool CanCopyLogically(const ModuleIndex& module, Id from, Id to) {
  const Type& type = module.type(from);
  if (from == to) return true;
  if (!module.VersionAtLeast(1, 4) || !module.LogicallyMatch(from, to)) {
    return false;
  }
  // The validator wants one id for both lengths, and not only one value.
  if (type.is_array() && In(module.Def(from), 1) != In(module.Def(to), 1)) {
    return false;
  }
  for (uint32_t i = 0; i < (type.is_array() ? 1 : type.length); ++i) {
    if (!CanCopyLogically(module, module.PartType(from, i),
                          module.PartType(to, i))) {
      return false;
    }
  }
  return true;
}

uint64_t ConversionCost(const ModuleIndex& module, Id from, Id to) {
  if (from == to) return 0;
  return CanCopyLogically(module, from, to)
             ? 1
             : std::min(CountConversions(module, from, to, kUnaffordable),
                        kUnaffordable);
}

bool CloneIsWorthIt(const FunctionSummary& callee, uint64_t bytes_saved) {
  return callee.copy_bytes <= bytes_saved &&
         callee.instructions <=
             kFreeCloneInstructions + kCloneInstructionsPerByte * bytes_saved;
}

}  // namespace spvdirect
