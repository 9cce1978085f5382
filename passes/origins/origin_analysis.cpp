// OriginAnalysis: where values come from.

#include "passes/origins/origin_analysis.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/value_parts.h"
#include "passes/ir/decorations.h"
#include "passes/origins/origin_template.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limits: the store-to-load hops that Of follows, and the definitions that
// Hoist expands, in all and in depth.
constexpr int kMaxStoredCopies = 16;
constexpr int kMaxHoistedValues = 256;
constexpr uint32_t kMaxHoistedDepth = 32;

}  // namespace

OriginAnalysis::OriginAnalysis(FunctionAnalysis& analysis, Reach reach,
                               ReturnedOrigins returned_by, Id parameter)
    : OriginAlgebra(analysis),
      reach_(reach),
      returned_by_(std::move(returned_by)) {
  for (Id variable : analysis.candidates()) Track(variable);
  if (parameter) Track(parameter);
  // An element is often put together in a variable of its own.
  for (const Instruction& inst : *analysis.function.begin()) {
    if (reach != kNearest && inst.opcode() == Op::OpVariable &&
        module_.type(module_.Pointee(inst.result_id())).is_struct() &&
        analysis.accesses.IsLocal(inst.result_id())) {
      Track(inst.result_id());
    }
  }
  VisitInOrder();
}

void OriginAnalysis::Track(Id variable) {
  histories_[variable].chain = &analysis_.versions.Of(variable);
}

// In program order an origin's operands are known before it, so nothing
// recurses along a chain of copies.
void OriginAnalysis::VisitInOrder() {
  std::vector<std::pair<const Version*, Id>> versions;
  for (const auto& [variable, history] : histories_) {
    for (const Version& version : history.chain->versions()) {
      versions.emplace_back(&version, variable);
    }
  }
  const auto order = [](const auto& entry) {
    const Version& version = *entry.first;
    return std::make_tuple(version.point(), version.write != nullptr,
                           entry.second, version.index);
  };
  std::sort(versions.begin(), versions.end(),
            [&](const auto& a, const auto& b) { return order(a) < order(b); });
  auto next = versions.begin();
  const auto add_versions = [&](bool with_writes) {
    for (; next != versions.end() && next->first->point() == current_ &&
           (with_writes || !next->first->write);
         ++next) {
      const Origin* contents = ContentsOf(next->second, *next->first);
      histories_[next->second].contents.push_back(contents);
    }
  };
  for (; current_ < analysis_.flow.end(); ++current_) {
    add_versions(false);
    Instruction* inst = analysis_.flow.At(current_);
    const Access* access =
        inst->opcode() == Op::OpLoad ? analysis_.accesses.Of(inst) : nullptr;
    const bool holds_array = module_.type(inst->type_id()).holds_array;
    if (analysis_.flow.BlockAt(current_)->reachable &&
        (holds_array || (access && histories_.count(access->path.root)))) {
      const Origin* origin = Describe(inst);
      // A value with no array is used as it is. Its definition is kept apart,
      // for Expand to find when it matches a pattern.
      const bool direct = holds_array || origin->operands.empty();
      if (origin->complete || origin->is(Origin::kPatch)) {
        (direct ? origins_ : definitions_)[inst->result_id()] = origin;
      }
    }
    add_versions(true);
  }
}

const Origin* OriginAnalysis::Of(Id value) {
  for (int copies = 0; copies < kMaxStoredCopies; ++copies) {
    const auto known = origins_.find(value);
    if (known != origins_.end()) return known->second;
    const Instruction* def = module_.Def(value);
    if (def->opcode() != Op::OpLoad || module_.TypeOfValue(value).holds_array) {
      break;
    }
    const Id stored = analysis_.numbers.StoredValue(def);
    if (stored == 0) break;
    value = stored;
  }
  return pool_.Value(value);
}

const Origin* OriginAnalysis::Definition(Id value) {
  const auto known = definitions_.find(value);
  if (known != definitions_.end()) return known->second;
  Instruction* def = module_.Def(value);
  const bool describable =
      analysis_.flow.Contains(def) && !module_.TypeOfValue(value).holds_array &&
      def->opcode() != Op::OpPhi &&
      analysis_.flow.BlockAt(analysis_.flow.PointOf(def))->reachable;
  return definitions_[value] = describable ? Describe(def) : pool_.Value(value);
}

