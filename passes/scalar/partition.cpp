#include "passes/scalar/partition.h"

#include <algorithm>

#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/ir/memory_operands.h"
#include "passes/scalar/resources.h"

namespace spvdirect {
namespace {

using spv::Op;

// A struct up to this size is split into all of its members, since a member may
// be used on its own only after the struct has been copied elsewhere.
constexpr uint64_t kMaxSmallBytes = 256;
// Resources must be kept apart, since none may go through a phi.
constexpr uint32_t kMaxResourceParts = 256;
// An access to a split part costs an instruction for each of its pieces.
constexpr size_t kPiecesPerAccess = 64;

size_t CountPieces(const VariablePart& part) {
  size_t count = 1;
  for (const auto& child : part.children)
    count += part.is_split ? CountPieces(*child.second) : 0;
  return count;
}

// A vector is never split, so a run-time index into it keeps its matrix too.
void KeepInMemory(const ModuleIndex& module, VariablePart* part) {
  const auto can_split = [&](const VariablePart* whole) {
    const Type& type = module.type(whole->type);
    return type.is_struct() || type.is_array();
  };
  while (part->parent && !can_split(part->parent)) part = part->parent;
  part->in_memory = true;
  for (; part; part = part->parent) part->holds_memory = true;
}

// Invocations may leave a loop in different iterations, so an index that was
// uniform in it is not uniform after it. Only the variable shows that, so it
// stays until the loop is unrolled or the resource is legalized.
bool CarriesDescriptorOutOfLoop(const ModuleIndex& module,
                                const ControlFlow& flow,
                                const Partition& partition) {
  if (!module.type(partition.whole->type).holds_resource) return false;
  const auto accesses_resource = [&](const PartAccess& access, Op opcode) {
    return access.inst->opcode() == opcode &&
           module.type(access.part->type).holds_resource;
  };
  std::vector<Point> loads;
  for (const PartAccess& access : partition.accesses) {
    if (accesses_resource(access, Op::OpLoad)) loads.push_back(access.at);
  }
  for (const PartAccess& access : partition.accesses) {
    if (loads.empty() || !accesses_resource(access, Op::OpStore)) continue;
    const Block* left =
        nullptr;  // The outermost loop that the value may leave.
    for (const Block* loop = flow.BlockAt(access.at)->loop;
         loop &&
         !(loop->Encloses(loads.front()) && loop->Encloses(loads.back()));
         loop = loop->outer_loop)
      left = loop;
    if (left && DescriptorVariesIn(module, flow, *left, In(access.inst, 1)))
      return true;
  }
  return false;
}

}  // namespace

std::vector<uint32_t> VariablePart::PathFrom(
    const VariablePart* ancestor) const {
  std::vector<uint32_t> path;
  for (const VariablePart* part = this; part != ancestor && part->parent;
       part = part->parent)
    path.push_back(part->index);
  std::reverse(path.begin(), path.end());
  return path;
}

VariablePart* VariablePart::Holder() {
  VariablePart* holder = this;
  for (VariablePart* outer = parent; outer; outer = outer->parent) {
    if (!outer->is_split) holder = outer;
  }
  return holder;
}

Partitions::Partitions(const ModuleIndex& module, const ControlFlow& flow,
                       const std::function<bool(Id)>& is_candidate)
    : module_(module), pointers_(flow.end() / 4) {
  const auto add_variable = [&](Id id) {
    Pointer& pointer = pointers_[id];
    if (!is_candidate(id)) return pointer;
    VariablePart* whole =
        &parts_.emplace_back(VariablePart{module.Pointee(id)});
    return pointer = {
               &partitions_.emplace_back(Partition{module.Def(id), whole}),
               whole};
  };
  for (Point at = 0; at < flow.end(); ++at) {
    Instruction* inst = flow.At(at);
    if (inst->opcode() == Op::OpVariable) add_variable(inst->result_id());
    if (module.IsDebug(inst)) continue;
    ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
      const Pointer* known = pointers_.Find(id);
      const Pointer pointer = known ? *known
                              : module.OpcodeOf(id) == Op::OpVariable
                                  ? add_variable(id)
                                  : Pointer{};
      if (pointer.partition) AddUse(inst, operand, at, pointer);
    });
  }
  // A phi may name a pointer before the walk has met it.
  for (const Block& block : flow.blocks()) {
    for (Point at = block.begin;
         block.latch && flow.At(at)->opcode() == Op::OpPhi; ++at) {
      ForEachIdOperand(flow.At(at), [&](uint32_t, Id id) {
        if (Partition* partition = pointers_.Get(id).partition)
          partition->escapes = true;
      });
    }
  }
  for (Partition& partition : partitions_) {
    if (Plan(partition) &&
        !Refuses(Check::kDivergentDescriptor,
                 CarriesDescriptorOutOfLoop(module, flow, partition)))
      promotable_.push_back(&partition);
  }
}

