// Sees a composite as a flat list of scalars, and finds where each comes from.

#ifndef SPIRV_DIRECT_PASSES_TABLES_SCALARS_H_
#define SPIRV_DIRECT_PASSES_TABLES_SCALARS_H_

#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/analysis/value_numbers.h"

namespace spvdirect {

// Work limit: the scalars in one variable, and in all the rows of its table.
constexpr uint32_t kMaxTableScalars = 1 << 14;

// Numbers the scalars of a type in declaration order.
class ScalarLayout {
 public:
  explicit ScalarLayout(const ModuleIndex& module) : module_(module) {}

  // 0 if the type is too large, has a specialized length, or holds anything
  // but numbers and bools that can be constants and be selected.
  uint32_t Count(Id type);
  // The first scalar of a part, at constant indices.
  uint32_t OffsetOf(Id type, const Pattern& part);
  // The direct part that holds a scalar, and the scalar's offset in it.
  std::pair<int32_t, uint32_t> PartAt(Id type, uint32_t offset);
  Pattern PathTo(Id type, uint32_t offset);

 private:
  uint32_t CountAnew(Id type);

  const ModuleIndex& module_;
  std::unordered_map<Id, uint32_t> counts_;
  std::unordered_map<Id, std::vector<uint32_t>> member_offsets_;
};

// One scalar of a value.
struct Scalar {
  Id value = 0;
  uint32_t offset = 0;

  bool operator==(const Scalar& other) const {
    return value == other.value && offset == other.offset;
  }
};

// Follows `scalar` back through the instructions that only move it, and
// through locals that are stored whole. The result dominates `scalar`.
Scalar TraceScalar(const ModuleIndex& module, ValueNumbers& numbers,
                   ScalarLayout& layout, Scalar scalar);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_SCALARS_H_
