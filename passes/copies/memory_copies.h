// The copy rewrites know only loads and stores, so they see an OpCopyMemory as
// one of each.

#ifndef SPIRV_DIRECT_PASSES_COPIES_MEMORY_COPIES_H_
#define SPIRV_DIRECT_PASSES_COPIES_MEMORY_COPIES_H_

#include <vector>

#include "passes/ir/editor.h"

namespace spvdirect {

// Splits each OpCopyMemory of an array, or of a part of a local that holds one,
// into a load and a store. Returns the ids of the loads, in rising order.
std::vector<Id> SplitMemoryCopies(Editor& editor);

// Splits each OpCopyMemory to or from a local, whatever its type, for good.
// Returns whether there was one.
bool SplitLocalMemoryCopies(Editor& editor);

// Turns the surviving pairs back into OpCopyMemory, and also newer pairs that
// copy an array, such as their clones.
void JoinMemoryCopies(Editor& editor, const std::vector<Id>& loads);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_MEMORY_COPIES_H_
