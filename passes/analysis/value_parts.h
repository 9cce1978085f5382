// Follows extracts and copies of values, as access_path.h follows access
// chains.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_

#include <functional>

#include "passes/ir/access_path.h"

namespace spvdirect {

// Whether `inst` gives a part of its operand, or all of it in any layout.
bool TakesPart(const Instruction* inst);

// Whether `inst` extracts an element that a specialized array may lack. The
// program may check for that first, so the read must not move earlier.
bool MayExtractPastEnd(const ModuleIndex& module, const Instruction* inst);

// Returns `path` followed by the indices of `inst`, for which TakesPart is
// true.
Pattern Extended(Pattern path, const Instruction* inst);

struct ValuePath {
  const Instruction* whole;
  Pattern path;
};

// Follows the instructions that take parts back from `value`.
ValuePath TraceValue(const ModuleIndex& module, Id value);

// Follows them forwards. Returns whether `holds` accepts every other use, given
// the part of `value` that is used there.
bool AllUsesOfParts(
    const ModuleIndex& module, Id value,
    const std::function<bool(const Use&, const Pattern&)>& holds);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_
