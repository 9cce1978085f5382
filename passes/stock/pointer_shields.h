// A shield is an access chain with no index. It keeps the stock memory passes
// from looking at a pointer that they would get wrong.

#ifndef SPIRV_DIRECT_PASSES_STOCK_POINTER_SHIELDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_POINTER_SHIELDS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Each returns whether it changed the module.
bool ShieldPointers(Editor& editor);
bool UnshieldPointers(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_POINTER_SHIELDS_H_