VariablePart* Partitions::ChildOf(VariablePart& part, uint32_t index) {
  VariablePart*& child = part.children[index];
  if (child == nullptr)
    child = &parts_.emplace_back(
        VariablePart{module_.PartType(part.type, index), &part, index});
  return child;
}

void Partitions::AddUse(Instruction* user, uint32_t operand, Point at,
                        Pointer pointer) {
  Partition& partition = *pointer.partition;
  const Op opcode = user->opcode();
  if (operand == 0 && (opcode == Op::OpLoad || opcode == Op::OpStore) &&
      !HasVolatileOperands(user)) {
    partition.accesses.push_back({user, at, pointer.part});
    return;
  }
  if (operand != 0 || (!IsAccessChain(opcode) && opcode != Op::OpCopyObject)) {
    partition.escapes = true;
    return;
  }
  for (uint32_t i = 1; pointer.is_exact && i < user->NumInOperands(); ++i) {
    const Type& type = module_.type(pointer.part->type);
    const int64_t index = module_.Integer(In(user, i)).value_or(-1);
    // An extract must be in bounds even where it does not run. How many
    // elements of a cooperative matrix an invocation has is not known.
    const bool is_cooperative_matrix = type.depth == 0;
    pointer.is_exact =
        index >= 0 && index < (is_cooperative_matrix ? INT32_MAX : type.length);
    if (pointer.is_exact) {
      pointer.part = ChildOf(*pointer.part, static_cast<uint32_t>(index));
    } else {
      KeepInMemory(module_, pointer.part);
    }
  }
  partition.pointers.push_back(user);
  pointers_[user->result_id()] = pointer;
}

void Partitions::Split(VariablePart& part, bool has_several_values) {
  const Type& type = module_.type(part.type);
  if (part.in_memory || (!type.is_struct() && !type.is_array()) ||
      type.length == 0)
    return;
  const bool needs_all = type.holds_resource
                             ? type.length <= kMaxResourceParts
                             : has_several_values && type.is_struct() &&
                                   type.bytes <= kMaxSmallBytes;
  for (uint32_t i = 0; needs_all && i < type.length; ++i) ChildOf(part, i);
  part.is_split = needs_all || part.holds_memory ||
                  (has_several_values && !part.children.empty());
  for (const auto& child : part.children) {
    if (part.is_split) Split(*child.second, has_several_values);
  }
}

bool Partitions::Plan(Partition& partition) {
  VariablePart& whole = *partition.whole;
  const Type& type = module_.type(whole.type);
  const Instruction* variable = partition.variable;
  const bool has_initializer = variable->NumInOperands() > 1;
  // A table stays in one piece. Variable pointers are legal in variables, and
  // not in every value.
  if (partition.escapes || whole.in_memory || type.depth >= kMaxTypeDepth - 1 ||
      type.holds_storage_only || (whole.holds_memory && has_initializer) ||
      (type.holds_resource &&
       (HasVariablePointers(*module_.context()) ||
        type.bytes > kMaxResourceParts * kMaxSmallBytes))) {
    return false;
  }
  size_t values = has_initializer;
  for (const PartAccess& access : partition.accesses) {
    if (access.inst->opcode() == Op::OpStore)
      values += access.part == &whole ? 1 : 2;
  }
  Split(whole, values > 1);
  if (!whole.is_split) return true;
  std::map<const VariablePart*, size_t> pieces;
  size_t cost = 0;
  for (const PartAccess& access : partition.accesses) {
    size_t& count = pieces[access.part];
    if (count == 0) count = CountPieces(*access.part);
    cost += count;
  }
  if (cost <= kPiecesPerAccess * (partition.accesses.size() + kPiecesPerAccess))
    return true;
  whole.is_split = false;
  return !whole.holds_memory && !type.holds_resource;
}

}  // namespace spvdirect
