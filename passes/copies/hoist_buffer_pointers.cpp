// A front end selects a buffer of a descriptor heap again for each access. A
// loop that fills a copy gets one pointer for all its iterations, which can
// then be the root of the copy's origin.
//
//   for (i...) t[i] = heap[h].a[i];  =>  p = &heap[h]; for (i...) t[i] =
//   p->a[i];

#include <map>
#include <utility>

#include "passes/copies/rewrites.h"
#include "passes/origins/availability.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

bool WritesCandidate(CopyAnalysis& analysis, const Block* header) {
  for (Point at = header->begin; at < header->merge->begin; ++at) {
    const Access* access = analysis.accesses.At(at);
    if (access && access->writes && analysis.IsCandidate(access->path.root))
      return true;
  }
  return false;
}

// Every invocation that enters the loop must select the buffer: otherwise its
// index may be out of range, or not uniform.
const CountedLoop* LoopThatAlwaysRuns(CopyAnalysis& analysis, Point at) {
  const Block* block = analysis.flow.BlockAt(at);
  const CountedLoop* loop =
      block->loop ? analysis.loops.Of(block->loop) : nullptr;
  return loop && loop->trips != 0 && loop->single_exit &&
                 block->Dominates(loop->header->latch) &&
                 loop->preheader->successors.size() == 1 &&
                 !analysis.accesses.MayStop(loop->header->begin, at)
             ? loop
             : nullptr;
}

}  // namespace

bool HoistBufferPointers(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  const ModuleIndex& module = analysis.module;
  std::map<Id, std::pair<const Origin*, Point>> hoisted;
  std::map<const Block*, bool> fills_copy;
  for (const Access& access : analysis.accesses.all()) {
    const Id root = access.path.root;
    if (access.kind != Access::kLoad || !IsSelectedBuffer(module, root) ||
        module.IsUntypedPointer(root) || hoisted.count(root)) {
      continue;
    }
    const CountedLoop* loop =
        LoopThatAlwaysRuns(analysis, analysis.PointOf(root));
    if (!loop) continue;
    const auto [fills, added] = fills_copy.try_emplace(loop->header);
    if (added) fills->second = WritesCandidate(analysis, loop->header);
    if (!fills->second) continue;
    OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
    const Point before = loop->preheader->last;
    const Origin* pointer =
        origins.Hoist(origins.pool().SelectedBuffer(root), before);
    if (origins.IsValidAt(pointer, loop->header->latch->last) &&
        FindAvailability(analysis, origins, pointer, 0, before,
                         Availability::kValue)) {
      hoisted[root] = {pointer, before};
    }
  }
  Materializer materializer(workspace.editor, &analysis.flow);
  for (const auto& [root, plan] : hoisted) {
    workspace.editor.Replace(
        root, materializer.Value(plan.first, 0, analysis.flow.At(plan.second)));
  }
  return !hoisted.empty();
}

}  // namespace spvdirect
