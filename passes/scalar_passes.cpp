// The passes that --direct-O is made of, one at a time.

#include <functional>
#include <memory>
#include <utility>

#include "passes/pass_bodies.h"
#include "passes/scalar/dead_globals.h"
#include "passes/scalar/function_optimizer.h"
#include "passes/utils/editing_pass.h"
#include "passes/utils/known_debug_version.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

using spvtools::Optimizer;

// A pass that applies `step` to each function.
template <typename Step>
Optimizer::PassToken CreateFunctionPass(const char* name,
                                        const Options& options, Step step) {
  return {CreateScalarPass(
      name, options,
      [step](Workspace& workspace, FunctionOptimizer& optimizer) {
        return ForEachDefinedFunction(workspace, [&](Function& function) {
          if (!step(optimizer, function)) return false;
          optimizer.LocalizeResources(function);
          return true;
        });
      })};
}

}  // namespace

bool ForEachDefinedFunction(Workspace& workspace,
                            const std::function<bool(Function&)>& step) {
  bool changed = false;
  for (Function* function : workspace.module().Functions())
    changed |= !function->IsDeclaration() && step(*function);
  return changed;
}

std::unique_ptr<spvtools::opt::Pass> CreateScalarPass(const char* name,
                                                      const Options& options,
                                                      ScalarPassBody body) {
  const auto transform = [body = std::move(body)](Workspace& workspace) {
    FunctionOptimizer optimizer(workspace);
    const bool changed =
        ForEachDefinedFunction(workspace, [&](Function& function) {
          return optimizer.RemoveUnreachableCode(function);
        });
    return body(workspace, optimizer) || changed;
  };
  return WithKnownDebugVersion(std::make_unique<CallbackShaderPass>(
      name, transform, options.assume_no_alias));
}

Optimizer::PassToken CreateDeadCodePass(const Options& options) {
  return {CreateScalarPass(
      "direct-dead-code", options,
      [options](Workspace& workspace, FunctionOptimizer& optimizer) {
        bool changed = DeleteDeadFunctions(workspace.editor);
        changed |= ForEachDefinedFunction(workspace, [&](Function& function) {
          return optimizer.DeleteDeadCode(function);
        });
        return DeleteDeadGlobals(workspace.editor,
                                 options.preserve_interface) ||
               changed;
      })};
}

Optimizer::PassToken CreateSimplifyPass(const Options& options) {
  return CreateFunctionPass("direct-simplify", options,
                            std::mem_fn(&FunctionOptimizer::Simplify));
}

Optimizer::PassToken CreatePromotePass(const Options& options) {
  return CreateFunctionPass("direct-promote", options,
                            std::mem_fn(&FunctionOptimizer::Promote));
}

Optimizer::PassToken CreateControlFlowPass(const Options& options) {
  return CreateFunctionPass(
      "direct-control-flow", options,
      [](FunctionOptimizer& optimizer, Function& function) {
        bool changed = optimizer.NestJumps(function);
        changed |= optimizer.LowerSwitches(function);
        return optimizer.TidyBlocks(function) || changed;
      });
}

Optimizer::PassToken CreateUnrollPass(const Options& options) {
  return CreateFunctionPass("direct-unroll", options,
                            std::mem_fn(&FunctionOptimizer::Unroll));
}

Optimizer::PassToken CreateInlinePass(const Options& options) {
  return {CreateScalarPass(
      "direct-inline", options,
      [](Workspace& workspace, FunctionOptimizer& optimizer) {
        if (!optimizer.Inline(/*optimize_callees=*/false)) return false;
        ForEachDefinedFunction(workspace, [&](Function& function) {
          return optimizer.LocalizeResources(function);
        });
        return true;
      })};
}

}  // namespace spvdirect
