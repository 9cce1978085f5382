#include "passes/ir/source_location.h"

namespace spvdirect {

using spv::Op;

std::pair<std::string, uint32_t> ReadSourceLine(const ModuleIndex& module,
                                                const Instruction& line) {
  const auto text = [&](Id id) {
    return module.OpcodeOf(id) == Op::OpString
               ? module.Def(id)->GetInOperand(0).AsString()
               : "";
  };
  if (line.opcode() == Op::OpLine) return {text(In(&line, 0)), In(&line, 1)};
  if (line.NumInOperands() < 4) return {};
  const Instruction* source = module.Def(In(&line, 2));
  return {source && module.IsDebug(source) && source->NumInOperands() > 2
              ? text(In(source, 2))
              : "",
          static_cast<uint32_t>(module.Integer(In(&line, 3)).value_or(0))};
}

std::string QuotedName(const ModuleIndex& module, Id id) {
  const std::string& name = module.Name(id);
  return "'" + (name.empty() ? "%" + std::to_string(id) : name) + "'";
}

std::string DescribeLocation(const ModuleIndex& module,
                             const Instruction* inst) {
  for (const Function* function : module.Functions()) {
    const Instruction* line = nullptr;
    const bool is_elsewhere = function->WhileEachInst(
        [&](const Instruction* next) {
          if (next->opcode() == Op::OpLine || module.IsDebug(next, kDebugLine))
            line = next;
          return next != inst;
        },
        /*run_on_debug_line_insts=*/true);
    if (is_elsewhere) continue;
    std::string text =
        " in function " + QuotedName(module, function->result_id());
    if (line == nullptr) return text;
    const auto [file, number] = ReadSourceLine(module, *line);
    return text + " at " + (file.empty() ? "line " : file + ":") +
           std::to_string(number);
  }
  return "";
}

}  // namespace spvdirect
