// The writes to the destination move up into a window that begins with the
// first access to the temporary and ends with the copy. Nothing else may access
// the destination in that window, and no path may leave it before the copy.

#include "passes/copies/destination_plan.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/ir/layout_conversion.h"
#include "passes/origins/availability.h"

namespace spvdirect {
namespace {

using spv::Op;
using spv::StorageClass;

class DestinationPlanner {
 public:
  DestinationPlanner(CopyAnalysis& analysis, const Web& web)
      : analysis_(analysis),
        module_(analysis.module),
        flow_(analysis.flow),
        web_(web),
        load_(*web.accesses.back()),
        type_(module_.Pointee(web.variable)) {
    plan_.web = &web;
  }

  std::optional<DestinationPlan> Run() {
    if (load_.kind != Access::kLoad || !load_.path.pattern.empty() ||
        web_.accesses.size() < 2 || module_.IsGlobalVariable(web_.variable) ||
        !FindCopy() || !FindStart() ||
        Refuses(Check::kTemporaryLive, IsLiveOnEntry()) ||
        Refuses(Check::kDestinationSeen, IsAccessedInWindow())) {
      return {};
    }
    const bool owned = analysis_.aliasing.Root(plan_.destination.root).owned;
    if (!(owned ? SuitsLocal() : SuitsBuffer()) || !HoistPointer()) return {};
    return plan_;
  }

 private:
  // Whether the loaded value is only stored, to one place: whole, or member by
  // member.
  bool FindCopy() {
    Coverage coverage(module_, type_);
    const auto is_stored = [&](const Use& use, const Pattern& part) {
      return use.user->opcode() == Op::OpStore && AddStore(use.user, part) &&
             coverage.Add(part);
    };
    if (!AllUsesOfParts(module_, load_.use.user->result_id(), is_stored)) {
      return false;
    }
    const AccessPath& to = plan_.destination;
    return coverage.complete() && to.root != web_.variable &&
           module_.LogicallyMatch(
               TypeAt(module_, module_.Pointee(to.root), to.pattern), type_) &&
           !analysis_.aliasing.IsVolatile(to) &&
           !analysis_.accesses.Escapes(to.root);
  }

  bool AddStore(Instruction* inst, const Pattern& part) {
    const Access* store = analysis_.accesses.Of(inst);
    const MemoryOperands operands = MemoryOperandsOf(inst);
    if (!store || operands.mask || operands.alignment ||
        flow_.BlockAt(store->point) != flow_.BlockAt(load_.point)) {
      return false;
    }
    AccessPath whole = store->path;
    if (!EndsWith(whole.pattern, part)) return false;
    whole.pattern.resize(whole.pattern.size() - part.size());
    whole.indices.resize(whole.pattern.size());
    AccessPath& to = plan_.destination;
    if (plan_.copy.empty()) to = whole;
    plan_.copy.push_back(inst);
    end_ = std::max(end_, store->point);
    for (size_t i = 0; to.pattern == whole.pattern && i < to.pattern.size();
         ++i) {
      if (to.pattern[i] == kAnyIndex &&
          analysis_.numbers.Of(to.indices[i]) !=
              analysis_.numbers.Of(whole.indices[i])) {
        return false;
      }
    }
    return to.root == whole.root && to.pattern == whole.pattern;
  }

  bool FindStart() {
    const Point first = web_.accesses[0]->point;
    const Block* copy = flow_.BlockAt(load_.point);
    // If the destination is read only after the copy, a path may skip the copy.
    const bool dead_before = IsDeadWithoutCopy();
    const Block* block = copy;
    while (block->begin > first) block = block->dominator;
    for (; block; block = block->dominator) {
      const bool suits = dead_before ? block->loop == copy->loop
                                     : block->region == copy->region;
      if (suits ||
          (block->loop == copy->loop && !Refuse(Check::kDestinationSkipped))) {
        break;
      }
      if (copy->loop && block <= copy->loop) return false;
    }
    if (block == nullptr) return false;
    start_ = std::min(first, block->last);
    if (start_ > block->begin && start_ == block->last && block->merge) {
      --start_;
    }
    plan_.start = flow_.At(start_);
    return std::all_of(web_.accesses.begin(), web_.accesses.end(),
                       [&](const Access* access) {
                         return flow_.Dominates(start_, access->point);
                       });
  }

  bool IsDeadWithoutCopy() {
    const AccessPath& to = plan_.destination;
    if (!to.pattern.empty() || !analysis_.IsCandidate(to.root)) return false;
    const AccessList& accesses = analysis_.accesses.Of(to.root);
    return std::all_of(accesses.begin(), accesses.end(),
                       [&](const Access* access) {
                         return flow_.Dominates(load_.point, access->point);
                       });
  }

  // Whether the temporary may be read before it is written. That is harmless if
  // it is undefined then, since the destination's contents refine undefined.
  bool IsLiveOnEntry() const {
    return web_.sees_entry &&
           (module_.Def(web_.variable)->NumInOperands() > 1 ||
            flow_.BlockAt(start_)->loop);
  }

