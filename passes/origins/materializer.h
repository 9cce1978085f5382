// Emits the code that an origin stands for.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_MATERIALIZER_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_MATERIALIZER_H_

#include <map>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/ir/editor.h"
#include "passes/origins/origin.h"

namespace spvdirect {

// One instance serves one function, within which it shares early loads and
// merged indices.
class Materializer {
 public:
  // `flow` is needed for merged indices, and `slots` for a template.
  Materializer(Editor& editor, const ControlFlow* flow,
               std::vector<Id> slots = {})
      : editor_(editor),
        module_(editor.module()),
        flow_(flow),
        slots_(std::move(slots)) {}

  // Emits an origin that FindAvailability accepted. A `type` of 0 means any
  // integer type.
  Id Value(const Origin* origin, Id type, Instruction* before);
  // Emits the address of a kMemory. Uses the pointer type `type` if it matches.
  Id Pointer(const Origin* memory, Instruction* before, Id type = 0);
  void set_table_name(std::string name) { table_name_ = std::move(name); }

 private:
  Id Emit(const Origin* origin, Id type, Instruction* before);
  Id EmitNew(const Origin& origin, Id type, Instruction* before);
  Id Constant(const Origin& origin, Id type);
  AccessPath Path(Id root, const Origin& origin, Instruction* before);
  Id Load(const Origin& memory, Instruction* before);
  Id ReadTable(const Origin& table, Instruction* before);
  Id Extract(const Origin& part, Instruction* before);
  Id Unroll(const Origin& mapped, Id type, Instruction* before);
  Id Repeat(const Origin& operation, Instruction* before);
  Id Scale(const Origin& affine, Instruction* before);
  Id Clamp(const Origin& clamp, Instruction* before);
  Id SelectInRange(const Origin& in_range, Instruction* before);
  Id MergeIndices(const Origin& merge);

  Editor& editor_;
  const ModuleIndex& module_;
  const ControlFlow* flow_;
  std::vector<Id> slots_;
  std::string table_name_;
  std::unordered_map<const Origin*, int64_t> counts_;
  std::map<std::pair<const Origin*, const Instruction*>, Id> emitted_;
  std::map<std::pair<const Instruction*, std::vector<Id>>, Id> early_loads_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_MATERIALIZER_H_
