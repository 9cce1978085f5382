// Forms that the passes work in, and their way back to what a module may hold.

#ifndef SPIRV_DIRECT_PASSES_UTILS_CONVERSIONS_H_
#define SPIRV_DIRECT_PASSES_UTILS_CONVERSIONS_H_

#include <vector>

#include "passes/ir/editor.h"

namespace spvdirect {

// Spells out, member by member, each OpCopyLogical that this module cannot
// hold. Returns whether there was one.
bool LowerConversions(Editor& editor);

// An access chain may not have a negative constant as an index, even where it
// does not run. Gives each the same bits with no sign. Returns whether there
// was one.
bool LowerNegativeIndices(Editor& editor);

// Lets the analyses see each OpCopyMemory of an array, or of a part of a local
// that holds one, as a load and a store. Returns the loads, in rising order.
std::vector<Id> SplitMemoryCopies(Editor& editor);
// Joins again the pairs that are left of those, and newer pairs that copy an
// array, as in clones.
void JoinMemoryCopies(Editor& editor, const std::vector<Id>& loads);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_CONVERSIONS_H_
