// OriginAlgebra: selecting and replacing parts.

#include <algorithm>
#include <cassert>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/origins/origin_algebra.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limits. A projection walks this many patches, and then flattens them.
constexpr int kMaxPatchWalk = 32;
// Longer arrays are not tracked element by element.
constexpr uint32_t kMaxTrackedLength = 8192;
// The definitions that Expand follows, in sequence and in depth.
constexpr int kMaxExpansions = 16;

bool OutOfRange(const Origin* index, const Type& type) {
  if (!index->is(Origin::kLiteral)) return type.is_struct();
  return index->number < 0 ||
         index->number >= (type.length ? type.length : INT32_MAX);
}

bool HasMerge(const Origin* origin) {
  return origin->is(Origin::kMerge) ||
         std::any_of(origin->operands.begin(), origin->operands.end(),
                     HasMerge);
}

}  // namespace

const Origin* OriginAlgebra::Project(const Origin* origin,
                                     const OriginList& indices, size_t first) {
  for (size_t i = first; i < indices.size(); ++i) {
    origin = Project(origin, indices[i]);
  }
  return origin;
}

const Origin* OriginAlgebra::Project(const Origin* origin,
                                     const Origin* index) {
  if (origin->is(Origin::kUnknown)) return origin;
  if (index->is(Origin::kUnknown)) return index;
  const Type& type = module_.type(origin->type);
  if (type.depth == 0 || OutOfRange(index, type)) {
    return pool_.Unknown(Refusal::kUnknownUse);
  }
  switch (origin->kind) {
    case Origin::kNull:
      return pool_.Make(Origin::kNull,
                        module_.PartType(origin->type, index->number));
    case Origin::kMemory:
      return ProjectMemory(origin, index);
    case Origin::kTable:
      return Append(origin, Origin::kTable, index);
    case Origin::kPatch:
      return ProjectPatch(origin, index);
    case Origin::kInRange:
    case Origin::kGuarded: {
      Origin part = *origin;
      part.type = module_.PartType(origin->type, index->number);
      for (size_t i = 1; i < part.operands.size(); ++i)
        part.operands[i] = Project(part.operands[i], index);
      return Rebuild(part, part.operands);
    }
    case Origin::kMapped:
      if (origin->reads_addresses) index = Clamp(index, origin->type);
      return Substitute(origin->operands[1], origin->operands[0], index);
    case Origin::kAggregate:
      if (index->is(Origin::kLiteral)) return origin->operands[index->number];
      origin = Simplify(origin);
      if (origin->constant) return Append(origin, Origin::kTable, index);
      if (origin->is(Origin::kAggregate)) origin = AsMapped(origin);
      return Project(origin, index);
    default:
      return ProjectValue(origin, index);
  }
}

const Origin* OriginAlgebra::Append(const Origin* origin, Origin::Kind kind,
                                    const Origin* index) {
  OriginList operands =
      origin->is(kind) ? origin->operands : OriginList{origin};
  operands.push_back(index);
  return pool_.Make(kind, module_.PartType(origin->type, index->number),
                    std::move(operands));
}

const Origin* OriginAlgebra::ProjectValue(const Origin* origin,
                                          const Origin* index) {
  const bool literal = index->is(Origin::kLiteral);
  if (origin->constant) {
    const Instruction* def = module_.Def(origin->id);
    if (def->opcode() == Op::OpConstantCompositeReplicateEXT ||
        def->opcode() == Op::OpSpecConstantCompositeReplicateEXT) {
      return pool_.Value(In(def, 0));
    }
    if (def->opcode() == Op::OpConstantComposite ||
        def->opcode() == Op::OpSpecConstantComposite) {
      return literal && index->number < def->NumInOperands()
                 ? pool_.Value(In(def, static_cast<uint32_t>(index->number)))
                 : Append(origin, Origin::kTable, index);
    }
  }
  // Of all values, only a vector takes an index at run time.
  if (!literal && module_.type(origin->type).opcode != Op::OpTypeVector) {
    const Origin* made = Expand(origin);
    if (made->is(Origin::kMemory) || made->is(Origin::kAggregate) ||
        made->is(Origin::kMapped)) {
      return Project(made, index);
    }
  }
  return Append(origin, Origin::kExtract, index);
}

