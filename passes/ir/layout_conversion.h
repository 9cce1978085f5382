// Converts values between types that differ only in their layout.
//
// While a pass runs, OpCopyLogical stands for every such conversion, in any
// version of SPIR-V. LowerConversions restores forms that are valid.

#ifndef SPIRV_DIRECT_PASSES_IR_LAYOUT_CONVERSION_H_
#define SPIRV_DIRECT_PASSES_IR_LAYOUT_CONVERSION_H_

#include <cstdint>

#include "passes/ir/editor.h"

namespace spvdirect {

// Counts of instructions saturate here. An array whose length is not known
// cannot be built at all, and costs this much.
constexpr uint64_t kUnaffordable = 1 << 20;

// Whether OpCopyLogical is valid for these types, in this module.
bool CanCopyLogically(const ModuleIndex& module, Id from, Id to);
// The instructions that it takes to convert between matching types.
uint64_t ConversionCost(const ModuleIndex& module, Id from, Id to);

// Expands each OpCopyLogical that this module cannot hold into extracts and
// constructs. Returns whether there was one.
bool LowerConversions(Editor& editor);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_LAYOUT_CONVERSION_H_
