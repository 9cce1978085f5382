// Narrows a store to the parts that differ from what is already in memory.
//
//   t = b[i]; f(t); b[i] = t;        =>   no store, if f does not write t
//   t = b[i]; t.n = x; b[i] = t;     =>   b[i].n = x;

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/part_stores.h"
#include "passes/copies/rewrites.h"

namespace spvdirect {
namespace {

// Work limit: the comparison stops at this many changed parts. It is more than
// may be stored, since the parts of a wholly changed member merge into one.
constexpr size_t kMaxComparedParts = 4 * kMaxChangedParts;

class WriteBackPlanner {
 public:
  // Memory is the same at `since` as at the store.
  WriteBackPlanner(OriginAnalysis& origins, const ModuleIndex& module,
                   const Access& store, Point since)
      : origins_(origins), module_(module), store_(store), since_(since) {
    assert(store.kind == Access::kStore && since <= store.point);
  }

  // The parts that change; nullopt if storing only those saves too little.
  std::optional<std::vector<Pattern>> Run(const Origin* value) {
    Pattern part;
    const Origin* place = origins_.MemoryAt(store_.path, since_);
    // In a large struct that has no array, every member counts.
    const bool is_plain = IsLargeStruct(module_, place->type);
    Compare(origins_.Simplify(is_plain ? origins_.Expand(value) : value), place,
            part, is_plain);
    const bool saves = changed_.empty() ||
                       (saved_bytes_ != 0 &&
                        kMinWriteBackDivisor * saved_bytes_ >= array_bytes_);
    if (!saves || changed_.size() > kMaxChangedParts) return {};
    return changed_;
  }

 private:
  bool IsInMemory(const Origin* value, const Origin* place) {
    value = origins_.Expand(value);
    return value->is(Origin::kMemory) && place->is(Origin::kMemory) &&
           std::equal(value->operands.begin(), value->operands.end(),
                      place->operands.begin(), place->operands.end(),
                      [&](const Origin* a, const Origin* b) {
                        return origins_.Same(a, b);
                      }) &&
           origins_.IsValidAt(value, since_);
  }

  void Compare(const Origin* value, const Origin* place, Pattern& part,
               bool counts) {
    const Type& type = module_.type(place->type);
    const uint64_t bytes = counts ? type.bytes : type.array_bytes();
    if (IsInMemory(value, place)) {
      saved_bytes_ += bytes;
      array_bytes_ += bytes;
      return;
    }
    const size_t changed_before = changed_.size();
    const uint64_t saved_before = saved_bytes_;
    if (value->is(Origin::kAggregate) &&
        (type.holds_array || IsLargeStruct(module_, place->type)) &&
        place->is(Origin::kMemory)) {
      for (size_t i = 0;
           i < value->operands.size() && changed_.size() <= kMaxComparedParts;
           ++i) {
        part.push_back(static_cast<int32_t>(i));
        Compare(value->operands[i],
                origins_.Project(place, origins_.pool().Literal(part.back())),
                part, counts || type.is_array());
        part.pop_back();
      }
      if (saved_bytes_ != saved_before) return;
      changed_.resize(changed_before);
    } else {
      array_bytes_ += bytes;
    }
    changed_.push_back(part);
  }

  OriginAnalysis& origins_;
  const ModuleIndex& module_;
  const Access& store_;
  Point since_;
  std::vector<Pattern> changed_;
  uint64_t saved_bytes_ = 0;
  uint64_t array_bytes_ = 0;
};

// A quick filter: the store is of a whole array, or is one element of a copy
// that is made member by member.
bool MayWriteBack(CopyAnalysis& analysis, const Access& store) {
  const ModuleIndex& module = analysis.module;
  const Instruction* value = module.Def(In(store.use.user, 1));
  const Access* load = analysis.accesses.Of(value);
  const bool is_part = value->opcode() == spv::Op::OpCompositeExtract &&
                       module.TypeOfValue(In(value, 0)).holds_array;
  const bool was_narrowed =
      load && load->path.root == store.path.root &&
      module.type(module.Pointee(store.path.root)).holds_array;
  return (module.type(value->type_id()).holds_array || is_part ||
          was_narrowed || MayWriteBackStruct(module, *store.use.user)) &&
         !module.IsConstant(value->result_id()) &&
         analysis.flow.BlockAt(store.point)->reachable &&
         module.Pointee(store.path.root) != 0 &&
         !analysis.accesses.IsVolatile(store);
}

std::optional<std::vector<Pattern>> PlanWriteBack(CopyAnalysis& analysis,
                                                  const Access& store,
                                                  Point since) {
  const auto plan = [&](OriginAnalysis::Reach reach) {
    OriginAnalysis& origins = analysis.origins(reach);
    return WriteBackPlanner(origins, analysis.module, store, since)
        .Run(origins.Of(In(store.use.user, 1)));
  };
  auto changed = plan(OriginAnalysis::kFarthest);
  // kFarthest looks through a load from a local, and so misses that the value
  // came from the local that it is stored to.
  const Instruction* value = analysis.module.Def(In(store.use.user, 1));
  const Access* load = analysis.accesses.Of(value);
  if (!changed && analysis.IsCandidate(store.path.root) &&
      (load ? load->path.root == store.path.root
            : value->opcode() == spv::Op::OpCompositeInsert)) {
    changed = plan(OriginAnalysis::kNearest);
  }
  return changed;
}

bool RewriteStores(CopyWorkspace& workspace, CopyAnalysis& analysis,
                   bool only_redundant) {
  Editor& editor = workspace.editor;
  std::vector<std::pair<const Access*, std::vector<Pattern>>> plans;
  // The start of the current run of redundant stores in this block. They change
  // nothing, so memory is compared as it was before them.
  const Access* first_redundant = nullptr;
  for (const Access& access : analysis.accesses.all()) {
    if (!access.writes) continue;
    if (first_redundant && analysis.flow.BlockAt(first_redundant->point) !=
                               analysis.flow.BlockAt(access.point)) {
      first_redundant = nullptr;
    }
    std::optional<std::vector<Pattern>> changed;
    if (access.kind == Access::kStore && MayWriteBack(analysis, access)) {
      changed =
          PlanWriteBack(analysis, access,
                        (first_redundant ? *first_redundant : access).point);
    }
    if (!changed || !changed->empty()) {
      first_redundant = nullptr;
    } else if (!first_redundant) {
      first_redundant = &access;
    }
    if (changed && (changed->empty() || !only_redundant)) {
      plans.emplace_back(&access, std::move(*changed));
    }
  }
  for (const auto& [store, changed] : plans) {
    Fired(Rewrite::kDropIdleStore);
    StoreParts(editor, analysis, *store, changed);
    editor.Kill(store->use.user);
  }
  return !plans.empty();
}

}  // namespace

bool MayWriteBackStruct(const ModuleIndex& module, const Instruction& store) {
  if (module.PointsToOwnMemory(In(&store, 0))) return false;
  const Id value = In(&store, 1);
  return IsLargeStruct(module, module.TypeOf(value)) ||
         IsLargeStruct(module, TraceValue(module, value).whole->type_id());
}

bool DropRedundantStores(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return RewriteStores(workspace, analysis, /*only_redundant=*/true);
}

bool NarrowWriteBacks(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return RewriteStores(workspace, analysis, /*only_redundant=*/false);
}

}  // namespace spvdirect
