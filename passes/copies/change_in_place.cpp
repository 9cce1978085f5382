// An array that is copied, changed and written back is changed in its source.
//
//   t = b; t[i] = x; y = t[j]; b = t;   =>   y = j == i ? x : b[j]; b[i] = x;
//   t = b; for (i...) t[i] += x; b = t; =>   for (i...) b[i] += x;
//
// In the first form no write moves: the changes wait for the write-back.

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/change_plan.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/part_stores.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

struct Plan {
  Pattern array;
  RoundTrip trip;
  ChangePlan changes;
};

// One plan may use a load that another replaces, so that is left to the end.
struct Leftovers {
  std::vector<std::pair<Id, Id>> replaced;
  std::vector<Instruction*> stores;
};

// The other members of a struct that `store` writes along with the source.
std::vector<Pattern> OtherParts(const ModuleIndex& module, const Access& store,
                                const Origin& source) {
  const Pattern pattern = PlaceOf(source).pattern;
  std::vector<Pattern> others;
  Pattern outer;
  Id type = module.Pointee(In(store.use.user, 0));
  for (size_t step = store.path.pattern.size(); step < pattern.size(); ++step) {
    outer.push_back(0);
    for (; outer.back() < static_cast<int32_t>(module.type(type).length) &&
           others.size() <= kMaxShrunkParts;
         ++outer.back()) {
      if (outer.back() != pattern[step]) others.push_back(outer);
    }
    outer.back() = pattern[step];
    type = module.PartType(type, pattern[step]);
  }
  return others;
}

class ChangeRewriter {
 public:
  ChangeRewriter(Editor& editor, CopyAnalysis& analysis, const Plan& plan,
                 Leftovers& leftovers)
      : editor_(editor),
        declarations_(editor.declarations()),
        module_(analysis.module),
        analysis_(analysis),
        origins_(analysis.origins(OriginAnalysis::kFarthest)),
        materializer_(editor, &analysis.flow),
        plan_(plan),
        leftovers_(leftovers),
        uint_(declarations_.Unsigned()) {}

  void Run() {
    Fired(plan_.changes.loop ? Rewrite::kChangeInLoop : Rewrite::kDeferChange);
    for (const Access* store : plan_.trip.changes) {
      leftovers_.stores.push_back(store->use.user);
      if (plan_.changes.loop) {
        StoreTo(editor_, materializer_, *InSource(Inside(*store)),
                In(store->use.user, 1), store->use.user);
      } else {
        deferred_.push_back({store});
      }
    }
    for (const Access* read : plan_.changes.reads) {
      Instruction* load = read->use.user;
      leftovers_.replaced.emplace_back(
          load->result_id(), Read(Inside(*read), load->type_id(), read->point));
    }
    for (const WriteBack& back : plan_.trip.write_backs) StoreChanges(back);
  }

 private:
  // A store to the copy, as values.
  struct Change {
    AccessPath path;  // From the array on.
    Id value = 0;
    Id was_made = 0;  // A bool; 0 if it always was.
  };

  struct Deferred {
    const Access* store;
    // Variables for the same, where the store does not dominate.
    std::optional<Change> saved;
  };

  AccessPath Inside(const Access& access) const {
    AccessPath path;
    path.Append(access.path, plan_.array.size());
    return path;
  }

