#include "passes/size/inline_choice.h"

#include <algorithm>
#include <vector>

#include "passes/ir/control_flow.h"
#include "passes/size/illegal_resources.h"

namespace spvdirect {
namespace {

using spv::Op;

// OpFunction, the first label, a return, OpFunctionEnd and the function's type.
constexpr int64_t kDefinitionWords = 13;
// OpFunctionParameter, and an operand of the type.
constexpr int64_t kParameterWords = 4;
constexpr int64_t kCallWords = 4;
constexpr int64_t kLabelWords = 2;
constexpr int64_t kDecorationWords = 3;
// An early return becomes a branch and an input of a phi. One that leaves a
// loop or a switch also needs a flag, with its phi and its test.
constexpr int64_t kEarlyReturnWords = 6;
constexpr int64_t kReturnFlagWords = 16;
// Saturates the size of a tree of calls.
constexpr int64_t kMaxCount = int64_t{1} << 32;
// Cost rule. A tree of calls may fold to little code, but the debug information
// of each call stays, and would grow exponentially. So a function that this
// many calls went into is not copied twice, with debug information or without.
constexpr int64_t kMaxInlinedCalls = 16;

int64_t WordsOf(const ModuleIndex& module, const Instruction& inst) {
  return 1 + inst.NumOperandWords() +
         kDecorationWords *
             int64_t(module.DecorationsOf(inst.result_id()).size());
}

// What it takes to give `function` a single return.
int64_t WordsToMergeReturns(Function& function) {
  const auto returns = std::count_if(
      function.begin(), function.end(),
      [](BasicBlock& block) { return block.terminator()->IsReturn(); });
  if (returns <= 1) return 0;
  const ControlFlow flow(function);
  std::unordered_set<const Block*> left;
  int64_t words = (returns - 1) * kEarlyReturnWords;
  for (const Block& block : flow.blocks()) {
    if (!block.terminator()->IsReturn()) continue;
    for (const Block* header = block.parent;
         header && left.insert(header).second; header = header->parent) {
      if (!header->is_if()) words += kReturnFlagWords;
    }
  }
  return words;
}

}  // namespace

CalleeChooser::Size CalleeChooser::SizeOfBody(
    const Function& function, const std::unordered_set<Id>& chosen) const {
  const auto earlier = sizes_.find(function.result_id());
  // The first label is not copied.
  Size size{-kLabelWords,
            earlier == sizes_.end() ? 0 : earlier->second.inlined_calls};
  for (const BasicBlock& block : function) {
    size.words += kLabelWords;
    for (const Instruction& inst : block) {
      if (inst.opcode() == Op::OpFunctionCall && chosen.count(In(&inst, 0))) {
        const Size& callee = sizes_.at(In(&inst, 0));
        size.words += callee.words;
        size.inlined_calls += callee.inlined_calls + 1;
      } else if (!module_.IsDebug(&inst) && !inst.IsReturn()) {
        size.words += WordsOf(module_, inst);
      }
    }
  }
  return {std::min(size.words, kMaxCount),
          std::min(size.inlined_calls, kMaxCount)};
}

std::unordered_set<Id> CalleeChooser::Choose(const CallGraph& graph) {
  std::unordered_set<Id> chosen;
  for (Function* function : graph.bottom_up()) {
    const Id id = function->result_id();
    if (function->IsDeclaration() || !module_.HasUses(id) ||
        graph.IsRecursive(id))
      continue;
    const Size body = SizeOfBody(*function, chosen);
    const Size copy = sizes_[id] = {body.words + WordsToMergeReturns(*function),
                                    body.inlined_calls};
    const auto calls = int64_t(CallsTo(module_, id).size());
    const auto parameters = int64_t(Parameters(*function).size());
    int64_t words_if_called = calls * (kCallWords + parameters);
    if (!IsExternal(module_, id))
      words_if_called +=
          body.words + kDefinitionWords + parameters * kParameterWords;
    const bool shrinks = calls * copy.words < words_if_called &&
                         (calls == 1 || copy.inlined_calls <= kMaxInlinedCalls);
    if (shrinks || PassesResourcesIllegally(module_, *function))
      chosen.insert(id);
  }
  return chosen;
}

}  // namespace spvdirect
