// Points an access at another place, of the same logical type.

#ifndef SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_
#define SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_

#include "passes/ir/access_path.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Gives `use` one access chain for `path`, and converts what it loads or stores
// if the layout differs. A call may be left with an argument to be made legal.
void Redirect(Editor& editor, const Use& use, const AccessPath& path);

// Gives each use of a pointer in `function` one chain from its root, with the
// storage class and layout of that root. Returns whether any needed it.
bool FlattenPointers(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_REDIRECT_H_