  const Origin* InSource(const AccessPath& path) {
    const Origin* part = plan_.trip.source;
    OriginPool& pool = origins_.pool();
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      part = origins_.Project(part, path.pattern[i] == kAnyIndex
                                        ? RunTimeIndex(path.indices[i])
                                        : pool.Literal(path.pattern[i]));
    }
    return part;
  }

  // A constant that is out of range must not look like a constant part.
  const Origin* RunTimeIndex(Id index) {
    return module_.Integer(index) ? origins_.pool().Literal(0)
                                  : origins_.pool().Value(index);
  }

  // Until the store, the indices and the flag are zero. The value is then not
  // used, and may have no null constant.
  Id Save(Id value, Instruction* store) {
    const Id type = module_.TypeOf(value);
    const Id variable = editor_.AddLocal(analysis_.function, type);
    Builder(editor_, analysis_.flow.At(plan_.trip.copied))
        .Store(variable,
               module_.type(type).depth == 0 && !module_.type(type).is_pointer()
                   ? declarations_.Null(type)
                   : declarations_.Undefined(type));
    Builder(editor_, store).Store(variable, value);
    return variable;
  }

  // Calls `map` with each of the values of `change`.
  template <typename Map>
  static Change Mapped(Change change, Map map) {
    for (size_t i = 0; i < change.path.pattern.size(); ++i) {
      Id& index = change.path.indices[i];
      if (change.path.pattern[i] == kAnyIndex) index = map(index);
    }
    change.value = map(change.value);
    change.was_made = map(change.was_made);
    return change;
  }

  Change ChangeAt(Deferred& deferred, Point at) {
    Instruction* store = deferred.store->use.user;
    const AccessPath path = Inside(*deferred.store);
    if (analysis_.flow.Dominates(deferred.store->point, at))
      return {path, In(store, 1)};
    if (!deferred.saved) {
      deferred.saved = Mapped({path, In(store, 1), declarations_.Boolean(true)},
                              [&](Id value) { return Save(value, store); });
    }
    Builder builder(editor_, analysis_.flow.At(at));
    return Mapped(*deferred.saved, [&](Id variable) {
      const Id value = builder.Load(variable);
      editor_.MarkMaybeDead(value);
      return value;
    });
  }

  // Whether `change` was made to the element that `path` names; 0 for true.
  Id Hits(Builder& builder, const Change& change, const AccessPath& path) {
    const Id bool_type = declarations_.Bool();
    Id hits = change.was_made;
    const size_t shared =
        std::min(path.pattern.size(), change.path.pattern.size());
    for (size_t i = 0; i < shared; ++i) {
      const Id a = path.indices[i];
      const Id b = change.path.indices[i];
      if (a == b || (path.pattern[i] != kAnyIndex &&
                     change.path.pattern[i] != kAnyIndex)) {
        continue;
      }
      const Id left = builder.Convert(a, uint_);
      const Id equal =
          builder.Emit(Op::OpIEqual, bool_type,
                       IdOperands({left, builder.Convert(b, uint_)}));
      hits = hits ? builder.Emit(Op::OpLogicalAnd, bool_type,
                                 IdOperands({hits, equal}))
                  : equal;
    }
    return hits;
  }

  // `value`, which is the part at `path`, as it is after `change`.
  Id Overlay(Builder& builder, Id value, const AccessPath& path,
             const Change& change) {
    const size_t shared =
        std::min(path.pattern.size(), change.path.pattern.size());
    const Pattern inside = Suffix(change.path.pattern, shared);
    Id part = builder.Extract(change.value, Suffix(path.pattern, shared));
    if (const Id hits = Hits(builder, change, path))
      part = builder.Select(hits, part, builder.Extract(value, inside));
    editor_.MarkMaybeDead(value);
    if (inside.empty()) return part;
    Operands operands = IdOperands({part, value});
    for (int32_t index : inside) operands.push_back(LiteralOperand(index));
    return builder.Emit(Op::OpCompositeInsert, module_.TypeOf(value), operands);
  }

  // What the copy holds at `path`. A load that a change hides is left dead.
  Id Read(const AccessPath& path, Id type, Point at) {
    Instruction* before = analysis_.flow.At(at);
    Id value = materializer_.Value(InSource(path), type, before);
    Builder builder(editor_, before);
    for (Deferred& deferred : deferred_) {
      if (deferred.store->point < at &&
          PatternsOverlap(Inside(*deferred.store).pattern, path.pattern)) {
        value = Overlay(builder, value, path, ChangeAt(deferred, at));
      }
    }
    return value;
  }

  // A stray index into the copy must not write outside the source.
  AccessPath InBounds(AccessPath path, const Access& store,
                      Instruction* before) {
    const AccessPath original = Inside(store);
    Id type = plan_.trip.source->type;
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      if (path.pattern[i] == kAnyIndex) {
        Id& index = path.indices[i];
        const Origin* stray = origins_.pool().Value(index);
        if (!origins_.IsInBounds(origins_.Of(original.indices[i]), type))
          index = materializer_.Value(origins_.Clamp(stray, type), 0, before);
      }
      type = module_.PartType(type, path.pattern[i]);
    }
    return path;
  }

  // Each changed place gets its last value. A change that was not made has the
  // index 0, and so stores what belongs there.
  void StoreChanges(const WriteBack& back) {
    for (const Access* store : back.stores) {
      StoreParts(editor_, analysis_, *store,
                 OtherParts(module_, *store, *plan_.trip.source));
      leftovers_.stores.push_back(store->use.user);
    }
    Instruction* before = analysis_.flow.At(back.begin);
    std::vector<std::pair<const Origin*, Id>> stores;
    for (Deferred& deferred : deferred_) {
      if (deferred.store->point > back.begin) break;
      const Change change = ChangeAt(deferred, back.begin);
      const AccessPath path = InBounds(change.path, *deferred.store, before);
      stores.emplace_back(InSource(path),
                          Read(path, module_.TypeOf(change.value), back.begin));
    }
    for (const auto& [place, value] : stores)
      StoreTo(editor_, materializer_, *place, value, before);
  }

  Editor& editor_;
  Declarations& declarations_;
  const ModuleIndex& module_;
  CopyAnalysis& analysis_;
  OriginAnalysis& origins_;
  Materializer materializer_;
  const Plan& plan_;
  Leftovers& leftovers_;
  Id uint_;
  std::vector<Deferred> deferred_;
};

