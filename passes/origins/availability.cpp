#include "passes/origins/availability.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {
namespace {

using spv::Op;
using spv::StorageClass;

// The work of an extended instruction, in plain arithmetic instructions.
constexpr uint64_t kExtendedWork = 4;
// A comparison and a select.
constexpr uint64_t kSelectWork = 2;

uint64_t Saturate(uint64_t cost) { return std::min(cost, kUnaffordable); }

class AvailabilityFinder {
 public:
  AvailabilityFinder(FunctionAnalysis& analysis, OriginAlgebra& origins,
                     Point at, Availability::Purpose purpose)
      : analysis_(analysis),
        module_(analysis.module),
        origins_(origins),
        at_(at),
        purpose_(purpose) {}

  Availability Run(const Origin* origin, Id type) {
    if (origin->complete) {
      result_.origin = Visit(origin, type, 1);
    } else {
      result_.refusal = WhyUnknown(origin);
    }
    return result_;
  }

 private:
  const Origin* Fail(const Refusal& refusal) {
    result_.refusal = refusal;
    return nullptr;
  }

  void Spend(uint64_t instructions, uint64_t times) {
    result_.instructions =
        Saturate(result_.instructions + instructions * times);
  }

  // `times` is the product of the lengths of the kMapped origins around it.
  const Origin* Visit(const Origin* origin, Id type, uint64_t times) {
    if (origin->constant) return origin;
    if (type && origin->type) {
      Spend(ConversionCost(module_, origin->type, type), times);
    }
    if (origin->operands.empty()) return origin;
    // Its inputs are plain indices, which a phi or select reads at the join.
    if (origin->is(Origin::kMerge)) return origin;
    if (origin->is(Origin::kGuarded)) {
      const Origin& index = *origin->operands[0];
      if (!index.is(Origin::kValue) ||
          Refuses(Check::kUnguarded, !analysis_.loops.IsBelowBound(
                                         *origin->inst, index.id, at_))) {
        return Fail({Refusal::kComputed, origin->inst});
      }
      return Visit(origin->operands[1], type, times);
    }
    if (origin->is(Origin::kExtract) && !CanExtract(*origin)) {
      return Fail(WhyNotIndexable(*origin->operands[0]));
    }
    if (origin->is(Origin::kTable) && module_.type(origin->type).holds_handle) {
      return Fail({Refusal::kUnknownUse});
    }
    if (origin->is(Origin::kTable) && !analysis_.facts.has_room_for_globals()) {
      return Fail({Refusal::kCost});
    }
    if (origin->is(Origin::kInRange)) {
      // Across a call the array is constructed, and the range is lost.
      if ((origin->type && !IsSelectable(module_, origin->type)) ||
          (purpose_ != Availability::kValue && !origin->closed())) {
        return Fail({Refusal::kMixedSources, origin->inst});
      }
      result_.work = Saturate(result_.work + kSelectWork);
    }
    Spend(origin->is(Origin::kMemory) ? 2 : 1, times);
    if (origin->is(Origin::kOperation)) {
      const uint64_t work = WorkOf(*origin->inst);
      result_.work = Saturate(result_.work + work);
      Spend(work - 1, times);
    }
    if (origin->is(Origin::kMapped) || origin->is(Origin::kAggregate)) {
      const Type& shape = module_.type(origin->type);
      result_.unrolls |= shape.is_array();
      if (origin->is(Origin::kMapped)) {
        last_counts_[origin->operands[0]] = int64_t{shape.length} - 1;
        times = Saturate(times * (shape.length ? shape.length : kUnaffordable));
        const Origin& element = *origin->operands[1];
        // These elements need no instruction, but each is an operand of the
        // OpCompositeConstruct.
        if (element.constant || element.operands.empty() ||
            element.is(Origin::kMerge))
          Spend(1, times);
      }
    }
    Origin available = *origin;
    if (origin->is(Origin::kMemory) && !ChooseLoadPoint(available))
      return nullptr;
    // An early load is where the original load was, so its indices are
    // available.
    for (size_t i = 0; i < available.operands.size() && !available.read.early;
         ++i) {
      const Origin*& operand = available.operands[i];
      operand = Visit(operand, OperandType(module_, *origin, i), times);
      if (operand == nullptr) return nullptr;
    }
    return available.read.early || available.operands != origin->operands
               ? origins_.pool().Make(std::move(available))
               : origin;
  }