const Origin* OriginAnalysis::Describe(Instruction* def) {
  const Type& type = module_.type(def->type_id());
  if (type.depth > kMaxTypeDepth) return pool_.Value(def->result_id());
  switch (def->opcode()) {
    case Op::OpLoad:
      return DescribeLoad(def);
    case Op::OpFunctionCall:
      return DescribeCall(def);
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
      return Of(In(def, 0));
    case Op::OpCompositeExtract:
      return Project(Of(In(def, 0)), LiteralsOf(def, 1));
    case Op::OpCompositeInsert:
      updating_ = def;
      return Update(Of(In(def, 1)), def->type_id(), LiteralsOf(def, 2),
                    Of(In(def, 0)));
    case Op::OpCompositeConstruct:
      if (def->NumInOperands() == type.length && type.length != 0) {
        OriginList parts;
        def->ForEachInId([&](const Id* part) { parts.push_back(Of(*part)); });
        return pool_.Make(Origin::kAggregate, def->type_id(), std::move(parts));
      }
      break;
    case Op::OpPhi:
    case Op::OpSelect:
      if (type.holds_array) return DescribeChoice(def);
      break;
    default:
      break;
  }
  return BehaviorOf(module_, def) == Behavior::kPure
             ? Operation(def)
             : pool_.Value(def->result_id());
}

const Origin* OriginAnalysis::Operation(Instruction* def) {
  const auto simple = [&](Id type_id) {
    const Type& type = module_.type(type_id);
    return !type.holds_array && !type.holds_handle;
  };
  if (!simple(def->type_id()) ||
      HasDecorationWithRole(module_, def->result_id(),
                            DecorationRole::kUnknown)) {
    return pool_.Value(def->result_id());
  }
  Origin operation{Origin::kOperation, def->type_id()};
  operation.inst = def;
  for (uint32_t operand : ValueOperands(module_, def)) {
    if (!simple(module_.TypeOf(In(def, operand)))) {
      return pool_.Value(def->result_id());
    }
    operation.operands.push_back(Of(In(def, operand)));
  }
  return pool_.Make(std::move(operation));
}

const Origin* OriginAnalysis::DescribeLoad(const Instruction* load) {
  const Access* access = analysis_.accesses.Of(load);
  if (!access || module_.Pointee(access->path.root) == 0 ||
      analysis_.accesses.IsVolatile(*access)) {
    return pool_.Value(load->result_id());
  }
  const Origin* memory = MemoryAt(access->path, access->point, load);
  if (reach_ == kNearest || !histories_.count(access->path.root)) return memory;
  return Repair(Contents(access->path, access->point), memory, access->point);
}

const Origin* OriginAnalysis::MemoryAt(const AccessPath& path, Point at,
                                       const Instruction* load) {
  MemoryRead read{at};
  read.non_uniform = path.non_uniform;
  if (load) {
    read.operands = MemoryOperandsOf(load);
    read.loaded = true;
    read.non_uniform |=
        analysis_.aliasing.Root(path.root).descriptor_array &&
        module_.Decorated(load->result_id(), spv::Decoration::NonUniform);
  }
  Origin memory{Origin::kMemory,
                TypeAt(module_, module_.Pointee(path.root), path.pattern),
                IndicesOf(path, path.pattern.size())};
  // One address may be loaded from its variable again for each use.
  const Origin* root = Of(path.root);
  const bool same_pointer =
      root->is(Origin::kValue) && root->type == module_.TypeOf(path.root) &&
      module_.StorageOf(path.root) == spv::StorageClass::PhysicalStorageBuffer;
  memory.operands.insert(memory.operands.begin(),
                         same_pointer ? root : pool_.Value(path.root));
  memory.read = read;
  return pool_.Make(std::move(memory));
}

const Origin* OriginAnalysis::Contents(const AccessPath& path, Point at) {
  assert(histories_.count(path.root) && "the root is not a candidate");
  return Simplify(
      Project(ContentsAt(path.root, at), IndicesOf(path, path.pattern.size())));
}

const Origin* OriginAnalysis::Repair(const Origin* contents,
                                     const Origin* memory, Point at) {
  if (IsValidAt(contents, at)) return contents;
  if (!contents->is(Origin::kAggregate) ||
      !module_.type(contents->type).is_struct()) {
    return memory;
  }
  OriginList members;
  const bool is_large = IsLargeStruct(module_, contents->type);
  bool gains = false;
  for (const Origin* member : contents->operands) {
    const Origin* in_place =
        Project(memory, pool_.Literal(static_cast<int64_t>(members.size())));
    members.push_back(Repair(member, in_place, at));
    gains |= members.back() != in_place &&
             (is_large || module_.type(in_place->type).holds_array);
  }
  return gains ? pool_.WithOperands(*contents, std::move(members)) : memory;
}

