// What each of the three passes does. --direct runs them on one workspace.

#ifndef SPIRV_DIRECT_PASSES_PASS_BODIES_H_
#define SPIRV_DIRECT_PASSES_PASS_BODIES_H_

#include <functional>
#include <memory>

#include "passes/scalar/function_optimizer.h"
#include "passes/utils/workspace.h"
#include "source/opt/pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {

// Each returns whether it changed the module.
bool InlinePointerLets(Workspace& workspace);
bool MakeVariableAccessDirect(Workspace& workspace);
// The same, and legalizes the resources that are stored, returned or chosen.
bool LegalizeVariableAccess(Workspace& workspace);
bool PropagateArrayCopies(Workspace& workspace);

// Returns whether `step` changed any function that has a body.
bool ForEachDefinedFunction(Workspace& workspace,
                            const std::function<bool(Function&)>& step);

// A pass that removes unreachable code, and then runs `body`.
using ScalarPassBody = std::function<bool(Workspace&, FunctionOptimizer&)>;
std::unique_ptr<spvtools::opt::Pass> CreateScalarPass(const char* name,
                                                      const Options& options,
                                                      ScalarPassBody body);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_PASS_BODIES_H_
