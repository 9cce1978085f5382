#include "passes/size/inline_choice.h"

#include <algorithm>
#include <unordered_map>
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
constexpr int64_t kDecorationWords = 3;
// An early return becomes a branch and an input of a phi. One that leaves a
// loop or a switch also needs a flag, with its phi and its test.
constexpr int64_t kEarlyReturnWords = 6;
constexpr int64_t kReturnFlagWords = 16;
// Saturates the size of a tree of calls.
constexpr int64_t kMaxWords = int64_t{1} << 32;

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

std::unordered_set<Id> ChooseCalleesThatShrink(const ModuleIndex& module,
                                               const CallGraph& graph) {
  std::unordered_set<Id> chosen;
  std::unordered_map<Id, int64_t> words_of_copy;  // Of the chosen ones.
  for (Function* function : graph.bottom_up()) {
    const Id id = function->result_id();
    if (function->IsDeclaration() || !module.HasUses(id) ||
        graph.IsRecursive(id))
      continue;
    int64_t body = -2;  // The first label is not copied.
    for (const BasicBlock& block : *function) {
      body += 2;
      for (const Instruction& inst : block) {
        if (module.IsDebug(&inst) || inst.IsReturn()) continue;
        const auto callee = inst.opcode() == Op::OpFunctionCall
                                ? words_of_copy.find(In(&inst, 0))
                                : words_of_copy.end();
        body += callee == words_of_copy.end() ? WordsOf(module, inst)
                                              : callee->second;
      }
    }
    const auto count = int64_t(CallsTo(module, id).size());
    const auto parameters = int64_t(Parameters(*function).size());
    const int64_t copy =
        std::min(body + WordsToMergeReturns(*function), kMaxWords);
    int64_t called = IsExternal(module, id) ? 0
                                            : body + kDefinitionWords +
                                                  parameters * kParameterWords;
    called += count * (kCallWords + parameters);
    if (PassesResourcesIllegally(module, *function) || count * copy < called) {
      chosen.insert(id);
      words_of_copy[id] = copy;
    }
  }
  return chosen;
}

}  // namespace spvdirect