const Origin* OriginAlgebra::ProjectMemory(const Origin* origin,
                                           const Origin* index) {
  assert(origin->is(Origin::kMemory));
  Origin part = *origin;
  part.type = module_.PartType(origin->type, index->number);
  part.read.operands.alignment =
      PartAlignment(origin->read.operands.alignment, origin->type, index);
  const bool literal = index->is(Origin::kLiteral);
  const bool inside = module_.type(origin->type).surely_has(index->number);
  if (!literal || Refuses(Check::kPastTheEnd, !inside)) {
    // The program may check the index before it reads.
    part.read.loaded = false;
    if (origin->reads_addresses) index = Clamp(index, origin->type);
  }
  if (!literal) {
    const RootInfo& root = analysis_.aliasing.Root(origin->operands[0]->id);
    if (Refuses(Check::kDescriptorIndex,
                root.descriptor_array && origin->operands.size() == 1 &&
                    !module_.type(part.type).holds_handle)) {
      return pool_.Unknown(Refusal::kDivergentIndex);
    }
  }
  part.operands.push_back(index);
  return pool_.Make(std::move(part));
}

bool OriginAlgebra::IsInBounds(const Origin* index, Id type) const {
  const Type& array = module_.type(type);
  if (index->is(Origin::kLiteral)) return array.surely_has(index->number);
  if (!index->is(Origin::kValue)) return false;
  const Instruction* def = module_.Def(index->id);
  const bool masked = def->opcode() == Op::OpBitwiseAnd;
  return (masked || def->opcode() == Op::OpUMod) &&
         array.surely_has(module_.Integer(In(def, 1)).value_or(-1) - !masked);
}

// An out-of-bounds index into a local is harmless, but through a device address
// it faults.
const Origin* OriginAlgebra::Clamp(const Origin* index, Id array_type) {
  return IsInBounds(index, array_type)
             ? index
             : pool_.Make({Origin::kClamp, 0, {index}, array_type});
}

uint32_t OriginAlgebra::PartAlignment(uint32_t alignment, Id type,
                                      const Origin* index) const {
  if (alignment == 0) return 0;
  uint64_t offset = 0;
  if (module_.type(type).is_struct()) {
    offset = module_
                 .MemberDecoration(type, static_cast<uint32_t>(index->number),
                                   spv::Decoration::Offset)
                 .value_or(1);
  } else if (module_.type(type).is_array()) {
    offset = module_.Decoration(type, spv::Decoration::ArrayStride).value_or(1);
    if (index->is(Origin::kLiteral)) offset *= index->number;
  } else {
    // A matrix may be row-major, so only the alignment of a scalar is known.
    while (module_.type(type).depth > 0) type = module_.PartType(type, 0);
    offset = module_.type(type).bytes;
  }
  offset |= alignment;
  return static_cast<uint32_t>(offset & (~offset + 1));
}

const Origin* OriginAlgebra::ProjectPatch(const Origin* origin,
                                          const Origin* index) {
  const Origin* patch = origin;
  for (int steps = 0; steps < kMaxPatchWalk; ++steps) {
    if (!patch->is(Origin::kPatch)) return Project(patch, index);
    const Origin* patched = patch->operands[1];
    if (Same(patched, index)) return patch->operands[2];
    if (!patched->is(Origin::kLiteral) && Refuse(Check::kUnknownElement)) {
      return pool_.Unknown(Refusal::kModified, patch->inst);
    }
    if (!index->is(Origin::kLiteral) || flattened_.count(patch)) break;
    patch = patch->operands[0];
  }
  return Project(Flatten(patch), index);
}

