// The rewrites that remove copies. Each plans on an up-to-date analysis,
// applies the whole plan, and returns whether it changed anything. If so, the
// analysis is invalid.

#ifndef SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_
#define SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_

#include <unordered_map>
#include <vector>

#include "passes/copies/forwarding_plan.h"
#include "passes/utils/workspace.h"

namespace spvdirect {

// What the rewrites of one module share.
struct CopyWorkspace {
  CopyWorkspace(Workspace& workspace, CopyFacts& copy_facts)
      : common(workspace), editor(workspace.editor), facts(copy_facts) {}

  Workspace& common;
  Editor& editor;
  CopyFacts& facts;
  // A rewrite has left a pointer argument that needs a clone to be legal.
  bool has_illegal_arguments = false;
  // The clones that return indices, by their originals. The call graph that is
  // in use does not know them yet.
  std::unordered_map<Id, Id> index_clones;
};

// Rewrites of one function.
bool DropDeadStores(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Deletes a store of the value that is already in memory.
bool DropRedundantStores(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Also stores only the changed parts of a value that is written back.
bool NarrowWriteBacks(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Makes the changes to a copy in the source that it is written back to.
bool ChangeInPlace(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Passes the destination itself, in place of the temporary of an `out` or
// `inout`.
bool BuildArgumentsInPlace(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Builds any temporary in its destination.
bool BuildInDestination(CopyWorkspace& workspace, CopyAnalysis& analysis);
bool ForwardReads(Editor& editor, CopyAnalysis& analysis,
                  const ForwardingPlan& plan);
bool ReadResultsFromSource(CopyWorkspace& workspace, CopyAnalysis& analysis);
bool RememberSources(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Loads the members of a large struct in the branches that use them.
bool SinkMembers(CopyWorkspace& workspace, CopyAnalysis& analysis);
bool HoistBufferPointers(CopyWorkspace& workspace, CopyAnalysis& analysis);
bool NarrowLoads(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Keeps only the members of a struct that are read.
bool ShrinkStructs(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Also keeps only the elements of an array that are read.
bool ShrinkVariables(CopyWorkspace& workspace, CopyAnalysis& analysis);
// Keeps only the members that are read, of each element of an array.
bool SplitElements(CopyWorkspace& workspace, CopyAnalysis& analysis);
bool DropEmptyLoops(CopyWorkspace& workspace, CopyAnalysis& analysis);

// Quick tests for the rewrites of structs that hold no array.
bool MayHaveMembersToSink(const ModuleIndex& module, const Instruction& load);
bool MayWriteBackStruct(const ModuleIndex& module, const Instruction& store);

// Adds the calls whose clones should copy an argument in and out themselves.
void PlanInOutArguments(CopyAnalysis& analysis, std::vector<CallPlan>& calls);

// Rewrites of the whole module.
bool ForwardGlobalCopies(Workspace& workspace);
bool ReturnOutArguments(CopyWorkspace& workspace);
bool ReturnResultsInPlace(CopyWorkspace& workspace);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_REWRITES_H_