  uint64_t WorkOf(const Instruction& inst) const {
    if (inst.opcode() == Op::OpFunctionCall) {
      return analysis_.facts.SummaryOf(In(&inst, 0))->instructions + 1;
    }
    return inst.opcode() == Op::OpExtInst ? kExtendedWork : 1;
  }

  bool CanExtract(const Origin& part) {
    const Origin& whole = *part.operands[0];
    if (purpose_ == Availability::kResult && whole.is(Origin::kValue) &&
        module_.OpcodeOf(whole.id) == Op::OpFunctionParameter &&
        (!part.closed() || module_.type(part.type).holds_array)) {
      return true;
    }
    Id type = whole.type;
    for (size_t i = 1; i < part.operands.size(); ++i) {
      const Origin& index = *part.operands[i];
      const bool unrolled =
          purpose_ == Availability::kValue && index.is(Origin::kCounter);
      if (!index.is(Origin::kLiteral) && !unrolled &&
          module_.type(type).opcode != Op::OpTypeVector) {
        return false;
      }
      // An extract must be in bounds even where it does not run.
      const int64_t most = unrolled ? last_counts_[&index] : index.number;
      if ((unrolled || index.is(Origin::kLiteral)) &&
          Refuses(Check::kPastTheEnd, !module_.type(type).surely_has(most))) {
        return false;
      }
      type = module_.PartType(type, index.number);
    }
    return true;
  }

  Refusal WhyNotIndexable(const Origin& whole) const {
    const Instruction* def = module_.Def(whole.id);
    switch (module_.OpcodeOf(whole.id)) {
      case Op::OpFunctionParameter:
        return {Refusal::kArgument, def};
      case Op::OpLoad:
        return {Refusal::kVolatile, def,
                TracePointer(module_, In(def, 0)).root};
      case Op::OpPhi:
      case Op::OpSelect:
        return {Refusal::kBranches, def};
      default:
        return {Refusal::kComputed, def};
    }
  }

  // Loads at the use if that is legal and does not move the load into a loop;
  // else where the copy loaded.
  bool ChooseLoadPoint(Origin& memory) {
    const ControlFlow& flow = analysis_.flow;
    const Id root = memory.operands[0]->id;
    if (memory.read.early) return true;
    // An untyped pointer cannot be passed, but a clone can select it again.
    if (purpose_ != Availability::kValue && module_.IsUntypedPointer(root) &&
        (purpose_ != Availability::kArgument ||
         !IsSelectedBuffer(module_, root))) {
      Fail({Refusal::kUnknownUse, flow.At(at_), root});
      return false;
    }
    std::optional<Refusal> refusal = CheckIndices(memory);
    if (const Access* write = origins_.FindClobber(memory, at_)) {
      refusal = {Refusal::kSourceWritten, write->use.user, root,
                 write->path.root};
    }
    const bool stays_in_memory = purpose_ == Availability::kPointer ||
                                 (purpose_ != Availability::kValue &&
                                  module_.type(memory.type).holds_array);
    if (memory.read.loaded && !stays_in_memory &&
        (refusal || flow.InLoopWithout(at_, memory.read.at) ||
         IsCheaperAtCopy(memory))) {
      memory.read.early = flow.At(memory.read.at);
      return true;
    }
    if (refusal) Fail(*refusal);
    return !refusal;
  }

  // Constants at a fixed address are the same for all invocations, and cheap to
  // hold. Loaded together they take a few wide loads, and in each branch many.
  bool IsCheaperAtCopy(const Origin& memory) const {
    const ControlFlow& flow = analysis_.flow;
    const StorageClass storage = module_.StorageOf(memory.operands[0]->id);
    return purpose_ == Availability::kValue &&
           (storage == StorageClass::PushConstant ||
            storage == StorageClass::Uniform) &&
           analysis_.aliasing.Root(memory.operands[0]->id).read_only() &&
           !module_.type(memory.type).holds_array &&
           flow.BlockAt(at_) != flow.BlockAt(memory.read.at) &&
           std::all_of(memory.operands.begin() + 1, memory.operands.end(),
                       [](const Origin* index) { return index->constant; });
  }

