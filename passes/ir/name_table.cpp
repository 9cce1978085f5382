#include "passes/ir/name_table.h"

namespace spvdirect {

using spvtools::opt::Function;
using spvtools::opt::Instruction;
using spvtools::opt::IRContext;

NameTarget TargetOf(const Instruction& name) {
  const uint32_t id = name.GetSingleWordInOperand(0);
  return name.opcode() == spv::Op::OpMemberName
             ? MemberTarget(id, name.GetSingleWordInOperand(1))
             : id;
}

NameTable::NameTable(IRContext* context) {
  // Of several names for one target, SPIRV-Cross takes the last.
  for (const Instruction& name : context->debugs2()) {
    names_[TargetOf(name)] =
        name.GetInOperand(name.NumInOperands() - 1).AsString();
  }
  for (const Function& function : *context->module()) {
    std::string& name = names_[function.result_id()];
    name = WithoutSignature(name);
  }
}

const std::string& NameTable::Of(NameTarget target) const {
  static const std::string kNone;
  const auto found = names_.find(target);
  return found == names_.end() ? kNone : found->second;
}

}  // namespace spvdirect