  bool IsAccessedInWindow() const {
    const AccessPath& to = plan_.destination;
    const std::unordered_set<Instruction*> own(plan_.copy.begin(),
                                               plan_.copy.end());
    for (AliasClass watched : analysis_.accesses.Watches(to.root)) {
      const auto [first, last] =
          analysis_.accesses.Between(watched, start_, end_ + 1);
      if (std::any_of(first, last, [&](const Access* access) {
            return !own.count(access->use.user) &&
                   analysis_.aliasing.MayOverlap(to, access->path);
          })) {
        return true;
      }
    }
    return false;
  }

  bool SuitsLocal() {
    const AccessPath& to = plan_.destination;
    if (IsRelaxed(module_, to) && !IsRelaxed(module_, {web_.variable, {}})) {
      return false;
    }
    const bool legal_argument = CanBePassedFor(module_, to, web_.variable);
    bool fits_registers = true;
    bool in_hot_loop = false;
    for (const Access* access : web_.accesses) {
      fits_registers &=
          access->kind != Access::kArgument &&
          KnownPrefix(access->path.pattern) == access->path.pattern;
      in_hot_loop |= flow_.InLoopWithout(access->point, start_);
      if (access->kind == Access::kLoad || access->kind == Access::kStore) {
        continue;
      }
      if (access->kind != Access::kArgument) return false;
      const auto [first, last] =
          analysis_.accesses.Between(to.root, access->point, access->point + 1);
      if (legal_argument && first == last) continue;
      const Id callee = In(access->use.user, 0);
      plan_.needs_clones = true;
      if (!analysis_.facts.has_room_for_parameters() ||
          TypeAt(module_, module_.Pointee(to.root), to.pattern) != type_ ||
          (!HasOneCall(module_, callee) &&
           !CloneIsWorthIt(*analysis_.copy_facts.SummaryOf(callee),
                           kTemporaryCopyWeight * module_.type(type_).bytes))) {
        return false;
      }
    }
    return !(fits_registers && in_hot_loop &&
             KnownPrefix(to.pattern) != to.pattern);
  }

  // Other invocations can see a buffer, so each location must still be written
  // at most once, with its final value.
  bool SuitsBuffer() {
    const StorageClass storage = module_.StorageOf(plan_.destination.root);
    if (!module_.IsGlobalVariable(plan_.destination.root) ||
        (storage != StorageClass::StorageBuffer &&
         storage != StorageClass::Uniform &&
         storage != StorageClass::Workgroup) ||
        analysis_.accesses.MayStop(start_, end_)) {
      return false;
    }
    Coverage coverage(module_, type_);
    for (const Access* access : web_.accesses) {
      if (access == &load_) continue;
      if (access->kind != Access::kStore) return false;
      const Id stored = module_.Pointee(In(access->use.user, 0));
      const AccessPath& to = plan_.destination;
      const Id wanted =
          TypeAt(module_, TypeAt(module_, module_.Pointee(to.root), to.pattern),
                 access->path.pattern);
      if (ConversionCost(module_, stored, wanted) > kMaxLastingInstructions) {
        return false;
      }
      const std::optional<Sweep> sweep = analysis_.loops.SweepOf(*access);
      const bool once =
          sweep && coverage.Add(sweep->pattern) &&
          (sweep->outermost ? sweep->outermost->outer_loop
                            : flow_.BlockAt(access->point)->loop) ==
              flow_.BlockAt(start_)->loop;
      if (Refuses(Check::kWrittenTwice, !once)) return false;
    }
    return true;
  }

  // A front end computes the destination's indices just before the copy.
  bool HoistPointer() {
    OriginAnalysis& origins = analysis_.origins(OriginAnalysis::kNearest);
    const Origin* late = origins.MemoryAt(plan_.destination, start_);
    OriginList operands{late->operands[0]};
    for (size_t i = 1; i < late->operands.size(); ++i) {
      const Origin* index = origins.Hoist(late->operands[i], start_);
      const Availability available = FindAvailability(
          analysis_, origins, index, 0, start_, Availability::kValue);
      if (!available || !origins.IsValidAt(index, end_) ||
          ReadsWritableArray(*index) ||
          // The index may be in range only if no callee ends the invocation
          // first.
          (!index->constant && analysis_.accesses.MayStop(start_, end_))) {
        return false;
      }
      operands.push_back(available.origin);
    }
    plan_.pointer = origins.pool().WithOperands(*late, std::move(operands));
    return true;
  }

  // Another plan may move the writes to such an array.
  bool ReadsWritableArray(const Origin& origin) const {
    if (origin.is(Origin::kMemory)) {
      const Id root = origin.operands[0]->id;
      const RootInfo& info = analysis_.aliasing.Root(root);
      if (!info.read_only() &&
          (!info.owned || module_.type(module_.Pointee(root)).holds_array)) {
        return true;
      }
    }
    return std::any_of(
        origin.operands.begin(), origin.operands.end(),
        [&](const Origin* operand) { return ReadsWritableArray(*operand); });
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  const Web& web_;
  const Access& load_;
  Id type_;
  Point start_ = 0;
  Point end_ = 0;
  DestinationPlan plan_{};
};

}  // namespace

std::optional<DestinationPlan> PlanDestination(CopyAnalysis& analysis,
                                               const Web& web) {
  return DestinationPlanner(analysis, web).Run();
}

}  // namespace spvdirect
