#include "passes/cross/global_mentions.h"

#include "passes/ir/access_path.h"

namespace spvdirect {

using Kind = Declaration::Kind;

GlobalMentions::GlobalMentions(const ModuleIndex& module,
                               const Scope& globals) {
  size_t count = 0;
  for (const Declaration& global : globals.declarations) {
    if (global.kind != Kind::kStruct && global.kind != Kind::kBlock &&
        global.kind != Kind::kConstant) {
      continue;
    }
    const size_t bit = count++ % Set().size();
    for (const NameTarget twin : global.targets) {
      mentioned_[static_cast<uint32_t>(twin)].self.set(bit);
    }
  }
  for (const Instruction& inst : module.context()->types_values()) {
    if (inst.HasResultId() && inst.opcode() != spv::Op::OpVariable) {
      AddTypeOrConstant(inst);
    }
  }
  for (const Function& function : *module.context()->module()) {
    AddFunction(module, function);
  }
}

void GlobalMentions::AddTypeOrConstant(const Instruction& inst) {
  Mentioned& entry = mentioned_[inst.result_id()];
  entry.by_declaration = entry.self;
  entry.by_value = entry.self | mentioned_[inst.type_id()].by_value;
  Set& parts = inst.opcode() == spv::Op::OpTypeStruct ? entry.by_body
                                                      : entry.by_declaration;
  inst.ForEachInId([&](const uint32_t* id) {
    const Mentioned& part = mentioned_[*id];
    parts |= part.self | part.by_declaration;
    entry.by_value |= part.self | part.by_value;
  });
}

void GlobalMentions::AddFunction(const ModuleIndex& module,
                                 const Function& function) {
  Set& body = mentioned_[function.result_id()].by_body;
  std::unordered_set<uint32_t>& operands = operands_[function.result_id()];
  function.ForEachInst([&](const Instruction* inst) {
    if (inst == &function.DefInst() || module.IsDebug(inst)) return;
    // An access chain is printed without its type.
    if (!IsAccessChain(inst->opcode())) {
      body |= mentioned_[inst->type_id()].by_declaration;
    }
    inst->ForEachInId([&](const uint32_t* id) {
      const spv::Op opcode = module.OpcodeOf(*id);
      if (opcode == spv::Op::OpVariable || opcode == spv::Op::OpFunction) {
        operands.insert(*id);
      } else if (const auto used = mentioned_.find(*id);
                 used != mentioned_.end()) {
        body |= used->second.by_value;
      }
    });
  });
}

bool GlobalMentions::Include(uint32_t owner, const Declaration& global) const {
  const auto id = static_cast<uint32_t>(global.targets.front());
  const auto operands = operands_.find(owner);
  if (operands != operands_.end() && operands->second.count(id) != 0) {
    return true;
  }
  const auto entry = mentioned_.find(id);
  return entry != mentioned_.end() &&
         (entry->second.self & mentioned_.at(owner).by_body).any();
}

}  // namespace spvdirect
