// The rewrites that remove copies. Each plans on an analysis of the function as
// it stands, applies all that the plan allows, and returns whether that was
// anything. The analysis is then out of date.

#ifndef SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_
#define SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_

#include <unordered_map>

#include "passes/copies/forwarding_plan.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

bool DropDeadStores(Editor& editor, CopyAnalysis& analysis);
// With kCheap, only the stores that change nothing at all.
bool NarrowWriteBacks(Editor& editor, CopyAnalysis& analysis, Effort effort);
bool ForwardReads(Editor& editor, CopyAnalysis& analysis,
                  const ForwardingPlan& plan);
// With kCheap, only for whole `out` and `inout` arguments. Sets `needs_clones`
// if it leaves a pointer argument to be made legal.
bool BuildInDestination(Editor& editor, CopyAnalysis& analysis, Effort effort,
                        bool& needs_clones);
bool NarrowLoads(Editor& editor, CopyAnalysis& analysis);
bool ShrinkVariables(Editor& editor, CopyAnalysis& analysis, Effort effort);
bool RememberSources(Workspace& workspace, CopyAnalysis& analysis);
bool DropEmptyLoops(Editor& editor, CopyAnalysis& analysis);

// The clones that return indices, by their originals.
using IndexClones = std::unordered_map<Id, Id>;
bool ReadResultsFromSource(Workspace& workspace, CopyAnalysis& analysis,
                           IndexClones& clones);

// These two work on the whole module. The first may leave a pointer argument to
// be made legal.
bool ReturnResultsInPlace(Workspace& workspace);
bool ForwardGlobalCopies(Workspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_
