// Copies instructions within a module, with new ids.

#ifndef SPIRV_DIRECT_PASSES_IR_CODE_COPIER_H_
#define SPIRV_DIRECT_PASSES_IR_CODE_COPIER_H_

#include <memory>
#include <vector>

#include "passes/ir/editor.h"
#include "passes/ir/id_map.h"

namespace spvdirect {

class CodeCopier {
 public:
  explicit CodeCopier(Editor& editor, size_t instructions = 0)
      : editor_(editor), new_ids_(instructions) {}

  // The copies use `replacement` for `id`.
  void Map(Id id, Id replacement) { new_ids_[id] = replacement; }
  // Gives new ids to `block` and to all that it defines and that is not mapped
  // yet. Code may name what comes later, so this is done before any copy.
  void MapNewIds(const BasicBlock& block);
  Id operator[](Id id) const { return new_ids_.Get(id, id); }

  // With its decorations, and in no block yet.
  std::unique_ptr<Instruction> Copy(const Instruction& inst);

 private:
  Editor& editor_;
  IdMap<Id> new_ids_;
};

// Computes the result of `def` again, just before `before`, from the same
// operands.
Instruction* Repeat(Editor& editor, const Instruction* def,
                    Instruction* before);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CODE_COPIER_H_
