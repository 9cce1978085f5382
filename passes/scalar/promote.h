// Splits variables, and puts their parts in SSA form.
//
//   if (c) s.a = x; else s.a = y; use(s.a)   =>   use(phi(x, y))

#ifndef SPIRV_DIRECT_PASSES_SCALAR_PROMOTE_H_
#define SPIRV_DIRECT_PASSES_SCALAR_PROMOTE_H_

#include <functional>

#include "passes/ir/editor.h"

namespace spvdirect {

// Promotes the variables that `is_candidate` accepts, which must be the
// function's own. The function has no unreachable code. Returns whether there
// was one.
bool PromoteVariables(Editor& editor, Function& function,
                      const std::function<bool(Id variable)>& is_candidate);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_PROMOTE_H_
