// Forms that the passes work in, and their way back to what a module may hold.

#ifndef SPIRV_DIRECT_PASSES_REWRITE_CONVERSIONS_H_
#define SPIRV_DIRECT_PASSES_REWRITE_CONVERSIONS_H_

#include "passes/rewrite/editor.h"

namespace spvdirect {

// Spells out, member by member, each OpCopyLogical that this module cannot
// hold. Returns whether there was one.
bool LowerConversions(Editor& editor);

// Lets the analyses see each OpCopyMemory of an array as a load and a store.
// Returns whether there was one.
bool SplitMemoryCopies(Editor& editor);
// Joins again the pairs that are left, and their like in clones: each whose
// load is as new as `first_new_id`.
void JoinMemoryCopies(Editor& editor, Id first_new_id);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REWRITE_CONVERSIONS_H_
