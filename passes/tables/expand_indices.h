// Replaces the run-time indices into small local arrays with selects. A driver
// keeps such an array in registers, and finds the element by a binary search:
// a comparison at each node, and for a store a select for each element at each
// level. Testing the index's bits takes about half of that.
//
//   x = a[i];   =>   x = i & 2 ? (i & 1 ? a[3] : a[2]) : (i & 1 ? a[1] : a[0]);
//   a[i] = x;   =>   a[0] = i == 0 ? x : a[0];  a[1] = i == 1 ? x : a[1]; ...

#ifndef SPIRV_DIRECT_PASSES_TABLES_EXPAND_INDICES_H_
#define SPIRV_DIRECT_PASSES_TABLES_EXPAND_INDICES_H_

#include "passes/utils/workspace.h"

namespace spvdirect {

// It hides copies from the rewrites that remove them, so it runs after those.
// The arrays should not be promoted afterwards: with a phi for each element, a
// stack can make the driver spill. Returns whether it
// changed anything.
bool ExpandIndices(Workspace& workspace, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_EXPAND_INDICES_H_
