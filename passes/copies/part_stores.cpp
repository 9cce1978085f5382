#include "passes/copies/part_stores.h"

#include "passes/ir/builder.h"

namespace spvdirect {

void StoreTo(Editor& editor, Materializer& materializer, const Origin& place,
             Id value, Instruction* before) {
  const Id pointer = materializer.Pointer(&place, before);
  Builder(editor, before).Store(pointer, value, place.read.operands);
}

void StoreParts(Editor& editor, CopyAnalysis& analysis, const Access& store,
                const std::vector<Pattern>& parts) {
  OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
  Instruction* inst = store.use.user;
  Builder builder(editor, inst);
  for (const Pattern& part : parts) {
    MemoryOperands operands = MemoryOperandsOf(inst);
    Id type = analysis.module.Pointee(In(inst, 0));
    for (int32_t index : part) {
      operands.alignment = origins.PartAlignment(operands.alignment, type,
                                                 origins.pool().Literal(index));
      type = analysis.module.PartType(type, index);
    }
    AccessPath path = store.path;
    path.Append({{0, part}, std::vector<Id>(part.size())});
    const Id value = builder.Extract(In(inst, 1), part);
    builder.Store(builder.Pointer(path), value, operands);
  }
}

}  // namespace spvdirect
