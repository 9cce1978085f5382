//   v = load s; v.a; v.b[2]   =>   load s.a; load s.b[2]     at the same place

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/rewrites.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

struct Part {
  Instruction* value;
  Pattern path;
};

// The parts of `load` that have a use other than a further extract. Nullopt if
// the whole is one of them, or if together they are larger than the whole.
std::optional<std::vector<Part>> FindUsedParts(const ModuleIndex& module,
                                               Instruction* load) {
  std::vector<Part> parts;
  std::set<Pattern> distinct;
  uint64_t bytes = 0;
  for (std::vector<Part> work{{load, {}}}; !work.empty();) {
    Part part = std::move(work.back());
    work.pop_back();
    const Type& type = module.type(part.value->type_id());
    if (!type.holds_array ||
        !module.AllUses(part.value->result_id(), [&](const Use& use) {
          return TakesPart(use.user) && !MayExtractPastEnd(module, use.user);
        })) {
      if (part.path.empty()) return {};
      if (distinct.insert(part.path).second) bytes += type.array_bytes();
      parts.push_back(std::move(part));
      continue;
    }
    const std::vector<Use> uses = module.Uses(part.value->result_id());
    for (auto use = uses.rbegin(); use != uses.rend(); ++use) {
      work.push_back({use->user, Extended(part.path, use->user)});
    }
  }
  if (bytes > module.type(load->type_id()).bytes) return {};
  return parts;
}

}  // namespace

bool NarrowLoads(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = analysis.module;
  std::vector<std::pair<Instruction*, const Origin*>> narrowed;
  std::vector<Id> loads;
  for (const Access& access : analysis.accesses.all()) {
    Instruction* load = access.use.user;
    if (access.kind != Access::kLoad ||
        !module.type(load->type_id()).holds_array ||
        module.Pointee(access.path.root) == 0 ||
        analysis.accesses.IsVolatile(access) ||
        !analysis.flow.BlockAt(access.point)->reachable) {
      continue;
    }
    const auto parts = FindUsedParts(module, load);
    if (!parts) continue;
    OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
    Origin whole = *origins.pool().Memory(
        access.path, origins.MemoryAt(access.path, access.point, load)->read);
    whole.read.early = load;
    const Origin* memory = origins.pool().Make(std::move(whole));
    const size_t before = narrowed.size();
    bool possible = true;
    for (const Part& part : *parts) {
      const Origin* origin = memory;
      for (int32_t index : part.path) {
        origin = origins.Project(origin, origins.pool().Literal(index));
      }
      possible &= origin->complete;
      narrowed.emplace_back(part.value, origin);
    }
    if (possible) {
      loads.push_back(load->result_id());
    } else {
      narrowed.resize(before);
    }
  }
  Materializer materializer(editor, &analysis.flow);
  for (const auto& [value, origin] : narrowed) {
    editor.Replace(value->result_id(),
                   materializer.Value(origin, value->type_id(), value));
  }
  for (Id load : loads) {
    Fired(Rewrite::kNarrowLoad);
    // Unused extracts would keep the load alive, so mark them too.
    for (std::vector<Id> work{load}; !work.empty();) {
      const Id id = work.back();
      work.pop_back();
      editor.MarkMaybeDead(id);
      for (const Use& use : module.Uses(id)) {
        work.push_back(use.user->result_id());
      }
    }
  }
  return !loads.empty();
}

}  // namespace spvdirect
