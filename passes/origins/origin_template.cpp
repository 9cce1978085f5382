#include "passes/origins/origin_template.h"

#include <cassert>
#include <utility>

namespace spvdirect {

const Origin* TemplateBuilder::AddValue(const Origin* origin, Id type) {
  if (!IsPassedWhole(origin, type)) return AddShape(origin);
  return AddSlot(type ? Slot::kValue : Slot::kIndex, type, origin);
}

bool TemplateBuilder::IsPassedWhole(const Origin* origin, Id type) const {
  if (!origin->closed()) return false;
  if (!module_.type(type).holds_array) return true;
  if (origin->constant) return false;
  switch (origin->kind) {
    case Origin::kMemory:
      return origin->read.early != nullptr;
    case Origin::kAggregate:
      return module_.type(type).is_array() && !origin->reads_memory;
    case Origin::kExtract:
      // In a result the extract stays in the shape: the caller has the argument
      // that it extracts from.
      return direction_ == kArguments;
    case Origin::kMapped:
    case Origin::kTable:
      return false;
    default:
      return true;
  }
}

const Origin* TemplateBuilder::AddPointer(const Origin* memory) {
  return AddMemory(memory, true);
}

const Origin* TemplateBuilder::AddShape(const Origin* origin) {
  if (origin->is(Origin::kMemory)) return AddMemory(origin, false);
  if (origin->is(Origin::kCounter)) {
    const auto ordinal = static_cast<int64_t>(counters_.size());
    auto [entry, added] = counters_.try_emplace(origin, nullptr, ordinal);
    if (added) entry->second.first = pool_.Make(Origin::kCounter, 0);
    key_.insert(key_.end(), {Origin::kCounter, entry->second.second});
    return entry->second.first;
  }
  const bool is_table =
      origin->constant && module_.type(origin->type).holds_array;
  if (is_table && (names_.empty() || names_.back() != "table")) {
    names_.emplace_back("table");
  }
  OriginList operands;
  for (size_t i = 0; i < origin->operands.size(); ++i) {
    const Origin* operand = origin->operands[i];
    // A constant member goes in a slot too, so that calls that differ only in
    // it share a clone.
    const bool is_member =
        origin->is(Origin::kAggregate) && !origin->constant && origin->closed();
    operands.push_back(
        operand->constant && !is_member
            ? AddShape(operand)
            : AddValue(operand, OperandType(module_, *origin, i)));
  }
  return Copy(origin, std::move(operands));
}

const Origin* TemplateBuilder::AddMemory(const Origin* memory,
                                         bool for_pointer) {
  assert(memory->is(Origin::kMemory));
  const Origin* root = memory->operands[0];
  const RootInfo& info = aliasing_.Root(root->id);
  Place place = PlaceOf(*memory);
  OriginList operands;
  if (module_.IsGlobalVariable(root->id)) {
    operands.push_back(Copy(root, {}));
  } else if (direction_ == kArguments && !for_pointer &&
             IsSelectedBuffer(module_, root->id)) {
    operands.push_back(AddSelectedBuffer(pool_.SelectedBuffer(root->id)));
  } else {
    const bool logical = module_.IsLogicalPointer(root->id);
    operands.push_back(
        AddSlot(logical ? Slot::kBase : Slot::kValue, root->type, root));
  }
  const bool needs_proof =
      !for_pointer && info.storage == spv::StorageClass::PushConstant;
  Id type = module_.Pointee(root->id);
  for (size_t step = 0; step < place.pattern.size(); ++step) {
    const Origin* index = memory->operands[step + 1];
    const bool stays = place.pattern[step] != kAnyIndex &&
                       (module_.type(type).is_struct() || needs_proof ||
                        (step == 0 && info.descriptor_array) ||
                        aliasing_.NeedsConstantIndex(place, step));
    type = module_.PartType(type, place.pattern[step]);
    if (stays || !index->closed()) {
      operands.push_back(AddShape(index));
      continue;
    }
    place.pattern[step] = kAnyIndex;
    operands.push_back(
        AddSlot(needs_proof ? Slot::kUniformIndex : Slot::kIndex, 0, index));
  }
  // Locals of one type share a clone, so the name of one would mislead.
  const std::vector<std::string> names = PlaceNames(module_, place);
  const bool named_local =
      operands[0]->is(Origin::kSlot) && names.size() > place.pattern.size();
  names_.insert(names_.end(), names.begin() + named_local, names.end());

  Origin shape = *memory;
  shape.read = {kNeverRead, memory->read.operands,
                memory->read.non_uniform && info.descriptor_array};
  key_.insert(key_.end(),
              {shape.read.operands.mask, shape.read.operands.alignment,
               shape.read.non_uniform});
  return Copy(&shape, std::move(operands));
}

// Constant indices stay in the shape, since they may select members. Calls
// share a clone if their instructions are alike.
const Origin* TemplateBuilder::AddSelectedBuffer(const Origin* pointer) {
  if (!pointer->is(Origin::kOperation)) {
    return pointer->constant || module_.IsUntypedPointer(pointer->id)
               ? Copy(pointer, {})
               : AddSlot(Slot::kValue, pointer->type, pointer);
  }
  OriginList operands;
  for (const Origin* operand : pointer->operands)
    operands.push_back(AddSelectedBuffer(operand));
  const Instruction* inst = pointer->inst;
  key_.insert(
      key_.end(),
      {static_cast<int64_t>(inst->opcode()), pointer->type,
       static_cast<int64_t>(operands.size()),
       IsUntypedAccessChain(inst->opcode()) ? In(inst, 0) : 0,
       module_.DecorationsOf(inst->result_id()).empty() ? 0
                                                        : inst->unique_id()});
  return pool_.WithOperands(*pointer, std::move(operands));
}

const Origin* TemplateBuilder::AddSlot(Slot::Role role, Id type,
                                       const Origin* origin) {
  size_t number = role == Slot::kBase ? 0 : slots_.size();
  while (number < slots_.size() && (slots_[number].role != role ||
                                    slots_[number].origin->id != origin->id)) {
    ++number;
  }
  if (number == slots_.size()) slots_.push_back({role, type, origin});
  const Origin slot{Origin::kSlot, type, {}, 0, static_cast<int64_t>(number),
                    role};
  return Copy(&slot, {});
}

const Origin* TemplateBuilder::Copy(const Origin* origin, OriginList operands) {
  key_.insert(key_.end(),
              {origin->kind, origin->type, origin->id, origin->number,
               origin->offset, static_cast<int64_t>(operands.size()),
               origin->is(Origin::kOperation) ? origin->inst->unique_id() : 0});
  return pool_.WithOperands(*origin, std::move(operands));
}

}  // namespace spvdirect
