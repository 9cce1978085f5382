// Follows extracts and copies of values, as access_path.h follows access
// chains.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_

#include <functional>
#include <optional>
#include <vector>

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

// The indices of `pattern` from `first` on.
inline Pattern Suffix(const Pattern& pattern, size_t first) {
  return {pattern.begin() + static_cast<ptrdiff_t>(first), pattern.end()};
}

// A struct with no array that is large enough for its copies to cost registers.
bool IsLargeStruct(const ModuleIndex& module, Id type);

// Whether a select can choose between two values of `type`, in any version.
bool IsSelectable(const ModuleIndex& module, Id type);

// A piece of a value that ends up in memory.
struct StoredPiece {
  Instruction* store;
  Pattern part;      // Of what was followed.
  Pattern position;  // In the stored value.
};

// Follows the part of `value` at `position` through extracts, inserts and
// constructs. Nullopt if it is used for anything but stores.
std::optional<std::vector<StoredPiece>> FindStoresOfPart(
    const ModuleIndex& module, Id value, const Pattern& position);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_VALUE_PARTS_H_
