#include "passes/analysis/value_parts.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"

namespace spvdirect {

bool TakesPart(const Instruction* inst) {
  return inst->opcode() == spv::Op::OpCompositeExtract ||
         inst->opcode() == spv::Op::OpCopyObject ||
         inst->opcode() == spv::Op::OpCopyLogical;
}

bool MayExtractPastEnd(const ModuleIndex& module, const Instruction* inst) {
  return inst->opcode() == spv::Op::OpCompositeExtract &&
         Refuses(Check::kPastTheEnd,
                 MayBePastEnd(module, module.TypeOf(In(inst, 0)),
                              Extended({}, inst)));
}

Pattern Extended(Pattern path, const Instruction* inst) {
  assert(TakesPart(inst));
  for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
    path.push_back(static_cast<int32_t>(In(inst, i)));
  }
  return path;
}

ValuePath TraceValue(const ModuleIndex& module, Id value) {
  ValuePath traced{module.Def(value), {}};
  // Unreachable code may define a value in terms of itself.
  for (uint32_t step = 0; step < kMaxTypeDepth && TakesPart(traced.whole);
       ++step) {
    for (uint32_t i = traced.whole->NumInOperands() - 1; i > 0; --i) {
      traced.path.push_back(static_cast<int32_t>(In(traced.whole, i)));
    }
    traced.whole = module.Def(In(traced.whole, 0));
  }
  std::reverse(traced.path.begin(), traced.path.end());
  return traced;
}

bool AllUsesOfParts(
    const ModuleIndex& module, Id value,
    const std::function<bool(const Use&, const Pattern&)>& holds) {
  for (std::vector<std::pair<Id, Pattern>> work{{value, {}}}; !work.empty();) {
    const auto [part, path] = std::move(work.back());
    work.pop_back();
    for (const Use& use : module.Uses(part)) {
      if (TakesPart(use.user)) {
        work.emplace_back(use.user->result_id(), Extended(path, use.user));
      } else if (!holds(use, path)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace spvdirect
