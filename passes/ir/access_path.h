// A pointer as a root and the indices that lead from it.

#ifndef SPIRV_DIRECT_PASSES_IR_ACCESS_PATH_H_
#define SPIRV_DIRECT_PASSES_IR_ACCESS_PATH_H_

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "passes/ir/module_index.h"

namespace spvdirect {

// In place of a literal index: one that is known only at run time.
constexpr int32_t kAnyIndex = -1;

// What is known of a path's indices at compile time.
using Pattern = std::vector<int32_t>;

// The indices before the first that is not known.
Pattern KnownPrefix(const Pattern& pattern);
bool StartsWith(const Pattern& pattern, const Pattern& prefix);
bool EndsWith(const Pattern& pattern, const Pattern& suffix);
bool PatternsOverlap(const Pattern& a, const Pattern& b);
Id TypeAt(const ModuleIndex& module, Id type, const Pattern& pattern);
// Whether `pattern` selects an element that a specialized array may lack.
bool MayBePastEnd(const ModuleIndex& module, Id type, const Pattern& pattern);

// A part of memory. The root is a variable, a parameter, or a pointer that
// cannot be traced further; or a pointer type, for any pointer of that type.
struct Place {
  Id root = 0;
  Pattern pattern;

  bool operator==(const Place& other) const {
    return root == other.root && pattern == other.pattern;
  }
  bool operator!=(const Place& other) const { return !(*this == other); }
  bool operator<(const Place& other) const {
    return std::tie(root, pattern) < std::tie(other.root, other.pattern);
  }
};

struct AccessPath : Place {
  // One for each entry of the pattern. May be 0 where that entry is known.
  std::vector<Id> indices;
  bool non_uniform = false;

  // Appends the steps of `other` from `first` on.
  void Append(const AccessPath& other, size_t first = 0);
};

bool IsAccessChain(spv::Op opcode);

// Follows access chains and OpCopyObject back from `pointer`.
AccessPath TracePointer(const ModuleIndex& module, Id pointer);

// How many arrays lie around the descriptors of `root`; 0 for other memory.
size_t DescriptorDimensions(const ModuleIndex& module, Id root);
// A binding with more than one, which only OpenGL allows.
bool IsDescriptorMatrix(const ModuleIndex& module, Id root);

// Those of an OpCompositeExtract or an OpCompositeInsert.
Pattern LiteralIndices(const Instruction* inst);

// False for a place inside a type whose parts ModuleIndex does not know.
bool HasKnownType(const ModuleIndex& module, const Place& place);

// Whether a parameter that takes `variable` can take `place` with no clone.
bool CanBePassedFor(const ModuleIndex& module, const Place& place, Id variable);

// Whether RelaxedPrecision decorates the root of `place`, or a struct member
// that its indices select.
bool IsRelaxed(const ModuleIndex& module, const Place& place);

// The names along a place: {"S", "rows", "X"} for S.rows[i]. An anonymous
// block gives no name of its own.
std::vector<std::string> PlaceNames(const ModuleIndex& module,
                                    const Place& place);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_ACCESS_PATH_H_
