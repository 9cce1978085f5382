// The names that OpName and OpMemberName give, indexed.

#ifndef SPIRV_DIRECT_PASSES_CROSS_NAME_TABLE_H_
#define SPIRV_DIRECT_PASSES_CROSS_NAME_TABLE_H_

#include <cstdint>
#include <string>
#include <unordered_map>

#include "passes/ir/module_index.h"

namespace spvdirect {

// What a name belongs to: an id, or a member of a struct.
using NameTarget = uint64_t;

inline NameTarget MemberTarget(uint32_t struct_id, uint32_t member) {
  return ((uint64_t{member} + 1) << 32) | struct_id;
}

// `name` is an OpName or OpMemberName.
NameTarget TargetOf(const Instruction& name);

class NameTable {
 public:
  explicit NameTable(IRContext* context);

  // The name as source would show it, so a function's comes without the
  // signature that glslang appends ("f(vf3;"). Empty where there is none.
  const std::string& Of(NameTarget target) const;

 private:
  std::unordered_map<NameTarget, std::string> names_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_NAME_TABLE_H_