std::optional<Plan> PlanArray(CopyAnalysis& analysis, const Web& web,
                              const Pattern& array) {
  std::optional<RoundTrip> trip = FindRoundTrip(analysis, web, array);
  if (!trip) return {};
  std::optional<ChangePlan> changes =
      PlanChanges(analysis, {web.variable, array}, *trip);
  if (!changes ||
      (changes->loop &&
       !CanWriteBackEarly(analysis, *trip, changes->loop->preheader->last))) {
    return {};
  }
  for (const WriteBack& back : trip->write_backs) {
    const Access& store = *back.stores[0];
    if (MayBePastEnd(analysis.module, analysis.module.Pointee(store.path.root),
                     PlaceOf(*trip->source).pattern) ||
        OtherParts(analysis.module, store, *trip->source).size() >
            kMaxShrunkParts) {
      return {};
    }
  }
  return Plan{array, std::move(*trip), std::move(*changes)};
}

// A plan with a loop moves stores earlier, and has not seen the reads of the
// source that other plans add. So it waits for the plans that defer, and for
// those with a loop whose code overlaps its own.
void KeepIndependentPlans(std::vector<Plan>& plans) {
  const auto loops = std::stable_partition(
      plans.begin(), plans.end(),
      [](const Plan& plan) { return plan.changes.loop == nullptr; });
  if (loops != plans.begin()) {
    plans.erase(loops, plans.end());
    return;
  }
  std::stable_sort(plans.begin(), plans.end(),
                   [](const Plan& a, const Plan& b) {
                     return a.changes.loop->header < b.changes.loop->header;
                   });
  std::vector<Plan> kept;
  Point end = 0;
  for (Plan& plan : plans) {
    if (plan.changes.loop->header->begin < end) continue;
    end = plan.trip.write_backs[0].end;
    if (!plan.changes.reads.empty())
      end = std::max(end, plan.changes.reads.back()->point + 1);
    kept.push_back(std::move(plan));
  }
  plans = std::move(kept);
}

}  // namespace

bool ChangeInPlace(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  std::vector<Plan> plans;
  // Two arrays may go back in one store. The second waits for the next step.
  std::unordered_set<const Access*> taken;
  for (Id variable : analysis.candidates()) {
    for (const Web& web : analysis.LivenessOf(variable).webs()) {
      const std::vector<Pattern> arrays =
          PartlyWrittenArrays(analysis.module, web.accesses);
      if (arrays.size() > kMaxChangedParts) continue;
      for (const Pattern& array : arrays) {
        std::optional<Plan> plan = PlanArray(analysis, web, array);
        if (!plan) continue;
        bool is_free = true;
        for (const WriteBack& back : plan->trip.write_backs)
          is_free &= taken.insert(back.stores[0]).second;
        if (is_free) plans.push_back(std::move(*plan));
      }
    }
  }
  KeepIndependentPlans(plans);
  Editor& editor = workspace.editor;
  Leftovers leftovers;
  for (const Plan& plan : plans)
    ChangeRewriter(editor, analysis, plan, leftovers).Run();
  for (const auto& [load, value] : leftovers.replaced)
    editor.Replace(load, editor.Current(value));
  for (Instruction* store : leftovers.stores) editor.Kill(store);
  return !plans.empty();
}

}  // namespace spvdirect
