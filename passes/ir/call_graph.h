// Who calls whom, and in which order to visit functions.

#ifndef SPIRV_DIRECT_PASSES_IR_CALL_GRAPH_H_
#define SPIRV_DIRECT_PASSES_IR_CALL_GRAPH_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/ir/module_index.h"

namespace spvdirect {

// Calls `visit` with each function that `inst` calls. Besides OpFunctionCall,
// any instruction with a function as an operand does: cooperative matrices take
// callbacks to map, reduce and decode their elements.
template <typename Visitor>
void ForEachCallee(const ModuleIndex& module, const Instruction* inst,
                   Visitor visit) {
  if (module.IsNonSemantic(inst) || module.IsDebug(inst)) return;
  for (uint32_t i = 0; i < inst->NumInOperands(); ++i) {
    if (spvIsInIdType(inst->GetInOperand(i).type) &&
        module.OpcodeOf(In(inst, i)) == spv::Op::OpFunction) {
      visit(In(inst, i));
    }
  }
}

// These two give only the OpFunctionCalls, whose arguments can be changed.
std::vector<Instruction*> CallsIn(Function& function);
std::vector<Instruction*> CallsTo(const ModuleIndex& module, Id function);
// Without debug information, which must not change what is optimized.
uint64_t InstructionCount(const ModuleIndex& module, const Function& function);
bool IsEntryPoint(const ModuleIndex& module, Id function);
// Whether something other than an OpFunctionCall in this module can reach the
// function, so that its signature must stay.
bool IsExternal(const ModuleIndex& module, Id function);
bool HasOneCall(const ModuleIndex& module, Id function);

// A snapshot: it does not follow later changes, and knows no later clone.
class CallGraph {
 public:
  explicit CallGraph(const ModuleIndex& module);

  // Callers before callees, but for recursive functions.
  const std::vector<Function*>& top_down() const { return top_down_; }
  std::vector<Function*> bottom_up() const {
    return {top_down_.rbegin(), top_down_.rend()};
  }
  const std::vector<Id>& Callees(Id function) const {
    return callees_.at(function);
  }

  // On a cycle of calls, or between two.
  bool IsRecursive(Id function) const { return recursive_.count(function); }

 private:
  std::vector<Function*> top_down_;
  std::unordered_map<Id, std::vector<Id>> callees_;
  std::unordered_set<Id> recursive_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CALL_GRAPH_H_
