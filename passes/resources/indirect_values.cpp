// Which resources become numbers. Those that come out of memory, a choice or a
// call must. So must a parameter that gets one, or that is stored or returned,
// and then every argument for that parameter is turned into a number too.

#include <algorithm>

#include "passes/ir/call_graph.h"
#include "passes/resources/resource_flow.h"

namespace spvdirect {
namespace {

using spv::Op;

bool MakesIndirectValue(const ModuleIndex& module, const Instruction* inst) {
  switch (inst->opcode()) {
    case Op::OpLoad:
      return module.PointsToOwnMemory(In(inst, 0));
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpFunctionCall:
    case Op::OpCompositeExtract:
      return true;
    case Op::OpFunctionParameter:
    case Op::OpCopyObject:
      return module.type(inst->type_id()).is_array();
    default:
      return false;
  }
}

}  // namespace

bool ResourceFlow::Carries(Id value) const {
  const Id type = module_.TypeOf(value);
  return IsIndirect(value) || types_.PointsToHolder(type) ||
         (types_.Holds(type) && !types_.IsResource(type));
}

void ResourceFlow::FindSinks(Instruction* inst, std::vector<Use>& sinks) const {
  switch (inst->opcode()) {
    case Op::OpCopyObject:
      if (!IsIndirect(inst->result_id())) return;
      break;
    case Op::OpStore:
      if (types_.PointsToHolder(In(inst, 0)) &&
          types_.IsResource(module_.Pointee(In(inst, 0))))
        sinks.push_back({inst, 1});
      return;
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeInsert:
    case Op::OpReturnValue:
      break;
    default:
      return;
  }
  ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
    if (types_.IsResource(module_.TypeOf(id))) sinks.push_back({inst, operand});
  });
}

void ResourceFlow::CheckSupported(const Instruction* inst,
                                  const Function* function) {
  const Op opcode = inst->opcode();
  const Id id = inst->result_id();
  const Id type = inst->type_id();
  if (std::max(types_.CountCells(type),
               types_.CountCells(module_.Pointee(type))) >=
      ResourceTypes::kMaxCells) {
    Obstruct("its type has too many resources as members", id);
  }
  if (function == nullptr) return;
  const bool in_signature =
      opcode == Op::OpFunction
          ? types_.Holds(type)
          : opcode == Op::OpFunctionParameter && Carries(id);
  if (in_signature && IsExternal(module_, function->result_id()))
    Obstruct("the signature of an imported or exported function must stay", id);
  if (IsIndirect(id) && types_.PointsToHolder(id))
    Obstruct("it holds pointers, and a pointer into it is kept too", id);
  if (types_.IsResource(type) &&
      (opcode == Op::OpCompositeConstruct || opcode == Op::OpCompositeInsert))
    Obstruct("it is an array that is both copied whole and assembled", id);

  if (opcode == Op::OpLoad || opcode == Op::OpStore ||
      opcode == Op::OpFunctionCall || ExtendsResourcePath(module_, inst))
    return;
  ForEachIdOperand(inst, [&](uint32_t, Id operand) {
    if (types_.PointsToHolder(module_.TypeOf(operand))) {
      Obstruct(std::string("it holds a resource, and an Op") +
                   spvOpcodeString(opcode) + " takes its address",
               TracePointer(module_, operand).root);
    }
  });
}

void ResourceFlow::FindIndirectValues() {
  std::vector<Id> work;
  const auto mark = [&](Id value) {
    if (indirect_.insert(value).second) work.push_back(value);
  };
  const auto need_number = [&](Id resource) {
    const Id base = TraceResource(module_, resource).base;
    if (module_.OpcodeOf(base) == Op::OpFunctionParameter) mark(base);
  };
  std::unordered_map<Id, std::vector<Instruction*>> parameters;
  std::unordered_map<Id, std::pair<Id, uint32_t>> positions;
  for (Function* function : module_.Functions()) {
    const Id id = function->result_id();
    uint32_t operand = 0;
    for (const Instruction* parameter : parameters[id] = Parameters(*function))
      positions[parameter->result_id()] = {id, ++operand};
    std::vector<Use>& sinks = sinks_[id];
    function->ForEachInst([&](Instruction* inst) {
      if (types_.IsResource(inst->type_id()) &&
          MakesIndirectValue(module_, inst))
        mark(inst->result_id());
      if (inst->opcode() == Op::OpBitcast &&
          types_.IsResource(module_.TypeOf(In(inst, 0))))
        need_number(In(inst, 0));
      FindSinks(inst, sinks);
    });
    for (const Use& sink : sinks) need_number(In(sink.user, sink.operand));
  }
  while (!work.empty()) {
    const Id value = work.back();
    work.pop_back();
    if (const auto at = positions.find(value); at != positions.end()) {
      for (const Instruction* call : CallsTo(module_, at->second.first))
        need_number(In(call, at->second.second));
    }
    for (const Use& use : module_.Uses(value)) {
      if (use.user->opcode() == Op::OpFunctionCall) {
        mark(parameters.at(In(use.user, 0))[use.operand - 1]->result_id());
      } else if (use.operand == 0 && ExtendsResourcePath(module_, use.user)) {
        work.push_back(use.user->result_id());
      }
    }
  }
  for (Function* function : module_.Functions()) {
    for (Instruction* call : CallsIn(*function)) {
      uint32_t operand = 0;
      for (const Instruction* parameter : parameters.at(In(call, 0))) {
        ++operand;
        if (IsIndirect(parameter->result_id()))
          sinks_[function->result_id()].push_back({call, operand});
      }
    }
  }
}

}  // namespace spvdirect
