// --direct and --direct-O. Each is one pass, so that its steps share one index
// of the module.

#include "passes/copies/memory_copies.h"
#include "passes/ir/layout_conversion.h"
#include "passes/ir/negative_indices.h"
#include "passes/pass_bodies.h"
#include "passes/remarks/remark_passes.h"
#include "passes/scalar/dead_globals.h"
#include "passes/utils/editing_pass.h"
#include "passes/utils/safety_limit.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

// A further round needs an array of pointers to have gone, and none is ever
// added.
constexpr int kDirectRoundLimit = 64;

bool MakePointersDirect(Workspace& workspace) {
  const bool changed = InlinePointerLets(workspace);
  return MakeVariableAccessDirect(workspace) || changed;
}

bool RemoveCopiesAndPointers(Workspace& workspace) {
  IRContext& context = *workspace.editor.context();
  bool changed = false;
  SafetyLimit limit(context, "rounds of --direct", kDirectRoundLimit);
  while (!workspace.failed() && limit.Allows() &&
         PropagateArrayCopies(workspace)) {
    changed = true;
    // An array that is gone may have held pointers.
    if (!HasVariablePointers(context) || !MakePointersDirect(workspace)) break;
  }
  return changed;
}

bool RunDirect(Workspace& workspace) {
  const bool changed = MakePointersDirect(workspace);
  return RemoveCopiesAndPointers(workspace) || changed;
}

bool RunDirectO(Workspace& workspace, FunctionOptimizer& optimizer,
                bool preserve_interface) {
  Editor& editor = workspace.editor;
  const auto each_function = [&](bool (FunctionOptimizer::*step)(Function&)) {
    return ForEachDefinedFunction(workspace, [&](Function& function) {
      return (optimizer.*step)(function);
    });
  };

  bool changed = DeleteDeadFunctions(editor);
  changed |= MakePointersDirect(workspace);
  if (workspace.failed()) return changed;
  changed |= SplitLocalMemoryCopies(editor);
  changed |= optimizer.Inline(/*optimize_callees=*/true);
  changed |= each_function(&FunctionOptimizer::Optimize);
  if (RemoveCopiesAndPointers(workspace) && !workspace.failed()) {
    LowerConversions(editor);
    each_function(&FunctionOptimizer::RemoveUnreachableCode);
    optimizer.Inline(/*optimize_callees=*/false);
    each_function(&FunctionOptimizer::Optimize);
    changed = true;
  }
  if (workspace.failed()) return changed;
  changed |= each_function(&FunctionOptimizer::Finish);
  changed |= LowerNegativeIndices(editor);
  return DeleteDeadGlobals(editor, preserve_interface) || changed;
}

}  // namespace

void RegisterDirectPasses(spvtools::Optimizer& optimizer,
                          const Options& options) {
  optimizer.RegisterPass(
      WithRemarks(std::make_unique<CallbackShaderPass>("direct", RunDirect,
                                                       options.assume_no_alias),
                  options));
}

void RegisterDirectPerformancePasses(spvtools::Optimizer& optimizer,
                                     const Options& options) {
  const auto run = [preserve = options.preserve_interface](
                       Workspace& workspace, FunctionOptimizer& functions) {
    return RunDirectO(workspace, functions, preserve);
  };
  optimizer.RegisterPass(
      WithRemarks(CreateScalarPass("direct-O", options, run), options));
}

}  // namespace spvdirect
