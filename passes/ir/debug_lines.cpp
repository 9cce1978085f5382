#include "passes/ir/debug_lines.h"

#include <algorithm>

#include "source/ext_inst.h"

namespace spvdirect {

using spv::Op;
using spvtools::opt::Pass;

namespace {

// The writer uses DebugNoLine if the module imports a version of the debug set
// that this release knows.
bool WritesDebugNoLine(IRContext& context) {
  const auto imports = context.ext_inst_imports();
  return std::any_of(imports.begin(), imports.end(), [](Instruction& import) {
    return spvExtInstImportTypeGet(import.GetInOperand(0).AsString().c_str()) ==
           SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100;
  });
}

}  // namespace

Pass::Status EndLinesLegally(IRContext& context, Pass::Status status) {
  if (status == Pass::Status::Failure || !WritesDebugNoLine(context)) {
    return status;
  }
  bool in_block = false;
  bool follows_line = false;
  const auto visit = [&](Instruction* inst) {
    const Op opcode = inst->opcode();
    const auto& lines = inst->dbg_line_insts();
    if (follows_line && lines.empty() &&
        (!in_block || opcode == Op::OpVariable || opcode == Op::OpPhi)) {
      Instruction no_line(&context, Op::OpNoLine);
      no_line.SetDebugScope(inst->GetDebugScope());
      inst->AddDebugLine(&no_line);
      status = Pass::Status::SuccessWithChange;
    }
    const bool ends_block = inst->IsBlockTerminator();
    in_block = (in_block || opcode == Op::OpLabel) && !ends_block;
    follows_line = !ends_block && !lines.empty() && lines.back().IsLine();
  };
  // In the writer's order.
  spvtools::opt::Module& module = *context.module();
  for (Instruction& inst : module.types_values()) visit(&inst);
  for (Instruction& inst : module.ext_inst_debuginfo()) visit(&inst);
  for (Function& function : module) {
    function.ForEachInst(visit, /*run_on_debug_line_insts=*/false,
                         /*run_on_non_semantic_insts=*/true);
  }
  return status;
}

}  // namespace spvdirect