const Origin* OriginAnalysis::DescribeCall(Instruction* call) {
  const FunctionSummary* callee = analysis_.facts.SummaryOf(In(call, 0));
  const ReturnedOrigin* result = returned_by_(In(call, 0));
  if (callee && callee->movable && !result) return Operation(call);
  if (!result || (!result->transparent && reach_ != kThroughCalls))
    return pool_.Value(call->result_id());
  const ReturnedOrigin& returned = *result;
  // The result describes memory at the callee's return, so after its writes.
  const Point at = analysis_.flow.PointOf(call) + !returned.transparent;
  const auto argument = [&](const Origin* slot) {
    const auto parameter = returned.parameter_of[slot->number];
    return parameter ? In(call, *parameter + 1) : 0;
  };
  const auto fill = [&](const Origin* part) -> const Origin* {
    if (part->is(Origin::kLiteral)) return pool_.Literal(part->number);
    if (part->is(Origin::kValue)) return pool_.Value(part->id);
    if (!part->is(Origin::kSlot)) return nullptr;
    const Id value = argument(part);
    if (value == 0) return pool_.WithOperands(*part, {});
    if (!module_.IsLogicalPointer(value)) return Simplify(Of(value));
    // Only a whole local is a legal argument, and has the parameter's type.
    return module_.TypeOf(value) == part->type &&
                   analysis_.accesses.IsLocal(value)
               ? pool_.Value(value)
               : pool_.Unknown(Refusal::kUnknownUse, call);
  };
  return Simplify(Transform(returned.shape, fill, at));
}

const Origin* OriginAnalysis::DescribeChoice(Instruction* def) {
  const ControlFlow& flow = analysis_.flow;
  const Point at = flow.PointOf(def);
  const Block* block = flow.BlockAt(at);
  const Origin* merged = nullptr;
  if (def->opcode() == Op::OpSelect) {
    merged = Merge({Of(In(def, 1)), Of(In(def, 2))}, {at, at}, def->type_id(),
                   def, at);
  } else if (!block->latch) {
    OriginList inputs;
    std::vector<Point> ends;
    std::unordered_map<Id, Id> value_from;
    for (uint32_t i = 0; i < def->NumInOperands(); i += 2) {
      value_from[In(def, i + 1)] = In(def, i);
    }
    for (const Block* from : block->predecessors) {
      inputs.push_back(Of(value_from.at(from->code->id())));
      ends.push_back(from->last);
    }
    merged = Merge(inputs, ends, def->type_id(), block->code->GetLabelInst(),
                   AfterPhis(block));
  }
  return merged && merged->complete ? merged : pool_.Value(def->result_id());
}

OriginList OriginAnalysis::IndicesOf(const AccessPath& path, size_t count) {
  OriginList indices;
  indices.reserve(count + 1);
  for (size_t i = 0; i < count; ++i) {
    indices.push_back(path.pattern[i] == kAnyIndex
                          ? Of(path.indices[i])
                          : pool_.Literal(path.pattern[i]));
  }
  return indices;
}

OriginList OriginAnalysis::LiteralsOf(const Instruction* inst, uint32_t first) {
  OriginList literals;
  for (uint32_t i = first; i < inst->NumInOperands(); ++i) {
    literals.push_back(pool_.Literal(In(inst, i)));
  }
  return literals;
}

const Origin* OriginAnalysis::Hoist(const Origin* origin, Point limit,
                                    const CountedLoop* loop,
                                    const Origin* counter) {
  assert((loop == nullptr) == (counter == nullptr));
  const ControlFlow& flow = analysis_.flow;
  int budget = kMaxHoistedValues;
  uint32_t depth = 0;
  Replacer hoist = [&](const Origin* part) -> const Origin* {
    if (part->is(Origin::kMerge) && part->read.at >= limit) {
      return pool_.Unknown(Refusal::kBranches, part->inst);
    }
    // A guard after `limit` would be matched with the bound's last value, and
    // not with the one that this iteration had.
    if (part->is(Origin::kGuarded) && flow.PointOf(part->inst) >= limit)
      return pool_.Unknown(Refusal::kComputed, part->inst);
    if (part->is(Origin::kMemory) && part->operands.size() == 1 &&
        part->read.at > limit && module_.type(part->type).depth == 0 &&
        analysis_.accesses.IsLocal(part->operands[0]->id)) {
      // Hoisting out of an inner loop has turned a load of the outer counter
      // into this kMemory.
      const Id variable = part->operands[0]->id;
      const ValueNumber* number = analysis_.numbers.Of(
          variable, analysis_.versions.Of(variable).At(part->read.at));
      if (loop && number == loop->counter) return counter;
      if (analysis_.versions.FindClobber({variable, {}}, limit,
                                         part->read.at)) {
        return pool_.Unknown(Refusal::kComputed, flow.At(part->read.at));
      }
    }
    if (!part->is(Origin::kValue)) return nullptr;
    Instruction* def = module_.Def(part->id);
    if (!flow.Contains(def) || flow.PointOf(def) < limit) return part;
    if (loop && analysis_.loops.IsCounter(*loop, part->id)) return counter;
    const Origin* made = Definition(part->id);
    if (made == part || --budget < 0 || depth > kMaxHoistedDepth) {
      return pool_.Unknown(Refusal::kComputed, def);
    }
    ++depth;
    made = Transform(made, hoist, limit);
    --depth;
    return made;
  };
  return Transform(origin, hoist, limit);
}

}  // namespace spvdirect
