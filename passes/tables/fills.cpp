#include "passes/tables/fills.h"

#include <algorithm>

namespace spvdirect {
namespace {

using spv::Op;

// Work limits: the joins and patches of one fill, and the slots of one family.
constexpr size_t kMaxChoiceSize = 128;
constexpr size_t kMaxSlots = 64;

}  // namespace

Scalar FillReader::Trace(Scalar scalar) {
  return TraceScalar(module_, analysis_.numbers, layout_, scalar);
}

void FillReader::AddScalars(Id value, uint32_t first, Scalars& scalars) {
  const uint32_t count = layout_.Count(module_.TypeOf(value));
  for (uint32_t i = 0; i < count; ++i) scalars[first + i] = Trace({value, i});
}

void FillReader::AddStore(const Instruction* store, Scalars& scalars) {
  const AccessPath path = TracePointer(module_, In(store, 0));
  AddScalars(In(store, 1),
             layout_.OffsetOf(module_.Pointee(path.root), path.pattern),
             scalars);
}

std::optional<Cell> FillReader::ConstantCell(const Scalar& scalar) const {
  const Id value = scalar.value;
  if (module_.IsUndefined(value)) return Cell{};
  if (module_.OpcodeOf(value) == Op::OpConstantNull)
    return Cell{Cell::kConstant, 0};
  if (module_.IsConstant(value) && module_.TypeOfValue(value).length == 0)
    return Cell{Cell::kConstant, value};
  return {};
}

std::optional<Patch> FillReader::ConstantPatch(const Scalars& scalars) const {
  Patch patch;
  for (const auto& [offset, scalar] : scalars) {
    const std::optional<Cell> cell = ConstantCell(scalar);
    if (!cell) return {};
    patch.emplace_hint(patch.end(), offset, *cell);
  }
  return patch;
}

std::optional<Patch> FillReader::ConstantsOf(const Instruction* store) {
  Scalars scalars;
  AddStore(store, scalars);
  return ConstantPatch(scalars);
}

std::optional<Fill> FillReader::OfInitializer(const Instruction* variable) {
  Scalars scalars;
  AddScalars(In(variable, 1), 0, scalars);
  std::optional<Patch> patch = ConstantPatch(scalars);
  if (!patch) return {};
  return Fill{variable->result_id(), nullptr, {std::move(*patch)}};
}

std::optional<Fill> FillReader::OfStores(
    const std::vector<Instruction*>& stores, Slots& slots) {
  Scalars scalars;
  for (const Instruction* store : stores) AddStore(store, scalars);
  const Fill empty{TracePointer(module_, In(stores[0], 0)).root, stores.back()};
  Fill fill = empty;
  size_t budget =
      std::min(kMaxChoiceSize, size_t{2} * kMaxTableScalars / scalars.size());
  if (SplitAtJoins(scalars, fill, fill.choice, budget)) return fill;
  fill = empty;
  if (PutValuesInSlots(scalars, fill, slots)) return fill;
  return {};
}

// Promotion turns the stores in branches into a phi or a select for each
// scalar. This undoes it, from the last join backwards:
//
//   a = {phi(1, 3), phi(2, 4), 9}   =>   a = phi({1, 2, 9}, {3, 4, 9})
//
// Returns whether only constants are left.
bool FillReader::SplitAtJoins(const Scalars& scalars, Fill& fill,
                              PatchChoice& choice, size_t& budget) {
  if (budget == 0) return false;
  --budget;
  if (std::optional<Patch> patch = ConstantPatch(scalars)) {
    choice.number = static_cast<uint32_t>(fill.patches.size());
    fill.patches.push_back(std::move(*patch));
    return true;
  }
  // All the values dominate one place, so the others dominate the last.
  Scalar last;
  for (const auto& [offset, scalar] : scalars) {
    if (ConstantCell(scalar)) continue;
    const Op opcode = module_.OpcodeOf(scalar.value);
    if (opcode != Op::OpPhi && opcode != Op::OpSelect) return false;
    if (last.value == 0 ||
        analysis_.PointOf(scalar.value) > analysis_.PointOf(last.value)) {
      last = scalar;
    }
  }
  choice.inst = module_.Def(last.value);
  std::vector<Scalars> inputs;
  if (choice.inst->opcode() == Op::OpPhi) {
    const Block* join = analysis_.flow.BlockAt(analysis_.PointOf(last.value));
    if (join->continue_target || !join->dead_predecessors.empty() ||
        join->predecessors.size() > budget) {
      return false;
    }
    choice.kind = PatchChoice::kPhi;
    inputs = InputsOfPhis(scalars, choice.inst);
  } else {
    choice.kind = PatchChoice::kSelect;
    choice.operand = ConditionOf(last);
    inputs = InputsOfSelects(scalars, choice.operand);
  }
  return std::all_of(inputs.begin(), inputs.end(), [&](const Scalars& input) {
    return SplitAtJoins(input, fill, choice.inputs.emplace_back(), budget);
  });
}

// What `scalars` are for each parent of `phi`, in the order of its operands.
std::vector<FillReader::Scalars> FillReader::InputsOfPhis(
    const Scalars& scalars, const Instruction* phi) {
  const auto block_of = [&](Id id) {
    return analysis_.flow.BlockAt(analysis_.PointOf(id));
  };
  std::map<Id, size_t> input_of;
  for (uint32_t i = 0; i < phi->NumInOperands(); i += 2)
    input_of[In(phi, i + 1)] = i / 2;
  std::vector<Scalars> inputs(phi->NumInOperands() / 2, scalars);
  for (const auto& [offset, scalar] : scalars) {
    const Instruction* def = module_.Def(scalar.value);
    if (def->opcode() != Op::OpPhi ||
        block_of(scalar.value) != block_of(phi->result_id())) {
      continue;
    }
    for (uint32_t i = 0; i < def->NumInOperands(); i += 2) {
      inputs[input_of.at(In(def, i + 1))][offset] =
          Trace({In(def, i), scalar.offset});
    }
  }
  return inputs;
}

// What `scalars` are if `condition` is true, and if it is false.
std::vector<FillReader::Scalars> FillReader::InputsOfSelects(
    const Scalars& scalars, const Scalar& condition) {
  std::vector<Scalars> inputs(2, scalars);
  for (const auto& [offset, scalar] : scalars) {
    const Instruction* def = module_.Def(scalar.value);
    if (def->opcode() == Op::OpSelect && ConditionOf(scalar) == condition) {
      for (uint32_t i = 0; i < 2; ++i)
        inputs[i][offset] = Trace({In(def, 1 + i), scalar.offset});
    }
  }
  return inputs;
}

Scalar FillReader::ConditionOf(const Scalar& selected) {
  const Id condition = In(module_.Def(selected.value), 0);
  return Trace({condition, module_.TypeOfValue(condition).is_vector()
                               ? selected.offset
                               : 0});
}

bool FillReader::PutValuesInSlots(const Scalars& scalars, Fill& fill,
                                  Slots& slots) {
  const Id array = module_.Pointee(fill.root);
  const bool is_whole = scalars.size() == layout_.Count(array);
  std::map<Id, size_t> shared_in_use;
  const auto take_slot = [&](Id type) {
    std::vector<uint32_t>& shared = slots.shared[type];
    if (is_whole && shared_in_use[type]++ < shared.size())
      return shared[shared_in_use[type] - 1];
    const auto slot = static_cast<uint32_t>(slots.types.size());
    slots.types.push_back(type);
    if (is_whole) shared.push_back(slot);
    return slot;
  };

  Patch& patch = fill.patches.emplace_back();
  std::map<std::pair<const ValueNumber*, uint32_t>, uint32_t> slot_of;
  for (const auto& [offset, scalar] : scalars) {
    if (const std::optional<Cell> constant = ConstantCell(scalar)) {
      patch[offset] = *constant;
      continue;
    }
    if (module_.TypeOfValue(scalar.value).holds_array) return false;
    const auto [slot, is_new] = slot_of.try_emplace(
        {analysis_.numbers.Of(scalar.value), scalar.offset});
    if (is_new) {
      slot->second =
          take_slot(TypeAt(module_, array, layout_.PathTo(array, offset)));
      if (slots.types.size() > kMaxSlots) return false;
      fill.slot_values.emplace_back(slot->second, scalar);
    }
    patch[offset] = {Cell::kSlot, slot->second};
  }
  return true;
}

}  // namespace spvdirect
