// Moving a copy from before a call to the start of the callee is legal if its
// origin is valid at the call, and the caller never reads what the callee
// writes to it. The other checks predict whether the callee can then delete the
// copy.

#include "passes/copies/argument_plan.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/copies/cost_rules.h"
#include "passes/origins/availability.h"

namespace spvdirect {
namespace {

class ArgumentPlanner {
 public:
  ArgumentPlanner(CopyAnalysis& analysis, OriginAnalysis& origins,
                  const Use& argument, const FunctionSummary& callee)
      : analysis_(analysis),
        module_(analysis.module),
        origins_(origins),
        call_(argument.user),
        operand_(argument.operand),
        argument_(In(call_, operand_)),
        at_(analysis.flow.PointOf(call_)),
        by_pointer_(module_.IsLogicalPointer(argument_)),
        type_(by_pointer_ ? module_.Pointee(argument_)
                          : module_.TypeOf(argument_)),
        reads_(analysis.copy_facts.SummaryOf(In(call_, 0))
                   ->parameter_reads[operand_ - 1]),
        effects_(callee.effects[operand_ - 1]),
        written_(!effects_.written.places().empty()) {}

  ArgumentPlan Run() {
    plan_.refusal = {Refusal::kCallee, call_};
    const Origin* origin =
        by_pointer_ ? ContentsOfVariable() : origins_.Of(argument_);
    if (origin == nullptr) return plan_;
    // An array that is constructed for the call, such as an index array, is not
    // a copy.
    if (!by_pointer_ &&
        (reads_.needed_whole || !(reads_.spilled || origin->reads_memory))) {
      return plan_;
    }
    const Availability available =
        FindAvailability(analysis_, origins_, origins_.Generalize(origin),
                         type_, at_, Availability::kArgument);
    if (!available) {
      plan_.refusal = available.refusal;
      return plan_;
    }
    plan_.same_callee = IsOtherLocal(*available.origin);
    if (!plan_.same_callee && !WorthAClone(available)) return plan_;
    plan_.origin = available.origin;
    return plan_;
  }

 private:
  const Origin* ContentsOfVariable() {
    const AccessPath path = TracePointer(module_, argument_);
    const Origin* contents = origins_.Contents(path, at_);
    const Origin* memory = origins_.MemoryAt(path, at_);
    const Origin* repaired = origins_.Repair(contents, memory, at_);
    if (repaired == memory) {
      plan_.refusal = FindAvailability(analysis_, origins_, contents, type_,
                                       at_, Availability::kArgument)
                          .refusal;
      return nullptr;
    }
    if (Refuses(Check::kArgumentReadLater, WritesAreObserved(path.root))) {
      plan_.refusal = {Refusal::kModified, call_};
      return nullptr;
    }
    // Members with no other source are loaded at the call and passed by value,
    // so that the variable's other members become dead.
    return origins_.Transform(
        repaired, [&](const Origin* part) -> const Origin* {
          if (!part->reads_memory) return part;
          if (!part->is(Origin::kMemory)) return nullptr;
          if (part->operands[0]->id != path.root || !part->closed()) {
            return part;
          }
          Origin own = *part;
          own.read.early = call_;
          return origins_.pool().Make(std::move(own));
        });
  }

  // Whether a write during the call is observed through the variable: by the
  // caller afterwards, or by the callee through another parameter.
  bool WritesAreObserved(Id variable) {
    const auto [first, last] =
        analysis_.accesses.Between(variable, at_, at_ + 1);
    return std::any_of(first, last, [&](const Access* access) {
      return access->use.operand == operand_
                 ? access->writes && analysis_.WebOf(access)
                 : access->writes || written_;
    });
  }

  bool IsOtherLocal(const Origin& origin) const {
    if (!by_pointer_ || written_ || !origin.is(Origin::kMemory) ||
        origin.read.early || origin.operands.size() != 1) {
      return false;
    }
    const Id root = origin.operands[0]->id;
    const auto [first, last] = analysis_.accesses.Between(root, at_, at_ + 1);
    return module_.TypeOf(root) == module_.TypeOf(argument_) &&
           module_.StorageOf(root) == spv::StorageClass::Function &&
           analysis_.accesses.IsLocal(root) &&
           !Refuses(Check::kParametersAlias, first != last);
  }

  bool WorthAClone(const Availability& available) {
    if (reads_.unknown_use) {
      plan_.refusal = {Refusal::kUnknownUse, call_};
      return false;
    }
    if (!CalleeCanRead(*available.origin)) return false;
    Pattern part;
    const uint64_t in_place = BytesInPlace(*available.origin, type_, part);
    // If part of a pointer argument would now be passed by value, the callee
    // must read some array that stays at its source, or nothing is gained.
    if (in_place == 0 ||
        (by_pointer_ && passed_bytes_ != 0 && !reads_in_place_)) {
      plan_.refusal = {Refusal::kComputed, call_};
      return false;
    }
    if (reads_.written_bytes >= in_place) {
      plan_.refusal = {Refusal::kModified, call_};
      return false;
    }
    plan_.refusal = {Refusal::kCost, call_};
    // With no variable on either side of the call, its uses share one load.
    const uint64_t bytes = in_place - reads_.written_bytes;
    plan_.bytes_saved = by_pointer_ || reads_.spilled_here
                            ? kVariableCopyWeight * bytes
                            : bytes / module_.Uses(argument_).size();
    return passed_bytes_ <= in_place &&
           (available.work <= kFreeWork || !reads_.run_time_index) &&
           available.instructions <= (reads_.needed_whole
                                          ? kMaxLastingInstructions
                                          : kMaxTransientInstructions);
  }

