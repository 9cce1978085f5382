#include "passes/copies/change_plan.h"

#include <algorithm>
#include <set>

#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"

namespace spvdirect {
namespace {

class ChangePlanner {
 public:
  ChangePlanner(CopyAnalysis& analysis, const Place& array,
                const RoundTrip& trip)
      : analysis_(analysis),
        module_(analysis.module),
        flow_(analysis.flow),
        trip_(trip),
        step_(array.pattern.size()),
        type_(TypeAt(module_, module_.Pointee(array.root), array.pattern)) {}

  std::optional<ChangePlan> Run() {
    const AccessList& changes = trip_.changes;
    if (changes.empty() || changes.size() > kMaxChanges) return {};
    const bool repeats =
        std::any_of(changes.begin(), changes.end(), [&](const Access* change) {
          return flow_.InLoopWithout(change->point, trip_.copied);
        });
    const Block* header = flow_.BlockAt(changes[0]->point)->loop;
    const Point start = repeats && header ? header->begin : changes[0]->point;
    for (const Access* read : trip_.reads) {
      if (read->point >= start) plan_.reads.push_back(read);
    }
    const auto is_plain = [&](const Access* access) {
      return IsPlain(*access);
    };
    if (!std::all_of(changes.begin(), changes.end(), is_plain) ||
        !std::all_of(plan_.reads.begin(), plan_.reads.end(), is_plain)) {
      return {};
    }
    if (!repeats) return CanDefer() ? std::optional(plan_) : std::nullopt;
    plan_.loop = header ? analysis_.loops.Of(header) : nullptr;
    if (!plan_.loop || Refuses(Check::kChangedTwice, !ChangesEachOnce()) ||
        Refuses(Check::kChangeReadBack, ReadsChange())) {
      return {};
    }
    return plan_;
  }

 private:
  // A load or store within one element, of what a select can choose.
  bool IsPlain(const Access& access) const {
    const AccessPath& path = access.path;
    return (access.kind == Access::kLoad || access.kind == Access::kStore) &&
           path.pattern.size() > step_ &&
           IsSelectable(module_, module_.Pointee(In(access.use.user, 0))) &&
           !MayBePastEnd(module_, module_.Pointee(path.root), path.pattern) &&
           std::all_of(path.indices.begin(), path.indices.end(), [&](Id index) {
             return module_.TypeOfValue(index).width <= 32;
           });
  }

  bool CanDefer() const {
    uint64_t bytes = 0;
    size_t selects = 0;
    for (const Access* change : trip_.changes) {
      bytes += module_.type(module_.Pointee(In(change->use.user, 0))).bytes;
      for (const AccessList* others : {&trip_.changes, &plan_.reads}) {
        for (const Access* other : *others) {
          const Pattern& a = change->path.pattern;
          const Pattern& b = other->path.pattern;
          if (!PatternsOverlap(a, b)) continue;
          selects += other->point > change->point;
          // The longer path selects a part of a value, which takes constants.
          const Pattern rest =
              Suffix(a.size() > b.size() ? a : b, std::min(a.size(), b.size()));
          if (KnownPrefix(rest) != rest) return false;
        }
      }
    }
    const Type& array = module_.type(type_);
    return selects <= kMaxChangeSelects &&
           (array.length == 0 || kMinWriteBackDivisor * bytes <= array.bytes);
  }

  bool IsOwnElement(const Access& access) const {
    return flow_.BlockAt(access.point) >= plan_.loop->body &&
           plan_.loop->header->Encloses(access.point) &&
           analysis_.numbers.Of(access.path.indices[step_]) ==
               analysis_.numbers.Of(trip_.changes[0]->path.indices[step_]);
  }

