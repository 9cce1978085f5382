// The names that OpName and OpMemberName give, indexed.

#ifndef SPIRV_DIRECT_PASSES_IR_NAME_TABLE_H_
#define SPIRV_DIRECT_PASSES_IR_NAME_TABLE_H_

#include <cstdint>
#include <string>
#include <unordered_map>

#include "source/opt/ir_context.h"

namespace spvdirect {

// What a name belongs to: an id, or a member of a struct.
using NameTarget = uint64_t;

inline NameTarget MemberTarget(uint32_t struct_id, uint32_t member) {
  return ((uint64_t{member} + 1) << 32) | struct_id;
}

// `name` is an OpName or OpMemberName.
NameTarget TargetOf(const spvtools::opt::Instruction& name);

// glslang appends the parameter types to a function's name: "f(vf3;".
inline std::string WithoutSignature(const std::string& name) {
  return name.substr(0, name.find('('));
}

class NameTable {
 public:
  explicit NameTable(spvtools::opt::IRContext* context);

  // The name as source would show it, so a function's comes without its
  // signature. Empty where there is none.
  const std::string& Of(NameTarget target) const;

  void Set(NameTarget target, std::string name) {
    names_[target] = std::move(name);
  }

 private:
  std::unordered_map<NameTarget, std::string> names_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_NAME_TABLE_H_
