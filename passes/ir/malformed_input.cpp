#include "passes/ir/malformed_input.h"

#include <unordered_map>
#include <vector>

#include "source/common_debug_info.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

Id FindFunctionLackingParameters(IRContext& context) {
  std::unordered_map<Id, size_t> counts;
  for (const Instruction& type : context.types_values()) {
    if (type.opcode() == spv::Op::OpTypeFunction)
      counts[type.result_id()] = type.NumInOperands() - 1;
  }
  for (Function& function : *context.module()) {
    if (Parameters(function).size() < counts[In(&function.DefInst(), 1)])
      return function.result_id();
  }
  return 0;
}

// The validator does not look at the operands of unreachable code.
Id FindFunctionWithForeignOperand(IRContext& context) {
  spvtools::opt::Module& module = *context.module();
  if (std::distance(module.begin(), module.end()) < 2) return 0;
  std::vector<const Function*> owners(module.id_bound());
  for (const Function& function : module) {
    function.ForEachInst([&](const Instruction* inst) {
      if (inst->HasResultId() && inst->result_id() < owners.size() &&
          inst != &function.DefInst()) {
        owners[inst->result_id()] = &function;
      }
    });
  }
  for (const Function& function : module) {
    const bool is_closed = function.WhileEachInst([&](const Instruction* inst) {
      return inst->WhileEachInId([&](const Id* operand) {
        return *operand >= owners.size() || owners[*operand] == nullptr ||
               owners[*operand] == &function;
      });
    });
    if (!is_closed) return function.result_id();
  }
  return 0;
}

// Of the debug instructions that the passes rewrite.
bool LacksOperands(const Instruction& debug) {
  switch (In(&debug, 1)) {
    case CommonDebugInfoDebugDeclare:
    case CommonDebugInfoDebugValue:
      return debug.NumInOperands() < 5;
    case kDebugFunctionDefinition:
      return debug.NumInOperands() < 4;
    default:
      return false;
  }
}

// The validator checks nothing in a version that it does not know.
Id FindShortDebugInstruction(IRContext& context) {
  Id found = 0;
  for (const Instruction& set : context.ext_inst_imports()) {
    if (set.GetInOperand(0).AsString().rfind(kDebugSetPrefix, 0) != 0) continue;
    context.module()->ForEachInst([&](const Instruction* inst) {
      if (found == 0 && spvIsExtendedInstruction(inst->opcode()) &&
          In(inst, 0) == set.result_id() && LacksOperands(*inst)) {
        found = inst->result_id();
      }
    });
  }
  return found;
}

}  // namespace

std::optional<std::string> FindMalformation(IRContext& context) {
  if (const Id function = FindFunctionLackingParameters(context)) {
    return "function %" + std::to_string(function) +
           " has fewer parameters than its type";
  }
  if (const Id function = FindFunctionWithForeignOperand(context)) {
    return "function %" + std::to_string(function) +
           " uses a value of another function";
  }
  if (const Id inst = FindShortDebugInstruction(context)) {
    return "debug instruction %" + std::to_string(inst) +
           " has too few operands";
  }
  return std::nullopt;
}

}  // namespace spvdirect
