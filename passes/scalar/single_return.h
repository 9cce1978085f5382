// Gives a function one return, outside all of its constructs, so that it can be
// inlined. early_exits.h shows how.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_
#define SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Returns false, and changes nothing, if that would take a phi of a resource,
// unless `may_store_resources`. The function has no unreachable code.
bool MakeSingleReturn(Editor& editor, Function& function,
                      bool may_store_resources);

// The same for a function that stays, where it is only worth doing with nested
// ifs. Returns whether it changed anything.
bool NestReturns(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_SINGLE_RETURN_H_
