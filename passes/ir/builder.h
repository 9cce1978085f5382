// Emits instructions before a given one.

#ifndef SPIRV_DIRECT_PASSES_IR_BUILDER_H_
#define SPIRV_DIRECT_PASSES_IR_BUILDER_H_

#include <vector>

#include "passes/ir/access_path.h"
#include "passes/ir/editor.h"
#include "passes/ir/memory_operands.h"

namespace spvdirect {

class Builder {
 public:
  // Before a branch means before its merge instruction.
  Builder(Editor& editor, Instruction* before);

  Id Emit(spv::Op opcode, Id type, const Operands& operands);
  // A pointer to `path`. It has the type `type`, if that has the right pointee
  // and storage class.
  Id Pointer(const AccessPath& path, Id type = 0);
  Id Load(Id pointer, const MemoryOperands& memory = {});
  void Store(Id pointer, Id value, const MemoryOperands& memory = {});
  Id Extract(Id value, const Pattern& indices);
  Id Construct(Id type, const std::vector<Id>& parts);
  // Of any type without arrays, in any version.
  Id Select(Id condition, Id if_true, Id if_false);
  // Between integers, as indices convert; or between layouts of one type, with
  // an OpCopyLogical that LowerConversions makes valid if it survives.
  Id Convert(Id value, Id type);

 private:
  Id UntypedPointer(const AccessPath& path);
  // Appends the indices of `path` to `operands`.
  Id Chain(spv::Op opcode, Id type, Operands operands, const AccessPath& path);

  Editor& editor_;
  const ModuleIndex& module_;
  Instruction* before_;
};

// Marks a value that was loaded through a NonUniform pointer, if it is a
// handle, and the sampled images that are made of it.
void SpreadNonUniform(Editor& editor, Id loaded);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_BUILDER_H_
