#include "passes/ir/code_copier.h"

#include "passes/ir/builder.h"
#include "passes/ir/lineage.h"

namespace spvdirect {

void CodeCopier::MapNewIds(const BasicBlock& block) {
  Map(block.id(), editor_.NewId());
  for (const Instruction& inst : block) {
    if (!inst.HasResultId()) continue;
    Id& id = new_ids_[inst.result_id()];
    if (id == 0) id = editor_.NewId();
  }
}

std::unique_ptr<Instruction> CodeCopier::Copy(const Instruction& inst) {
  std::unique_ptr<Instruction> copy = editor_.Copy(inst);
  ForEachIdOperand(copy.get(), [&](uint32_t i, Id id) {
    copy->GetInOperand(i).words[0] = (*this)[id];
  });
  if (inst.HasResultId()) {
    copy->SetResultId((*this)[inst.result_id()]);
    NoteDerived(editor_.module(), {inst.result_id(), {}}, copy->result_id());
    editor_.CopyDecorations(inst.result_id(), copy->result_id());
  }
  return copy;
}

Instruction* Repeat(Editor& editor, const Instruction* def,
                    Instruction* before) {
  const Id repeat = Builder(editor, before)
                        .Emit(def->opcode(), def->type_id(), InOperands(def));
  editor.CopyDecorationsToRepeat(def->result_id(), repeat);
  return editor.module().Def(repeat);
}

}  // namespace spvdirect
