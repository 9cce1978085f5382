// Which resources become numbers. Those that come out of memory, a choice or a
// call must. So must a parameter that gets one, or that is stored or returned,
// and then every argument for that parameter is turned into a number too.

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