  // The bytes of the arrays that the callee can index at their source.
  uint64_t BytesInPlace(const Origin& origin, Id type_id, Pattern& part) {
    const Type& type = module_.type(type_id);
    if (!type.holds_array) return 0;
    if (origin.constant || origin.is(Origin::kMapped) ||
        origin.is(Origin::kTable) ||
        (origin.is(Origin::kMemory) && !origin.read.early)) {
      for (const Place& read : effects_.read.places()) {
        reads_in_place_ |= PatternsOverlap(read.pattern, part);
      }
      return type.bytes;
    }
    if (origin.is(Origin::kAggregate) && type.is_struct()) {
      uint64_t bytes = 0;
      for (uint32_t i = 0; i < type.length; ++i) {
        part.push_back(static_cast<int32_t>(i));
        bytes += BytesInPlace(*origin.operands[i], module_.PartType(type_id, i),
                              part);
        part.pop_back();
      }
      return bytes;
    }
    // A variable that is only read at constant indices can become a value.
    if (by_pointer_ && !reads_.run_time_index && !reads_.needed_whole &&
        !written_ && !origin.is(Origin::kMemory)) {
      return type.bytes;
    }
    passed_bytes_ += type.bytes;
    return 0;
  }

  bool CalleeCanRead(const Origin& origin) {
    const bool evaluated_here =
        origin.closed() && !module_.type(origin.type).holds_array;
    if (!origin.reads_memory || evaluated_here || origin.read.early) {
      return true;
    }
    return (!origin.is(Origin::kMemory) || CalleeCanRead(PlaceOf(origin))) &&
           std::all_of(
               origin.operands.begin(), origin.operands.end(),
               [&](const Origin* operand) { return CalleeCanRead(*operand); });
  }

  bool CalleeCanRead(const Place& source) {
    const RootInfo& root = analysis_.aliasing.Root(source.root);
    if (IsSelectedBuffer(module_, source.root)) {
      // After a loop, the index of the descriptor may no longer be uniform.
      if (analysis_.flow.InLoopWithout(analysis_.PointOf(source.root), at_)) {
        plan_.refusal = {Refusal::kDivergentIndex, call_, source.root};
        return false;
      }
    } else if (!module_.IsGlobalVariable(source.root) &&
               module_.IsLogicalPointer(source.root) &&
               !analysis_.accesses.IsLocal(source.root)) {
      plan_.refusal = {Refusal::kUnknownUse, call_, source.root};
      return false;
    }
    for (const Place& write : reads_.written_meanwhile.places()) {
      if (!analysis_.aliasing.MayOverlap(source, write)) continue;
      plan_.refusal = {Refusal::kSourceWritten, call_, source.root, write.root};
      return false;
    }
    const auto [first, last] =
        analysis_.accesses.Between(source.root, at_, at_ + 1);
    if (std::any_of(first, last, [&](const Access* access) {
          return access->kind == Access::kArgument && access->writes &&
                 PatternsOverlap(access->path.pattern, source.pattern);
        })) {
      plan_.refusal = {Refusal::kSourceWritten, call_, source.root,
                       source.root};
      return false;
    }
    if (!reads_.run_time_index) return true;
    if (analysis_.aliasing.NeedsConstantIndex(source, source.pattern.size())) {
      plan_.refusal = {Refusal::kConstantIndex, call_, source.root};
      return false;
    }
    if (root.storage != spv::StorageClass::PushConstant) return true;
    plan_.refusal = {Refusal::kDivergentIndex, call_, source.root};
    plan_.uniform_parameters = reads_.uniform_parameters;
    return reads_.uniform_indices &&
           std::all_of(reads_.uniform_parameters.begin(),
                       reads_.uniform_parameters.end(),
                       [&](uint32_t parameter) {
                         return analysis_.uniformity.IsUniform(
                             In(call_, parameter + 1), at_);
                       });
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAnalysis& origins_;
  Instruction* call_;
  uint32_t operand_;
  Id argument_;
  Point at_;
  bool by_pointer_;
  Id type_;
  const ParameterReads& reads_;
  const ParameterEffects& effects_;
  bool written_;
  uint64_t passed_bytes_ = 0;
  bool reads_in_place_ = false;
  ArgumentPlan plan_;
};

}  // namespace

ArgumentPlan PlanArgument(CopyAnalysis& analysis, OriginAnalysis& origins,
                          const Use& argument) {
  assert(argument.user->opcode() == spv::Op::OpFunctionCall &&
         argument.operand > 0);
  const FunctionSummary* callee =
      analysis.facts.SummaryOf(In(argument.user, 0));
  if (callee == nullptr) {
    return {nullptr, {Refusal::kUnknownUse, argument.user}};
  }
  return ArgumentPlanner(analysis, origins, argument, *callee).Run();
}

}  // namespace spvdirect
