// Checks the invariants that the analyses rely on between two steps of a pass:
// the index matches the code, and the code is a control-flow graph in SSA form.
// Types are left to the validator: between steps a pass may hold instructions,
// such as OpCopyLogical before SPIR-V 1.4, that it lowers only at its end.

#ifndef SPIRV_DIRECT_PASSES_IR_VERIFIER_H_
#define SPIRV_DIRECT_PASSES_IR_VERIFIER_H_

#include <optional>
#include <string>

#include "passes/ir/module_index.h"

namespace spvdirect {

// Describes the first broken invariant, if there is one.
std::optional<std::string> FindBrokenInvariant(const ModuleIndex& module,
                                               Function& function);

// In a build with assertions these abort on one, and name the step before.
void VerifyIfDebugging(const ModuleIndex& module, Function& function,
                       const char* step);
void VerifyIfDebugging(const ModuleIndex& module, const char* step);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_VERIFIER_H_
