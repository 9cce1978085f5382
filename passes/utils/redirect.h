// Redirects a memory access to another place of the same logical type.

#ifndef SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_
#define SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_

#include "passes/ir/access_path.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Replaces the pointer of `use` with one access chain for `path`, and converts
// the loaded or stored value if the layout differs. If the user is a call, the
// new argument may be illegal until SpecializePointerArguments runs.
void Redirect(Editor& editor, const Use& use, const AccessPath& path);

// Gives each use of a pointer in `function` one chain from its root, with the
// storage class and layout of that root. Returns whether any needed it.
bool FlattenPointers(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_