  std::optional<Refusal> CheckIndices(const Origin& memory) {
    const Place place = PlaceOf(memory);
    const RootInfo& root = analysis_.aliasing.Root(place.root);
    Id type = module_.Pointee(place.root);
    for (size_t step = 0; step < place.pattern.size(); ++step) {
      const Origin* index = memory.operands[step + 1];
      const bool in_array = module_.type(type).is_array();
      type = module_.PartType(type, place.pattern[step]);
      if (index->is(Origin::kLiteral)) continue;
      if (!index->is(Origin::kCounter) &&
          analysis_.aliasing.NeedsConstantIndex(place, step)) {
        return Refusal{Refusal::kConstantIndex, analysis_.flow.At(at_),
                       place.root};
      }
      // Invocations may leave a loop in different iterations, so an index that
      // is uniform inside it may be divergent after it.
      const bool must_be_uniform = root.storage == StorageClass::PushConstant
                                       ? in_array
                                       : step == 0 && root.descriptor_array &&
                                             !memory.read.non_uniform &&
                                             MayGainInvocations(memory.read.at);
      if (must_be_uniform && !IsUniform(index)) {
        return Refusal{Refusal::kDivergentIndex, analysis_.flow.At(at_),
                       place.root};
      }
    }
    return {};
  }

  // Whether invocations that did not run `read` together may meet at the use.
  // Those of a result meet in the caller.
  bool MayGainInvocations(Point read) const {
    const ControlFlow& flow = analysis_.flow;
    const auto always_runs = [&](Point point) {
      return point < flow.end() &&
             flow.BlockAt(point)->region == flow.BlockAt(0)->region;
    };
    return purpose_ == Availability::kResult
               ? !always_runs(read) || !always_runs(at_)
               : flow.InLoopWithout(read, at_);
  }

  bool IsUniform(const Origin* origin) {
    if (origin->constant || origin->is(Origin::kCounter)) return true;
    // Which return is taken may differ between invocations.
    if (purpose_ == Availability::kResult || origin->is(Origin::kSlot) ||
        origin->is(Origin::kMerge)) {
      return !Refuse(Check::kDivergentIndex);
    }
    if (origin->is(Origin::kValue)) {
      return analysis_.uniformity.IsUniform(origin->id, at_);
    }
    if (origin->is(Origin::kMemory)) {
      const RootInfo& root = analysis_.aliasing.Root(origin->operands[0]->id);
      if (!module_.IsGlobalVariable(origin->operands[0]->id) ||
          !root.read_only() ||
          (root.storage != StorageClass::Uniform &&
           root.storage != StorageClass::PushConstant)) {
        return false;
      }
    } else if (origin->inst && origin->inst->opcode() == Op::OpFunctionCall) {
      return false;
    }
    return std::all_of(origin->operands.begin() + origin->is(Origin::kMemory),
                       origin->operands.end(), [&](const Origin* operand) {
                         return IsUniform(operand);
                       });
  }

  FunctionAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAlgebra& origins_;
  Point at_;
  Availability::Purpose purpose_;
  Availability result_;
  std::unordered_map<const Origin*, int64_t> last_counts_;  // By counter.
};

}  // namespace

Availability FindAvailability(FunctionAnalysis& analysis,
                              OriginAlgebra& origins, const Origin* origin,
                              Id type, Point at,
                              Availability::Purpose purpose) {
  return AvailabilityFinder(analysis, origins, at, purpose).Run(origin, type);
}

Refusal WhyUnknown(const Origin* origin) {
  while (!origin->is(Origin::kUnknown)) {
    const auto next =
        std::find_if(origin->operands.begin(), origin->operands.end(),
                     [](const Origin* operand) { return !operand->complete; });
    if (next == origin->operands.end()) {
      return {Refusal::kModified, origin->inst};
    }
    origin = *next;
  }
  return origin->refusal;
}

}  // namespace spvdirect
