#include "passes/ir/layout_conversion.h"

#include <algorithm>
#include <vector>

#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

using spv::Op;

// Stops counting at `limit`, since types that share members may be huge.
uint64_t CountConversions(const ModuleIndex& module, Id from, Id to,
                          uint64_t limit) {
  const Type& type = module.type(from);
  if (from == to || type.depth == 0) return 0;
  if (type.depth > kMaxTypeDepth || type.length == 0) return limit;
  const auto part = [&](uint32_t i, uint64_t left) {
    return 1 + CountConversions(module, module.PartType(from, i),
                                module.PartType(to, i), left);
  };
  if (type.is_array()) {
    return 1 + type.length * part(0, limit / type.length + 1);
  }
  uint64_t cost = 1;
  for (uint32_t i = 0; i < type.length && cost < limit; ++i) {
    cost += part(i, limit - cost);
  }
  return cost;
}

bool NeedsLowering(const ModuleIndex& module, const Instruction& copy) {
  if (copy.opcode() != Op::OpCopyLogical) return false;
  const Id from = module.TypeOf(In(&copy, 0));
  const Id to = copy.type_id();
  // What cannot be converted at all is left for the validator to name.
  return from == to || (!CanCopyLogically(module, from, to) &&
                        module.LogicallyMatch(from, to) &&
                        ConversionCost(module, from, to) < kUnaffordable);
}

Id ConvertByParts(const ModuleIndex& module, Builder& builder, Id value,
                  Id type) {
  if (module.TypeOf(value) == type) return value;
  std::vector<Id> parts;
  for (uint32_t i = 0; i < module.type(type).length; ++i) {
    parts.push_back(ConvertByParts(module, builder,
                                   builder.Extract(value, {int32_t(i)}),
                                   module.PartType(type, i)));
  }
  return builder.Construct(type, parts);
}

}  // namespace

bool CanCopyLogically(const ModuleIndex& module, Id from, Id to) {
  const Type& type = module.type(from);
  if (from == to) return true;
  if (!module.VersionAtLeast(1, 4) || !module.LogicallyMatch(from, to)) {
    return false;
  }
  // The validator wants one id for both lengths, and not only one value.
  if (type.is_array() && In(module.Def(from), 1) != In(module.Def(to), 1)) {
    return false;
  }
  for (uint32_t i = 0; i < (type.is_array() ? 1 : type.length); ++i) {
    if (!CanCopyLogically(module, module.PartType(from, i),
                          module.PartType(to, i))) {
      return false;
    }
  }
  return true;
}

uint64_t ConversionCost(const ModuleIndex& module, Id from, Id to) {
  if (from == to) return 0;
  return CanCopyLogically(module, from, to)
             ? 1
             : std::min(CountConversions(module, from, to, kUnaffordable),
                        kUnaffordable);
}

bool LowerConversions(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool lowered = false;
  for (Instruction* copy : module.Copies()) {
    if (!NeedsLowering(module, *copy)) continue;
    Builder builder(editor, copy);
    editor.Replace(
        copy->result_id(),
        ConvertByParts(module, builder, In(copy, 0), copy->type_id()));
    editor.Kill(copy);
    lowered = true;
  }
  return lowered;
}

}  // namespace spvdirect
