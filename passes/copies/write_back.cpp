// A store puts only what differs from what is already there.
//
//   t = b[i]; f(t); b[i] = t;        =>   no store, if f does not write t
//   t = b[i]; t.n = x; b[i] = t;     =>   b[i].n = x;

#include "passes/analysis/statistics.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

constexpr size_t kMaxChangedParts = 16;

class WriteBackPlanner {
 public:
  // Memory is the same at `since` as at the store.
  WriteBackPlanner(OriginAnalysis& origins, const ModuleIndex& module,
                   const Access& store, Point since)
      : origins_(origins), module_(module), store_(store), since_(since) {}

  // The parts that change, if leaving out the others saves an array.
  std::optional<std::vector<Pattern>> Run(const Origin* value) {
    Pattern part;
    const Origin* place = origins_.MemoryAt(store_.path, since_);
    Compare(origins_.Simplify(value), place, part);
    const bool saves = changed_.empty() ||
                       (saved_bytes_ != 0 && 2 * saved_bytes_ >= array_bytes_);
    if (!saves || changed_.size() > kMaxChangedParts) return {};
    return changed_;
  }

 private:
  bool IsThere(const Origin* value, const Origin* place) {
    value = origins_.Expand(value);
    return value->is(Origin::kMemory) && place->is(Origin::kMemory) &&
           std::equal(value->operands.begin(), value->operands.end(),
                      place->operands.begin(), place->operands.end(),
                      [&](const Origin* a, const Origin* b) {
                        return origins_.Same(a, b);
                      }) &&
           origins_.Holds(value, since_);
  }

  void Compare(const Origin* value, const Origin* place, Pattern& part,
               bool in_array = false) {
    const Type& type = module_.type(place->type);
    const uint64_t bytes = in_array ? type.bytes : type.array_bytes();
    if (IsThere(value, place)) {
      saved_bytes_ += bytes;
      array_bytes_ += bytes;
      return;
    }
    const size_t changed_before = changed_.size();
    const uint64_t saved_before = saved_bytes_;
    if (value->is(Origin::kAggregate) && type.holds_array &&
        place->is(Origin::kMemory)) {
      for (size_t i = 0; i < value->operands.size() &&
                         changed_.size() <= 4 * kMaxChangedParts;
           ++i) {
        part.push_back(static_cast<int32_t>(i));
        Compare(value->operands[i],
                origins_.Project(place, origins_.pool().Literal(part.back())),
                part, in_array || type.is_array());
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

// A whole array, or one element of a copy that is made member by member.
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
          was_narrowed) &&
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
  // The farthest origin of a load from a local is what was stored there.
  const Instruction* value = analysis.module.Def(In(store.use.user, 1));
  const Access* load = analysis.accesses.Of(value);
  if (!changed && analysis.IsCandidate(store.path.root) &&
      (load ? load->path.root == store.path.root
            : value->opcode() == spv::Op::OpCompositeInsert)) {
    changed = plan(OriginAnalysis::kNearest);
  }
  // Each part would need an alignment of its own.
  if (changed && !changed->empty() &&
      MemoryOperandsOf(store.use.user).alignment) {
    return {};
  }
  return changed;
}

bool RewriteStores(CopyWorkspace& workspace, CopyAnalysis& analysis,
                   bool only_redundant) {
  Editor& editor = workspace.editor;
  std::vector<std::pair<const Access*, std::vector<Pattern>>> plans;
  // The first of the stores just before, which change nothing.
  const Access* first_idle = nullptr;
  for (const Access& access : analysis.accesses.all()) {
    if (!access.writes) continue;
    if (first_idle && analysis.flow.BlockAt(first_idle->point) !=
                          analysis.flow.BlockAt(access.point)) {
      first_idle = nullptr;
    }
    std::optional<std::vector<Pattern>> changed;
    if (access.kind == Access::kStore && MayWriteBack(analysis, access)) {
      changed = PlanWriteBack(analysis, access,
                              (first_idle ? *first_idle : access).point);
    }
    if (!changed || !changed->empty()) {
      first_idle = nullptr;
    } else if (!first_idle) {
      first_idle = &access;
    }
    if (changed && (changed->empty() || !only_redundant)) {
      plans.emplace_back(&access, std::move(*changed));
    }
  }
  for (const auto& [store, changed] : plans) {
    Fired(Rewrite::kDropIdleStore);
    Instruction* inst = store->use.user;
    Builder builder(editor, inst);
    for (const Pattern& part : changed) {
      AccessPath path = store->path;
      path.Append({{0, part}, std::vector<Id>(part.size())});
      const Id value = builder.Extract(In(inst, 1), part);
      builder.Store(builder.Pointer(path), value, MemoryOperandsOf(inst));
    }
    editor.Kill(inst);
  }
  return !plans.empty();
}

}  // namespace

bool DropRedundantStores(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return RewriteStores(workspace, analysis, /*only_redundant=*/true);
}

bool NarrowWriteBacks(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  return RewriteStores(workspace, analysis, /*only_redundant=*/false);
}

}  // namespace spvdirect
