// OriginAlgebra: finding what several origins have in common.

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/origins/origin_algebra.h"

namespace spvdirect {
namespace {

// Work limits. The operations in the pattern of one element.
constexpr int kMaxPatternOperations = 48;
// Longer arrays are not merged element by element.
constexpr uint32_t kMaxMergedLength = 256;

// Literals below this cannot overflow the 32-bit scale and offset of a kAffine.
constexpr int64_t kMaxAffineLiteral = 1 << 29;

template <typename Predicate>
bool All(const OriginList& origins, Predicate predicate) {
  return std::all_of(origins.begin(), origins.end(), predicate);
}

OriginList OperandOfEach(const OriginList& origins, size_t operand) {
  OriginList result;
  result.reserve(origins.size());
  for (const Origin* origin : origins) {
    result.push_back(origin->operands[operand]);
  }
  return result;
}

// The type that the indices of a kMemory, kExtract or kTable start from.
Id WholeType(const ModuleIndex& module, const Origin& part) {
  const Origin& whole = *part.operands[0];
  if (!part.is(Origin::kMemory)) return whole.type;
  return module.Pointee(whole.is(Origin::kValue) ? whole.id : whole.type);
}

// Whether operand `step` of a part of memory or of a value selects a member.
bool SelectsMember(const ModuleIndex& module, const Origin& part, size_t step) {
  if (step == 0 || (!part.is(Origin::kMemory) && !part.is(Origin::kExtract) &&
                    !part.is(Origin::kTable))) {
    return false;
  }
  Id type = WholeType(module, part);
  for (size_t i = 1; i < step; ++i) {
    type = module.PartType(type, part.operands[i]->number);
  }
  return module.type(type).is_struct();
}

}  // namespace

struct OriginAlgebra::Unification {
  const Origin* counter;
  int operations = 0;
};

// Compares all but the operands.
bool OriginAlgebra::SameNode(const Origin& a, const Origin& b) const {
  if (a.kind != b.kind || a.operands.size() != b.operands.size() ||
      a.id != b.id || a.number != b.number || a.offset != b.offset ||
      !module_.LogicallyMatch(a.type, b.type)) {
    return false;
  }
  if (a.is(Origin::kCounter) || a.is(Origin::kUnknown) || a.is(Origin::kSlot) ||
      a.is(Origin::kPatch) || a.is(Origin::kMerge) || a.is(Origin::kGuarded)) {
    return &a == &b;
  }
  if (!a.is(Origin::kOperation) || a.inst == b.inst) return true;
  if (a.inst->opcode() != b.inst->opcode() || a.type != b.type ||
      a.inst->NumInOperands() != b.inst->NumInOperands() ||
      !module_.context()->get_decoration_mgr()->HaveTheSameDecorations(
          a.inst->result_id(), b.inst->result_id())) {
    return false;
  }
  const std::vector<uint32_t> values = ValueOperands(module_, a.inst);
  for (uint32_t i = 0; i < a.inst->NumInOperands(); ++i) {
    const Id x = In(a.inst, i);
    const Id y = In(b.inst, i);
    const bool is_value = std::binary_search(values.begin(), values.end(), i);
    if (is_value ? module_.TypeOf(x) != module_.TypeOf(y) : x != y) {
      return false;
    }
  }
  return true;
}

bool OriginAlgebra::Same(const Origin* a, const Origin* b) {
  if (a == b) return !a->is(Origin::kUnknown);
  if (a->is(Origin::kValue) && b->is(Origin::kValue)) {
    return analysis_.numbers.Of(a->id) == analysis_.numbers.Of(b->id);
  }
  if (!SameNode(*a, *b)) return false;
  if (a->is(Origin::kMemory) && a->read.at != b->read.at &&
      !analysis_.aliasing.Root(a->operands[0]->id).read_only()) {
    return false;
  }
  return std::equal(
      a->operands.begin(), a->operands.end(), b->operands.begin(),
      [&](const Origin* x, const Origin* y) { return Same(x, y); });
}

// The reads all dominate one point. They can be one read, at the last of them,
// if nothing changes in between.
bool OriginAlgebra::JoinReads(const OriginList& memories, MemoryRead& joined) {
  joined = memories[0]->read;
  for (const Origin* memory : memories) {
    const MemoryRead& read = memory->read;
    if (read.operands.mask != joined.operands.mask) return false;
    joined.at = std::max(joined.at, read.at);
    joined.operands.alignment =
        std::min(joined.operands.alignment, read.operands.alignment);
    joined.non_uniform |= read.non_uniform;
    joined.loaded &= read.loaded;
  }
  return All(memories, [&](const Origin* memory) {
    return !FindClobber(*memory, joined.at);
  });
}

const Origin* OriginAlgebra::Simplify(const Origin* origin) {
  origin = Flatten(origin);
  if (!origin->is(Origin::kAggregate) && !origin->is(Origin::kMapped)) {
    return origin;
  }
  const auto known = simplified_.find(origin);
  if (known != simplified_.end()) return known->second;
  OriginList operands = origin->operands;
  for (const Origin*& operand : operands) operand = Simplify(operand);
  const Origin* result = operands == origin->operands
                             ? origin
                             : pool_.WithOperands(*origin, std::move(operands));
  if (result->is(Origin::kMapped)) {
    result = CollapseMapped(result);
  } else if (result->complete && !result->constant) {
    result = Collapse(result);
  }
  simplified_[result] = result;
  return simplified_[origin] = result;
}

// `part` without its last index, if that logically matches `type`; else null.
const Origin* OriginAlgebra::Parent(const Origin* part, Id type) {
  assert((part->is(Origin::kMemory) || part->is(Origin::kExtract)) &&
         part->operands.size() >= 2);
  Origin parent = *part;
  parent.operands.pop_back();
  parent.type = WholeType(module_, parent);
  for (size_t i = 1; i < parent.operands.size(); ++i) {
    parent.type = module_.PartType(parent.type, parent.operands[i]->number);
  }
  if (Refuses(Check::kTypesDiffer,
              !module_.LogicallyMatch(parent.type, type))) {
    return nullptr;
  }
  if (parent.is(Origin::kMemory)) {
    parent.read.operands.alignment = PartAlignment(
        parent.read.operands.alignment, parent.type, part->operands.back());
  } else if (parent.operands.size() == 1) {
    return parent.operands[0];
  }
  return pool_.Make(std::move(parent));
}

const Origin* OriginAlgebra::Collapse(const Origin* aggregate) {
  assert(aggregate->is(Origin::kAggregate));
  OriginList parts;
  for (const Origin* operand : aggregate->operands) {
    const Origin* part = Expand(operand);
    if (part->is(Origin::kAggregate) && part != operand) part = Simplify(part);
    const Origin* first = parts.empty() ? part : parts[0];
    if ((!part->is(Origin::kMemory) && !part->is(Origin::kExtract)) ||
        part->kind != first->kind || part->operands.size() < 2 ||
        part->operands.size() != first->operands.size()) {
      return aggregate;
    }
    const bool in_order =
        part->operands.back() ==
            pool_.Literal(static_cast<int64_t>(parts.size())) &&
        std::equal(
            part->operands.begin(), part->operands.end() - 1,
            first->operands.begin(),
            [&](const Origin* a, const Origin* b) { return Same(a, b); });
    if (Refuses(Check::kPatternBroken, !in_order)) return aggregate;
    parts.push_back(part);
  }
  if (parts.empty()) return aggregate;
  Origin first = *parts[0];
  if (first.is(Origin::kMemory) && !JoinReads(parts, first.read)) {
    return aggregate;
  }
  const Origin* whole = Parent(&first, aggregate->type);
  if (!whole) return aggregate;
  if (first.read.operands.alignment == 0) return whole;
  // Each part's alignment implies one for the whole. Take the largest.
  Origin aligned = *whole;
  uint32_t& alignment = aligned.read.operands.alignment;
  for (const Origin* part : parts) {
    alignment =
        std::max(alignment, PartAlignment(part->read.operands.alignment,
                                          whole->type, part->operands.back()));
  }
  return pool_.Make(std::move(aligned));
}

const Origin* OriginAlgebra::CollapseMapped(const Origin* mapped) {
  assert(mapped->is(Origin::kMapped));
  const Origin* counter = mapped->operands[0];
  const Origin* element = mapped->operands[1];
  if (element->is(Origin::kUnknown)) return element;
  if ((!element->is(Origin::kMemory) && !element->is(Origin::kExtract)) ||
      element->operands.size() < 2) {
    return mapped;
  }
  const Origin* last = element->operands.back();
  if (last->is(Origin::kClamp)) last = last->operands[0];
  const Origin* whole =
      last == counter ? Parent(element, mapped->type) : nullptr;
  return whole && std::find(whole->counters.begin(), whole->counters.end(),
                            counter) == whole->counters.end()
             ? whole
             : mapped;
}

const Origin* OriginAlgebra::AsMapped(const Origin* aggregate) {
  assert(aggregate->is(Origin::kAggregate));
  const auto known = mapped_.find(aggregate);
  if (known != mapped_.end()) return known->second;
  Unification state{pool_.Make(Origin::kCounter, 0)};
  const Origin* element = Unify(aggregate->operands, state);
  if (element->is(Origin::kUnknown) && !element->refusal.blocker) {
    element = pool_.Unknown(element->refusal.reason, aggregate->inst);
  }
  return mapped_[aggregate] = element->is(Origin::kUnknown)
                                  ? element
                                  : pool_.Make(Origin::kMapped, aggregate->type,
                                               {state.counter, element});
}

const Origin* OriginAlgebra::Generalize(const Origin* origin) {
  origin = Simplify(origin);
  if (origin->constant || !module_.type(origin->type).holds_array ||
      (!origin->is(Origin::kAggregate) && !origin->is(Origin::kMapped))) {
    return origin;
  }
  const auto known = generalized_.find(origin);
  if (known != generalized_.end()) return known->second;
  const Origin* result = origin;
  if (origin->is(Origin::kAggregate) && module_.type(origin->type).is_array()) {
    if (!AsMapped(origin)->complete) return origin;
    result = AsMapped(origin);
  }
  OriginList operands = result->operands;
  for (const Origin*& operand : operands) operand = Generalize(operand);
  return generalized_[origin] =
             pool_.WithOperands(*result, std::move(operands));
}

// One origin that gives elements[k] when the counter is k.
const Origin* OriginAlgebra::Unify(const OriginList& elements,
                                   Unification& state) {
  for (const Origin* element : elements) {
    if (element->is(Origin::kUnknown)) return element;
  }
  if (All(elements, [&](const Origin* e) { return Same(elements[0], e); })) {
    return elements[0];
  }
  if (All(elements, [](const Origin* e) { return e->is(Origin::kLiteral); })) {
    return UnifyLiterals(elements, state);
  }
  OriginList expanded;
  expanded.reserve(elements.size());
  bool has_aggregate = false;
  for (const Origin* element : elements) {
    expanded.push_back(Expand(element));
    has_aggregate |= expanded.back()->is(Origin::kAggregate);
  }
  if (!has_aggregate) {
    RestoreZeroOffset(elements, expanded);
    return UnifyOperands(expanded, state);
  }

  // Members may differ in where they come from, and some may be unknown.
  const Id type = expanded[0]->type;
  OriginList parts;
  for (uint32_t i = 0; i < module_.type(type).length; ++i) {
    OriginList column;
    for (const Origin* element : expanded) {
      column.push_back(Project(element, pool_.Literal(i)));
    }
    parts.push_back(Unify(column, state));
  }
  return parts.empty() ? pool_.Unknown(Refusal::kMixedSources)
                       : pool_.Make(Origin::kAggregate, type, std::move(parts));
}

// Folding turns the first of `x + 0, x + 4, x + 8` into `x`, which hides the
// pattern.
void OriginAlgebra::RestoreZeroOffset(const OriginList& elements,
                                      OriginList& expanded) {
  const Origin* sum = expanded.back();
  if (!sum->is(Origin::kOperation) ||
      (sum->inst->opcode() != spv::Op::OpIAdd &&
       sum->inst->opcode() != spv::Op::OpISub &&
       sum->inst->opcode() != spv::Op::OpBitwiseOr)) {
    return;
  }
  const size_t offset = sum->inst->opcode() != spv::Op::OpISub &&
                                sum->operands[0]->is(Origin::kLiteral)
                            ? 0
                            : 1;
  if (!sum->operands[offset]->is(Origin::kLiteral) ||
      !Same(elements[0], sum->operands[1 - offset])) {
    return;
  }
  OriginList operands = sum->operands;
  operands[offset] = pool_.Literal(0);
  expanded[0] = pool_.WithOperands(*sum, std::move(operands));
}

const Origin* OriginAlgebra::UnifyLiterals(const OriginList& elements,
                                           Unification& state) {
  assert(elements.size() >= 2 && "equal literals need no pattern");
  const auto small = [](const Origin* e) {
    return -kMaxAffineLiteral < e->number && e->number < kMaxAffineLiteral;
  };
  if (!All(elements, small)) return pool_.Unknown(Refusal::kMixedSources);
  const int64_t offset = elements[0]->number;
  const int64_t scale = elements[1]->number - offset;
  for (size_t k = 0; k < elements.size(); ++k) {
    if (Refuses(
            Check::kPatternBroken,
            elements[k]->number != scale * static_cast<int64_t>(k) + offset)) {
      return pool_.Unknown(Refusal::kMixedSources);
    }
  }
  if (scale == 1 && offset == 0) return state.counter;
  return pool_.Make({Origin::kAffine,
                     0,
                     {state.counter},
                     0,
                     scale,
                     static_cast<int32_t>(offset)});
}

const Origin* OriginAlgebra::UnifyOperands(const OriginList& elements,
                                           Unification& state) {
  Origin first = *elements[0];
  const Origin* mixed = pool_.Unknown(
      first.reads_memory ? Refusal::kMixedSources : Refusal::kComputed);
  state.operations += first.is(Origin::kOperation);
  if (first.operands.empty() || first.is(Origin::kMerge) ||
      state.operations > kMaxPatternOperations ||
      !All(elements, [&](const Origin* e) { return SameNode(first, *e); })) {
    return mixed;
  }
  if (first.is(Origin::kMapped)) {
    const Origin* counter = pool_.Make(Origin::kCounter, 0);
    OriginList inner;
    for (const Origin* element : elements) {
      inner.push_back(Project(element, counter));
    }
    return pool_.Make(Origin::kMapped, first.type,
                      {counter, Unify(inner, state)});
  }
  if (first.is(Origin::kMemory)) {
    if (!JoinReads(elements, first.read)) return mixed;
    first.read.loaded = false;
  }
  OriginList operands;
  for (size_t i = 0; i < first.operands.size(); ++i) {
    const OriginList column = OperandOfEach(elements, i);
    const bool fixed = SelectsMember(module_, first, i) ||
                       (i == 0 && first.is(Origin::kMemory));
    if (fixed &&
        !All(column, [&](const Origin* e) { return Same(column[0], e); })) {
      return mixed;
    }
    operands.push_back(Unify(column, state));
    if (!operands.back()->complete) return mixed;
  }
  return Rebuild(first, std::move(operands));
}

const Origin* OriginAlgebra::Merge(const OriginList& inputs,
                                   const std::vector<Point>& ends, Id type,
                                   Instruction* site, Point at) {
  assert(!inputs.empty() && inputs.size() == ends.size());
  assert(site->opcode() == spv::Op::OpSelect ||
         site->opcode() == spv::Op::OpLabel);
  if (All(inputs, [&](const Origin* e) { return e == inputs[0]; })) {
    return inputs[0];
  }
  for (const Origin* input : inputs) {
    if (input->is(Origin::kUnknown)) return input;
  }
  const Type& shape = module_.type(type);
  if (!shape.holds_array && !shape.is_struct()) {
    // A member that no path has changed is still a part of the same load.
    const Origin* first = Expand(inputs[0]);
    const bool is_unchanged =
        first->is(Origin::kMemory) && All(inputs, [&](const Origin* input) {
          input = Expand(input);
          return input->read.at == first->read.at && SameNode(*first, *input) &&
                 input->operands == first->operands;
        });
    return is_unchanged ? first : pool_.Unknown(Refusal::kBranches, site);
  }
  OriginList simple;
  bool in_parts = false;
  for (const Origin* input : inputs) {
    simple.push_back(Simplify(input));
    in_parts |= simple.back()->is(Origin::kAggregate);
  }
  if (!in_parts) return MergeMemory(simple, ends, site, at);
  if (shape.length == 0 || shape.length > kMaxMergedLength) {
    return pool_.Unknown(Refusal::kBranches, site);
  }
  OriginList parts;
  for (uint32_t i = 0; i < shape.length; ++i) {
    OriginList column;
    for (const Origin* input : simple) {
      column.push_back(Project(input, pool_.Literal(i)));
    }
    parts.push_back(Merge(column, ends, module_.PartType(type, i), site, at));
  }
  return pool_.Make(Origin::kAggregate, type, std::move(parts));
}

// A descriptor index may be uniform in each predecessor of a join, and still
// divergent after it.
bool OriginAlgebra::MayDiverge(const Origin& memory) {
  const Origin* index = memory.operands[1];
  if (!analysis_.aliasing.Root(memory.operands[0]->id).descriptor_array ||
      memory.read.non_uniform || index->constant) {
    return false;
  }
  return !index->is(Origin::kValue) ||
         !analysis_.uniformity.IsUniform(index->id, memory.read.at);
}

// Access paths that differ only in indices become one, with merged indices:
//
//   c ? u[i] : u[j]   =>   u[c ? i : j]
const Origin* OriginAlgebra::MergeMemory(const OriginList& inputs,
                                         const std::vector<Point>& ends,
                                         Instruction* site, Point at) {
  const Origin* differ = pool_.Unknown(Refusal::kBranches, site);
  Origin merged = *inputs[0];
  if (!merged.is(Origin::kMemory)) return differ;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Origin& input = *inputs[i];
    if (!SameNode(merged, input) || !IsValidAt(&input, ends[i]) ||
        input.read.operands.mask != merged.read.operands.mask) {
      return differ;
    }
    merged.read.non_uniform |= input.read.non_uniform;
    merged.read.operands.alignment =
        std::min(merged.read.operands.alignment, input.read.operands.alignment);
  }
  merged.read.at = at;
  merged.read.loaded = false;
  OriginList operands;
  for (size_t i = 0; i < merged.operands.size(); ++i) {
    OriginList column = OperandOfEach(inputs, i);
    // Equal value numbers are not enough: one id must dominate all
    // predecessors.
    if (All(column, [&](const Origin* e) { return e == column[0]; })) {
      if (i == 1 && site->opcode() == spv::Op::OpLabel && MayDiverge(merged)) {
        return pool_.Unknown(Refusal::kDivergentIndex, site);
      }
      operands.push_back(column[0]);
      continue;
    }
    if (i == 0 || SelectsMember(module_, merged, i)) {
      if (Refuse(Check::kBranchesDiffer)) return differ;
      operands.push_back(column[0]);
      continue;
    }
    if (!All(column, [](const Origin* e) {
          return e->is(Origin::kValue) || e->is(Origin::kLiteral) ||
                 e->is(Origin::kMerge);
        })) {
      return differ;
    }
    Origin index{Origin::kMerge, 0, std::move(column)};
    index.inst = site;
    index.read.at = at;
    operands.push_back(pool_.Make(std::move(index)));
  }
  return Rebuild(merged, std::move(operands));
}

}  // namespace spvdirect
