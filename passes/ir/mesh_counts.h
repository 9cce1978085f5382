#ifndef SPIRV_DIRECT_PASSES_IR_MESH_COUNTS_H_
#define SPIRV_DIRECT_PASSES_IR_MESH_COUNTS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// OpSetMeshOutputsEXT may not have a constant above the entry point's limit,
// even where it does not run. Puts each behind an OpCopyObject. Returns whether
// there was one.
bool HideOversizedMeshCounts(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_MESH_COUNTS_H_
