// Sorts the decorations of a value by what becomes of them when the value is
// computed again, in another place or for another element.

#ifndef SPIRV_DIRECT_PASSES_IR_DECORATIONS_H_
#define SPIRV_DIRECT_PASSES_IR_DECORATIONS_H_

#include "passes/ir/module_index.h"

namespace spvdirect {

enum class DecorationRole {
  // Says how to compute the value, as NoContraction does. A repeat must keep
  // it.
  kInstruction,
  // Holds only where the instruction stands, as Uniform does. A copy of the
  // instruction elsewhere must not have it.
  kFact,
  // Might be either, so the value cannot be repeated.
  kUnknown,
};

DecorationRole RoleOf(spv::Decoration decoration);

// Whether one of the decorations of `id` has that role.
bool HasDecorationWithRole(const ModuleIndex& module, Id id,
                           DecorationRole role);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_DECORATIONS_H_
