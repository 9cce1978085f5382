#include "passes/tables/scalars.h"

#include <algorithm>
#include <optional>

#include "passes/analysis/value_parts.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the instructions that one scalar is followed through.
constexpr int kMaxTraceSteps = 128;
// The component of an OpVectorShuffle that has no source.
constexpr uint32_t kUndefinedComponent = UINT32_MAX;

// For a vector that is made of the first `count` operands of `inst`, in order.
std::optional<Scalar> InConcatenation(ScalarLayout& layout,
                                      const ModuleIndex& module,
                                      const Instruction* inst, uint32_t count,
                                      uint32_t offset) {
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t size = layout.Count(module.TypeOf(In(inst, i)));
    if (offset < size) return Scalar{In(inst, i), offset};
    offset -= size;
  }
  return {};
}

std::optional<Scalar> StepBack(const ModuleIndex& module, ValueNumbers& numbers,
                               ScalarLayout& layout, Scalar scalar) {
  const Instruction* def = module.Def(scalar.value);
  const Id type = def->type_id();
  if (TakesPart(def)) {
    const Id whole = module.TypeOf(In(def, 0));
    if (layout.Count(whole) == 0) return {};
    return Scalar{In(def, 0),
                  layout.OffsetOf(whole, Extended({}, def)) + scalar.offset};
  }
  switch (def->opcode()) {
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
    case Op::OpCompositeConstruct: {
      if (module.type(type).is_vector()) {
        return InConcatenation(layout, module, def, def->NumInOperands(),
                               scalar.offset);
      }
      const auto [part, offset] = layout.PartAt(type, scalar.offset);
      return Scalar{In(def, part), offset};
    }
    case Op::OpVectorShuffle: {
      const uint32_t component = In(def, 2 + scalar.offset);
      if (component == kUndefinedComponent) return {};
      return InConcatenation(layout, module, def, 2, component);
    }
    case Op::OpCompositeInsert: {
      Pattern part;
      for (uint32_t i = 2; i < def->NumInOperands(); ++i)
        part.push_back(static_cast<int32_t>(In(def, i)));
      const uint32_t first = layout.OffsetOf(type, part);
      const uint32_t end = first + layout.Count(module.TypeOf(In(def, 0)));
      return first <= scalar.offset && scalar.offset < end
                 ? Scalar{In(def, 0), scalar.offset - first}
                 : Scalar{In(def, 1), scalar.offset};
    }
    case Op::OpLoad: {
      const Id stored = numbers.StoredValue(def);
      if (stored == 0) return {};
      return Scalar{stored, scalar.offset};
    }
    default:
      return {};
  }
}

}  // namespace

uint32_t ScalarLayout::Count(Id type) {
  const auto known = counts_.find(type);
  if (known != counts_.end()) return known->second;
  const uint32_t count = CountAnew(type);
  return counts_[type] = count;
}

uint32_t ScalarLayout::CountAnew(Id type_id) {
  const Type& type = module_.type(type_id);
  if (type.holds_storage_only || type.depth > kMaxTypeDepth) return 0;
  uint64_t count = 0;
  switch (type.opcode) {
    case Op::OpTypeBool:
    case Op::OpTypeInt:
      return 1;
    case Op::OpTypeFloat:
      // Few instructions accept the floats that name an encoding.
      return module_.Def(type_id)->NumInOperands() == 1 ? 1 : 0;
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
    case Op::OpTypeArray:
      count = uint64_t{type.length} * Count(module_.PartType(type_id, 0));
      break;
    case Op::OpTypeStruct:
      for (uint32_t i = 0; i < type.length; ++i) {
        const uint32_t member = Count(module_.PartType(type_id, i));
        if (member == 0) return 0;
        member_offsets_[type_id].push_back(static_cast<uint32_t>(count));
        count += member;
      }
      break;
    default:
      break;
  }
  return count <= kMaxTableScalars ? static_cast<uint32_t>(count) : 0;
}

uint32_t ScalarLayout::OffsetOf(Id type, const Pattern& part) {
  assert(Count(type) != 0);
  uint32_t offset = 0;
  for (int32_t index : part) {
    const Id inner = module_.PartType(type, index);
    offset += module_.type(type).is_struct() && Count(type) != 0
                  ? member_offsets_.at(type)[index]
                  : index * Count(inner);
    type = inner;
  }
  return offset;
}

std::pair<int32_t, uint32_t> ScalarLayout::PartAt(Id type, uint32_t offset) {
  if (module_.type(type).is_struct() && Count(type) != 0) {
    const std::vector<uint32_t>& starts = member_offsets_.at(type);
    const auto start =
        std::upper_bound(starts.begin(), starts.end(), offset) - 1;
    return {static_cast<int32_t>(start - starts.begin()), offset - *start};
  }
  const uint32_t stride = std::max(Count(module_.PartType(type, 0)), 1U);
  return {static_cast<int32_t>(offset / stride), offset % stride};
}

Pattern ScalarLayout::PathTo(Id type, uint32_t offset) {
  Pattern path;
  while (module_.type(type).length != 0) {
    const auto [part, rest] = PartAt(type, offset);
    path.push_back(part);
    type = module_.PartType(type, part);
    offset = rest;
  }
  return path;
}

Scalar TraceScalar(const ModuleIndex& module, ValueNumbers& numbers,
                   ScalarLayout& layout, Scalar scalar) {
  for (int step = 0; step < kMaxTraceSteps; ++step) {
    const std::optional<Scalar> source =
        StepBack(module, numbers, layout, scalar);
    if (!source) break;
    scalar = *source;
  }
  return scalar;
}

}  // namespace spvdirect