const Origin* OriginAlgebra::Flatten(const Origin* patch) {
  if (!patch->is(Origin::kPatch)) return patch;
  if (flattened_.count(patch)) return flattened_[patch];
  const uint32_t length = module_.type(patch->type).length;
  if (length == 0 || length > kMaxTrackedLength) {
    return pool_.Unknown(Refusal::kModified, patch->inst);
  }
  OriginList parts(length);
  const Origin* base = patch;
  while (base->is(Origin::kPatch)) {
    const Origin* index = base->operands[1];
    if (flattened_.count(base)) {
      base = flattened_[base];
    } else if (!index->is(Origin::kLiteral)) {
      base = Refuse(Check::kUnknownElement)
                 ? pool_.Unknown(Refusal::kModified, base->inst)
                 : base->operands[0];
    } else {
      if (!parts[index->number]) parts[index->number] = base->operands[2];
      base = base->operands[0];
    }
  }
  for (uint32_t i = 0; i < length; ++i) {
    if (!parts[i]) parts[i] = Project(base, pool_.Literal(i));
  }
  if (std::all_of(parts.begin(), parts.end(), [](const Origin* part) {
        return part->is(Origin::kUnknown);
      })) {
    return flattened_[patch] = parts[0];
  }
  Origin flat{Origin::kAggregate, patch->type, std::move(parts)};
  flat.inst = patch->inst;
  return flattened_[patch] = pool_.Make(std::move(flat));
}

const Origin* OriginAlgebra::Update(const Origin* origin, Id type,
                                    const OriginList& indices,
                                    const Origin* part, size_t first) {
  if (first == indices.size()) return part;
  const Origin* index = indices[first];
  if (module_.type(type).depth == 0 ||
      module_.type(type).depth > kMaxTypeDepth ||
      OutOfRange(index, module_.type(type))) {
    return pool_.Unknown(Refusal::kUnknownUse);
  }
  if (first + 1 < indices.size()) {
    part = Update(Project(origin, index), module_.PartType(type, index->number),
                  indices, part, first + 1);
  }
  if (origin->is(Origin::kUnknown) && part->is(Origin::kUnknown)) return origin;
  Origin patch{Origin::kPatch, type, {origin, index, part}};
  patch.inst = updating_;
  return pool_.Make(std::move(patch));
}

const Origin* OriginAlgebra::Expand(const Origin* origin) {
  for (int i = 0; i < kMaxExpansions; ++i) {
    const Origin* next = origin;
    if (origin->is(Origin::kValue) && !origin->constant) {
      next = Definition(origin->id);
    } else if (origin->is(Origin::kExtract) &&
               origin->operands[0]->is(Origin::kValue) &&
               expanding_ < kMaxExpansions) {
      const Origin* whole = Definition(origin->operands[0]->id);
      ++expanding_;
      if (whole != origin->operands[0]) {
        next = Project(whole, origin->operands, 1);
      }
      --expanding_;
    }
    if (next == origin || next->is(Origin::kUnknown)) break;
    origin = next;
  }
  return Flatten(origin);
}

const Origin* OriginAlgebra::Transform(const Origin* origin,
                                       const Replacer& replace, Point latest) {
  OriginMap done;
  return Transform(origin, replace, latest, done);
}

