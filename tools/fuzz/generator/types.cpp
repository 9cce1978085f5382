#include "tools/fuzz/generator/types.h"

#include <algorithm>
#include <utility>

namespace spvdirect::fuzz {
namespace {

using Kind = Type::Kind;

template <typename Wanted>
bool SomePartHolds(const Type& type, Wanted wanted) {
  return std::any_of(type.parts.begin(), type.parts.end(),
                     [&](const Type* part) { return part->Holds(wanted); });
}

uint32_t RoundUp(uint32_t value, uint32_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

uint32_t VectorAlignment(uint32_t components) {
  return components == 3 ? 4 : components;
}

}  // namespace

bool Type::Holds(const Type* other) const {
  return this == other || SomePartHolds(*this, other);
}

bool Type::Holds(Kind other) const {
  return kind == other || SomePartHolds(*this, other);
}

bool Type::Holds(Form other) const {
  return form == other || SomePartHolds(*this, other);
}

bool Type::HoldsOnlyWords() const {
  return width == 32 &&
         std::all_of(parts.begin(), parts.end(),
                     [](const Type* part) { return part->HoldsOnlyWords(); });
}

uint32_t Type::ScalarCount() const { return SizeOf(this, Layout::kPacked); }

const Type* TypeTable::Scalar(Kind kind, uint32_t width) {
  return Add({kind, Type::Form::kPlain, 0, {}, width});
}

const Type* TypeTable::Vector(const Type* scalar, uint32_t length) {
  return length == 1 ? scalar : Sequence(Kind::kVector, scalar, length);
}

const Type* TypeTable::Sequence(Kind kind, const Type* element, uint32_t length,
                                Type::Form form) {
  return Add({kind, form, length, {element}});
}

const Type* TypeTable::Struct(std::vector<const Type*> members,
                              Type::Form form) {
  const auto length = static_cast<uint32_t>(members.size());
  return Add({Kind::kStruct, form, length, std::move(members)});
}

const Type* TypeTable::Add(Type type) {
  for (const Type& known : types_) {
    if (!type.IsStruct() && known.kind == type.kind &&
        known.form == type.form && known.length == type.length &&
        known.parts == type.parts && known.width == type.width) {
      return &known;
    }
  }
  type.number = static_cast<uint32_t>(types_.size());
  return &types_.emplace_back(std::move(type));
}

bool IsStd140(Layout layout) {
  return layout == Layout::kStd140 || layout == Layout::kStd140RowMajor;
}

bool IsRowMajor(Layout layout) {
  return layout == Layout::kStd140RowMajor || layout == Layout::kStd430RowMajor;
}

uint32_t AlignmentOf(const Type* type, Layout layout) {
  if (layout == Layout::kPacked || type->IsScalar()) return 1;
  if (type->kind == Kind::kVector) return VectorAlignment(type->length);
  if (type->kind == Kind::kMatrix) return MatrixStride(type, layout);
  uint32_t alignment = IsStd140(layout) ? 4 : 1;
  for (const Type* part : type->parts) {
    alignment = std::max(alignment, AlignmentOf(part, layout));
  }
  return alignment;
}

uint32_t SizeOf(const Type* type, Layout layout) {
  switch (type->kind) {
    case Kind::kVector:
      return type->length;
    case Kind::kMatrix:
      return MatrixStride(type, layout) *
             (IsRowMajor(layout) ? type->Part(0)->length : type->length);
    case Kind::kArray:
      return ArrayStride(type, layout) * type->length;
    case Kind::kStruct: {
      const uint32_t end = MemberOffset(type, type->length - 1, layout) +
                           SizeOf(type->parts.back(), layout);
      return type->form == Type::Form::kBlock
                 ? end
                 : RoundUp(end, AlignmentOf(type, layout));
    }
    default:
      return 1;
  }
}

uint32_t ArrayStride(const Type* array, Layout layout) {
  return RoundUp(SizeOf(array->Part(0), layout), AlignmentOf(array, layout));
}

uint32_t MatrixStride(const Type* matrix, Layout layout) {
  const uint32_t rows = matrix->Part(0)->length;
  if (layout == Layout::kPacked) return rows;
  if (IsStd140(layout)) return 4;
  return VectorAlignment(IsRowMajor(layout) ? matrix->length : rows);
}

uint32_t MemberOffset(const Type* structure, uint32_t member, Layout layout) {
  uint32_t offset = 0;
  for (uint32_t i = 0; i < member; ++i) {
    offset = RoundUp(offset + SizeOf(structure->Part(i), layout),
                     AlignmentOf(structure->Part(i + 1), layout));
  }
  return offset;
}

Region Region::Part(uint32_t i) const {
  Region part{type->Part(i), layout, offset};
  if (type->IsStruct()) {
    part.offset += MemberOffset(type, i, layout);
  } else if (type->IsArray()) {
    part.offset += i * ArrayStride(type, layout);
  } else if (type->kind == Kind::kVector) {
    part.offset += i * component_stride;
  } else if (IsRowMajor(layout)) {
    part.offset += i;
    part.component_stride = MatrixStride(type, layout);
  } else {
    part.offset += i * MatrixStride(type, layout);
  }
  return part;
}

void Region::ForEachScalar(
    const std::function<void(const Region&)>& visit) const {
  if (type->IsScalar()) visit(*this);
  for (uint32_t i = 0; i < type->length; ++i) Part(i).ForEachScalar(visit);
}

}  // namespace spvdirect::fuzz