  bool ChangesEachOnce() const {
    const CountedLoop& loop = *plan_.loop;
    if (flow_.InLoopWithout(loop.preheader->last, trip_.copied) ||
        loop.header->begin < trip_.copied ||
        !analysis_.loops.SelectsAnotherElement(
            loop, trip_.changes[0]->path.indices[step_], type_)) {
      return false;
    }
    Coverage element(module_, module_.PartType(type_, 0));
    return std::all_of(
        trip_.changes.begin(), trip_.changes.end(), [&](const Access* change) {
          const Block* block = flow_.BlockAt(change->point);
          const Pattern inner = Suffix(change->path.pattern, step_ + 1);
          return block->loop == loop.header && loop.body->Dominates(block) &&
                 IsOwnElement(*change) && KnownPrefix(inner) == inner &&
                 element.Add(inner);
        });
  }

  bool ReadsChange() const {
    for (const Access* read : plan_.reads) {
      for (const Access* change : trip_.changes) {
        if (PatternsOverlap(read->path.pattern, change->path.pattern) &&
            (read->point > change->point || !IsOwnElement(*read))) {
          return true;
        }
      }
    }
    return false;
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  const RoundTrip& trip_;
  size_t step_;  // Of the index into the array.
  Id type_;
  ChangePlan plan_;
};

// Whether the function only hands the parameter to one callee that changes it.
bool IsPassedOn(CopyAnalysis& analysis, const AccessList& accesses) {
  const Access& last = *accesses.back();
  const ControlFlow& flow = analysis.flow;
  return last.kind == Access::kArgument &&
         flow.BlockAt(last.point)->region == flow.BlockAt(0)->region &&
         flow.BlockAt(last.point)->successors.empty() &&
         analysis.copy_facts.SummaryOf(In(last.use.user, 0))
             ->parameter_reads[last.use.operand - 1]
             .changes_in_place &&
         std::all_of(accesses.begin(), accesses.end(),
                     [&](const Access* access) {
                       return !access->writes || access->point == last.point;
                     });
}

}  // namespace

std::optional<ChangePlan> PlanChanges(CopyAnalysis& analysis,
                                      const Place& array,
                                      const RoundTrip& trip) {
  return ChangePlanner(analysis, array, trip).Run();
}

std::vector<Pattern> PartlyWrittenArrays(const ModuleIndex& module,
                                         const AccessList& accesses) {
  std::set<Pattern> arrays;
  for (const Access* access : accesses) {
    if (!access->writes) continue;
    Id type = module.Pointee(access->path.root);
    Pattern members;
    for (int32_t index : access->path.pattern) {
      if (module.type(type).is_array()) arrays.insert(members);
      if (!module.type(type).is_struct()) break;
      members.push_back(index);
      type = module.PartType(type, index);
    }
  }
  return {arrays.begin(), arrays.end()};
}

bool CanChangeArgumentInPlace(CopyAnalysis& analysis, Id parameter) {
  const ModuleIndex& module = analysis.module;
  const AccessList& accesses = analysis.accesses.Of(parameter);
  if (!analysis.accesses.IsLocal(parameter) || accesses.empty()) return false;
  if (IsPassedOn(analysis, accesses)) return true;
  for (const Access* access : accesses) {
    const Id pointer = In(access->use.user, access->use.operand);
    if (access->kind != Access::kArgument || access->writes) {
      if (module.type(module.Pointee(pointer)).holds_array) return false;
    }
  }
  const std::vector<Block>& blocks = analysis.flow.blocks();
  const auto returns = std::count_if(
      blocks.begin(), blocks.end(),
      [](const Block& block) { return block.terminator()->IsReturn(); });
  const std::vector<Pattern> arrays = PartlyWrittenArrays(module, accesses);
  if (arrays.size() > kMaxChangedParts) return false;
  for (const Pattern& array : arrays) {
    RoundTrip trip;
    for (const Access* access : accesses) {
      if (PatternsOverlap(access->path.pattern, array))
        (access->writes ? trip.changes : trip.reads).push_back(access);
    }
    const auto plan = PlanChanges(analysis, {parameter, array}, trip);
    if (!plan) return false;
    if (plan->loop &&
        (returns != 1 || plan->loop->preheader->region != blocks[0].region)) {
      return false;
    }
  }
  return returns <= static_cast<ptrdiff_t>(kMaxWriteBacks);
}

}  // namespace spvdirect