const Origin* OriginAlgebra::Transform(const Origin* origin,
                                       const Replacer& replace, Point latest,
                                       OriginMap& done) {
  const auto known = done.find(origin);
  if (known != done.end()) return known->second;
  const Origin* result = replace(origin);
  // A subtree must be rebuilt if one of its free counters was replaced.
  if (result == origin &&
      std::any_of(origin->counters.begin(), origin->counters.end(),
                  [&](const Origin* counter) {
                    return done.count(counter) && done[counter] != counter;
                  })) {
    result = nullptr;
  }
  if (result == nullptr && origin->is(Origin::kPatch)) {
    result = Transform(Flatten(origin), replace, latest, done);
  } else if (result == nullptr) {
    // Rename the bound counter, so that it cannot capture a free counter of a
    // replacement.
    if (origin->is(Origin::kMapped) && !done.count(origin->operands[0])) {
      done[origin->operands[0]] = pool_.Make(Origin::kCounter, 0);
    }
    OriginList operands;
    for (const Origin* operand : origin->operands) {
      operands.push_back(Transform(operand, replace, latest, done));
    }
    const bool moves_read =
        origin->is(Origin::kMemory) && origin->read.at > latest;
    result = origin;
    if (moves_read || operands != origin->operands) {
      Origin changed = *origin;
      changed.read.at = std::min(changed.read.at, latest);
      changed.read.loaded = false;
      result = Rebuild(changed, std::move(operands));
    }
  }
  return done[origin] = result;
}

const Origin* OriginAlgebra::Substitute(const Origin* origin,
                                        const Origin* counter,
                                        const Origin* index) {
  assert(counter->is(Origin::kCounter));
  OriginMap done{{counter, index}};
  return Transform(
      origin, [](const Origin* part) { return part; }, kNeverRead, done);
}

const Origin* OriginAlgebra::Rebuild(const Origin& origin,
                                     OriginList operands) {
  const bool literal = !operands.empty() && operands[0]->is(Origin::kLiteral);
  if (origin.is(Origin::kInRange) && literal)
    return operands[ChosenOperand(origin, operands[0]->number)];
  if (!origin.is(Origin::kAggregate) && !origin.is(Origin::kMapped)) {
    for (const Origin* operand : operands) {
      if (operand->is(Origin::kUnknown)) return operand;
    }
  }
  switch (origin.kind) {
    case Origin::kExtract:
    case Origin::kTable:
      return Project(operands[0], operands, 1);
    case Origin::kAffine:
      if (!literal) break;
      return pool_.Literal(static_cast<int32_t>(
          static_cast<uint64_t>(operands[0]->number) * origin.number +
          origin.offset));
    case Origin::kMemory:
      if (!operands[0]->is(Origin::kValue)) {
        return pool_.Unknown(Refusal::kUnknownUse);
      }
      return CheckDescriptorIndex(
          pool_.WithOperands(origin, std::move(operands)));
    default:
      break;
  }
  return pool_.WithOperands(origin, std::move(operands));
}

// Nothing may make a buffer's descriptor index less uniform than it was.
const Origin* OriginAlgebra::CheckDescriptorIndex(const Origin* memory) {
  if (!memory->is(Origin::kMemory) || memory->operands.size() < 2) {
    return memory;
  }
  const RootInfo& root = analysis_.aliasing.Root(memory->operands[0]->id);
  const Origin* index = memory->operands[1];
  const bool varies = root.descriptor_array &&
                      root.storage != spv::StorageClass::UniformConstant &&
                      (!index->closed() || HasMerge(index));
  return Refuses(Check::kDescriptorIndex, varies)
             ? pool_.Unknown(Refusal::kDivergentIndex)
             : memory;
}

const Access* OriginAlgebra::FindClobber(const Origin& memory, Point at) {
  assert(memory.is(Origin::kMemory));
  if (memory.read.at >= at ||
      analysis_.aliasing.Root(memory.operands[0]->id).read_only()) {
    return nullptr;
  }
  return analysis_.versions.FindClobber(PlaceOf(memory), memory.read.at, at);
}

bool OriginAlgebra::IsValidAt(const Origin* origin, Point at) {
  if (!origin->complete || !origin->reads_memory) return origin->complete;
  if (origin->is(Origin::kMemory) && FindClobber(*origin, at)) return false;
  return std::all_of(
      origin->operands.begin(), origin->operands.end(),
      [&](const Origin* operand) { return IsValidAt(operand, at); });
}

}  // namespace spvdirect
