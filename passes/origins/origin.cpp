#include "passes/origins/origin.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "passes/ir/decorations.h"
#include "passes/ir/newer_spirv.h"
#include "source/operand.h"

namespace spvdirect {

namespace {

// Robust buffer access covers neither device addresses nor data in a heap.
bool HasNoBoundsCheck(const ModuleIndex& module, Id pointer_type) {
  const spv::StorageClass storage = module.StorageOf(pointer_type);
  return storage == spv::StorageClass::PhysicalStorageBuffer ||
         (storage == spv::StorageClass::UniformConstant &&
          module.type(pointer_type).opcode == spv::Op::OpTypeUntypedPointerKHR);
}

[[maybe_unused]] bool HasRightOperands(const Origin& origin) {
  const OriginList& operands = origin.operands;
  switch (origin.kind) {
    case Origin::kAggregate:
    case Origin::kOperation:
      return true;
    case Origin::kMemory:
    case Origin::kMerge:
      return !operands.empty();
    case Origin::kExtract:
    case Origin::kTable:
      return operands.size() >= 2;
    case Origin::kPatch:
    case Origin::kInRange:
      return operands.size() == 3;
    case Origin::kMapped:
      return operands.size() == 2 && operands[0]->is(Origin::kCounter);
    case Origin::kGuarded:
      return operands.size() == 2;
    case Origin::kAffine:
    case Origin::kClamp:
      return operands.size() == 1;
    default:
      return operands.empty();
  }
}

}  // namespace

std::vector<uint32_t> ValueOperands(const ModuleIndex& module,
                                    const Instruction* inst) {
  std::vector<uint32_t> operands;
  for (uint32_t i = 0; i < inst->NumInOperands(); ++i) {
    if (spvIsInIdType(inst->GetInOperand(i).type) &&
        module.TypeOf(In(inst, i)) != 0 &&
        module.OpcodeOf(In(inst, i)) != spv::Op::OpFunction) {
      operands.push_back(i);
    }
  }
  return operands;
}

Id OperandType(const ModuleIndex& module, const Origin& parent,
               size_t operand) {
  switch (parent.kind) {
    case Origin::kAggregate:
      return module.PartType(parent.type, static_cast<int64_t>(operand));
    case Origin::kMapped:
      return operand == 1 ? module.PartType(parent.type, 0) : 0;
    case Origin::kInRange:
    case Origin::kGuarded:
      return operand == 0 ? 0 : parent.type;
    case Origin::kOperation:
      return module.TypeOf(
          In(parent.inst, ValueOperands(module, parent.inst)[operand]));
    case Origin::kExtract:
    case Origin::kMemory:
    case Origin::kTable:
      return operand == 0 ? parent.operands[0]->type : 0;
    default:
      return 0;
  }
}

uint32_t IndexWidth(const ModuleIndex& module, const Origin& index) {
  if (index.is(Origin::kLiteral)) {
    return index.number == int32_t(index.number) ? 32 : 64;
  }
  uint32_t width = std::max(32U, module.type(index.type).width);
  if (index.is(Origin::kMerge)) {
    for (const Origin* input : index.operands) {
      width = std::max(width, IndexWidth(module, *input));
    }
  }
  return width;
}

size_t ChosenOperand(const Origin& in_range, int64_t index) {
  assert(in_range.is(Origin::kInRange));
  return index >= in_range.number && index < in_range.number + in_range.offset
             ? 1
             : 2;
}

Place PlaceOf(const Origin& memory) {
  assert(memory.is(Origin::kMemory) && memory.operands[0]->id != 0);
  Place place{memory.operands[0]->id, {}};
  for (size_t i = 1; i < memory.operands.size(); ++i) {
    const Origin& step = *memory.operands[i];
    const bool known = step.is(Origin::kLiteral) && step.number >= 0 &&
                       step.number <= INT32_MAX;
    place.pattern.push_back(known ? static_cast<int32_t>(step.number)
                                  : kAnyIndex);
  }
  return place;
}

bool IsSelectedBuffer(const ModuleIndex& module, Id root) {
  const auto is_plain = [&](Id id) {
    return !HasDecorationWithRole(module, id, DecorationRole::kFact) &&
           !HasDecorationWithRole(module, id, DecorationRole::kUnknown);
  };
  // A chain into a buffer, the buffer, and the chain into the heap.
  constexpr int kMaxSteps = 3;
  for (int step = 0; step < kMaxSteps; ++step) {
    const spv::Op opcode = module.OpcodeOf(root);
    const bool is_chain = IsUntypedAccessChain(opcode);
    if ((!is_chain && opcode != kOpBufferPointerEXT) || !is_plain(root))
      return false;
    root = In(module.Def(root), is_chain ? 1 : 0);
    if (module.OpcodeOf(root) == spv::Op::OpUntypedVariableKHR)
      return module.StorageOf(root) != spv::StorageClass::Function;
  }
  return false;
}

const Origin* OriginPool::SelectedBuffer(Id root) {
  if (!IsSelectedBuffer(module_, root)) return Value(root);
  Origin operation{Origin::kOperation, module_.TypeOf(root)};
  operation.inst = module_.Def(root);
  for (uint32_t operand : ValueOperands(module_, operation.inst))
    operation.operands.push_back(SelectedBuffer(In(operation.inst, operand)));
  return Make(std::move(operation));
}

const Origin* OriginPool::Make(Origin origin) {
  assert(HasRightOperands(origin));
  origin.complete = !origin.is(Origin::kUnknown) && !origin.is(Origin::kPatch);
  origin.constant =
      origin.is(Origin::kLiteral) || origin.is(Origin::kNull) ||
      origin.is(Origin::kAggregate) ||
      (origin.is(Origin::kValue) && module_.IsConstant(origin.id));
  origin.reads_memory = origin.is(Origin::kMemory);
  origin.reads_addresses = origin.reads_memory &&
                           HasNoBoundsCheck(module_, origin.operands[0]->type);
  origin.size = 1;
  origin.depth = 0;
  origin.counters.clear();
  // A patch's base does not count toward the limits: chains of patches are
  // walked in a loop, so they may be long.
  for (size_t i = origin.is(Origin::kPatch); i < origin.operands.size(); ++i) {
    const Origin& operand = *origin.operands[i];
    origin.complete &= operand.complete;
    origin.constant &= operand.constant;
    origin.reads_memory |= operand.reads_memory;
    origin.reads_addresses |= operand.reads_addresses;
    origin.size = std::min(origin.size + operand.size, kMaxOriginSize);
    origin.depth = std::max(origin.depth, operand.depth + 1);
    for (const Origin* counter : operand.counters) {
      const bool bound =
          origin.is(Origin::kMapped) && counter == origin.operands[0];
      if (!bound && std::find(origin.counters.begin(), origin.counters.end(),
                              counter) == origin.counters.end()) {
        origin.counters.push_back(counter);
      }
    }
  }
  if (origin.size == kMaxOriginSize || origin.depth > kMaxOriginDepth) {
    return Unknown(Refusal::kCost);
  }
  Origin& made = origins_.emplace_back(std::move(origin));
  if (made.is(Origin::kCounter)) made.counters = {&made};
  return &made;
}

const Origin* OriginPool::Make(Origin::Kind kind, Id type,
                               OriginList operands) {
  return Make({kind, type, std::move(operands)});
}

const Origin* OriginPool::WithOperands(const Origin& origin,
                                       OriginList operands) {
  return Make({origin.kind, origin.type, std::move(operands), origin.id,
               origin.number, origin.offset, origin.inst, origin.read,
               origin.refusal});
}

const Origin* OriginPool::Unknown(Refusal::Reason reason,
                                  const Instruction* blocker) {
  Origin origin;
  origin.refusal = {reason, blocker};
  return Make(std::move(origin));
}

const Origin* OriginPool::Literal(int64_t value) {
  const Origin*& literal = literals_[value];
  if (literal == nullptr) literal = Make({Origin::kLiteral, 0, {}, 0, value});
  return literal;
}

const Origin* OriginPool::Value(Id id) {
  if (const auto integer = module_.Integer(id)) return Literal(*integer);
  const Origin*& value = values_[id];
  if (value == nullptr) {
    const bool null = module_.OpcodeOf(id) == spv::Op::OpConstantNull;
    value = Make(
        {null ? Origin::kNull : Origin::kValue, module_.TypeOf(id), {}, id});
  }
  return value;
}

const Origin* OriginPool::Memory(const AccessPath& path,
                                 const MemoryRead& read) {
  Origin origin{Origin::kMemory,
                TypeAt(module_, module_.Pointee(path.root), path.pattern),
                {Value(path.root)}};
  for (size_t i = 0; i < path.pattern.size(); ++i) {
    origin.operands.push_back(path.pattern[i] == kAnyIndex
                                  ? Value(path.indices[i])
                                  : Literal(path.pattern[i]));
  }
  origin.read = read;
  origin.read.non_uniform |= path.non_uniform;
  return Make(std::move(origin));
}

}  // namespace spvdirect
