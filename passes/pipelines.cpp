// --direct, --direct-O and --direct-Os. Each is one pass, so that its steps
// share one index of the module.

#include <utility>

#include "passes/copies/memory_copies.h"
#include "passes/ir/layout_conversion.h"
#include "passes/ir/negative_indices.h"
#include "passes/pass_bodies.h"
#include "passes/pointers/pointers.h"
#include "passes/remarks/remark_passes.h"
#include "passes/resources/image_offsets.h"
#include "passes/resources/interlock.h"
#include "passes/resources/interpolants.h"
#include "passes/resources/legalize.h"
#include "passes/scalar/dead_globals.h"
#include "passes/size/duplicates.h"
#include "passes/size/illegal_resources.h"
#include "passes/size/size_optimizer.h"
#include "passes/tables/expand_indices.h"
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
  Editor& editor = workspace.editor;
  bool changed = PlaceInterlocks(editor);
  changed |= InlinePointerLets(workspace);
  changed |= LegalizeVariableAccess(workspace);
  if (workspace.failed()) return changed;
  changed |= TraceInterpolants(workspace);
  changed |= LegalizeImageOffsets(editor);
  changed |= RemoveCopiesAndPointers(workspace);
  CheckInterpolants(editor);
  if (!workspace.failed()) CheckImageOffsets(editor);
  return changed;
}

// Runs the steps of --direct-O or of --direct-Os.
class ScalarPipeline {
 public:
  ScalarPipeline(Workspace& workspace, FunctionOptimizer& optimizer,
                 bool preserve_interface)
      : workspace_(workspace),
        editor_(workspace.editor),
        optimizer_(optimizer),
        preserve_interface_(preserve_interface) {}

  bool RunForSpeed() {
    if (!Legalize()) return changed_;
    InlineAndOptimize();
    if (!workspace_.failed()) TurnIndicesIntoSelects();
    return Finish();
  }

  bool RunForSize() {
    changed_ |= MergeDeclarations(editor_);
    if (!Legalize()) return changed_;
    SizeOptimizer size(workspace_, optimizer_);
    changed_ |= size.Run();
    if (!has_resources_to_legalize_ && RemoveCopies()) size.Run();
    if (workspace_.failed()) return changed_;
    EachFunction(&FunctionOptimizer::LocalizeResources);
    // A choice of texture may fold only once all is inlined and unrolled.
    if (HasIllegalResources(workspace_.module()) ||
        HasUnfoldedOffsets(workspace_.module())) {
      InlineAndOptimize();
    } else if (has_resources_to_legalize_) {
      const bool legalized = LegalizeRemainingResources();
      if (RemoveCopies() || legalized) size.Run();
    }
    return Finish();
  }

 private:
  void EachFunction(bool (FunctionOptimizer::*step)(Function&)) {
    changed_ |= ForEachDefinedFunction(workspace_, [&](Function& function) {
      return (optimizer_.*step)(function);
    });
  }

  // Returns false if that fails.
  bool Legalize() {
    changed_ |= DeleteDeadFunctions(editor_);
    changed_ |= PlaceInterlocks(editor_);
    changed_ |= InlinePointerLets(workspace_);
    // Inlining and unrolling may leave only one resource to choose, so the
    // branches wait for them.
    if (StoresOrChoosesResources(workspace_.module())) {
      SpecializePointerArguments(workspace_, Arguments::kAll);
      PromoteResourceVariables(workspace_);
      changed_ = has_resources_to_legalize_ = true;
    } else {
      changed_ |= LegalizeVariableAccess(workspace_);
    }
    if (workspace_.failed()) return false;
    changed_ |= TraceInterpolants(workspace_);
    changed_ |= SplitLocalMemoryCopies(editor_);
    return true;
  }

  // Returns whether that has left work for the scalar passes.
  bool LegalizeRemainingResources() {
    if (!std::exchange(has_resources_to_legalize_, false)) return false;
    bool changed = InlinePointerLets(workspace_);
    changed |= LegalizeVariableAccess(workspace_);
    if (!changed || workspace_.failed()) return false;
    LowerConversions(editor_);
    optimizer_.ForgetGlobalUses();
    return true;
  }

  // Returns whether that has left work for the scalar passes.
  bool RemoveCopies() {
    if (!RemoveCopiesAndPointers(workspace_) || workspace_.failed())
      return false;
    LowerConversions(editor_);
    EachFunction(&FunctionOptimizer::RemoveUnreachableCode);
    return changed_ = true;
  }

  void InlineAndOptimize() {
    changed_ |= optimizer_.Inline(/*optimize_callees=*/true,
                                  has_resources_to_legalize_);
    EachFunction(&FunctionOptimizer::Optimize);
    if (LegalizeRemainingResources())
      EachFunction(&FunctionOptimizer::Optimize);
    if (!RemoveCopies()) return;
    optimizer_.Inline(/*optimize_callees=*/false);
    EachFunction(&FunctionOptimizer::Optimize);
  }

  // The arrays are not promoted afterwards: a phi for each element can make a
  // driver spill.
  void TurnIndicesIntoSelects() {
    changed_ |= ForEachDefinedFunction(workspace_, [&](Function& function) {
      if (!ExpandIndices(workspace_, function)) return false;
      optimizer_.Simplify(function);
      optimizer_.DeleteDeadCode(function);
      return true;
    });
  }

  // Returns whether the pipeline has changed the module.
  bool Finish() {
    if (workspace_.failed()) return changed_;
    changed_ |= TraceInterpolants(workspace_);
    EachFunction(&FunctionOptimizer::Finish);
    CheckInterpolants(editor_);
    changed_ |= LegalizeImageOffsets(editor_);
    CheckImageOffsets(editor_);
    changed_ |= LowerNegativeIndices(editor_);
    return DeleteDeadGlobals(editor_, preserve_interface_) || changed_;
  }

  Workspace& workspace_;
  Editor& editor_;
  FunctionOptimizer& optimizer_;
  const bool preserve_interface_;
  bool changed_ = false;
  bool has_resources_to_legalize_ = false;
};

void RegisterScalarPipeline(spvtools::Optimizer& optimizer,
                            const Options& options, const char* name,
                            bool (ScalarPipeline::*run)()) {
  const auto body = [run, preserve = options.preserve_interface](
                        Workspace& workspace, FunctionOptimizer& functions) {
    return (ScalarPipeline(workspace, functions, preserve).*run)();
  };
  optimizer.RegisterPass(
      WithRemarks(CreateScalarPass(name, options, body), options));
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
  RegisterScalarPipeline(optimizer, options, "direct-O",
                         &ScalarPipeline::RunForSpeed);
}

void RegisterDirectSizePasses(spvtools::Optimizer& optimizer,
                              const Options& options) {
  RegisterScalarPipeline(optimizer, options, "direct-Os",
                         &ScalarPipeline::RunForSize);
}

}  // namespace spvdirect
