// Looks up the definitions, decorations and types of a module.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DECLARATIONS_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DECLARATIONS_H_

#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tools/vulkan/data_type.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::vulkan {

class Declarations {
 public:
  // `spec_constants` has values by SpecId.
  Declarations(const std::vector<uint32_t>& module,
               std::map<uint32_t, uint32_t> spec_constants);
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;

  const std::vector<Instruction>& code() const { return code_; }
  const Instruction& operator[](uint32_t id) const;
  Decorations DecorationsOf(uint32_t id) const;

  // The type that a variable points to.
  uint32_t Pointee(const Instruction& variable) const;
  // An integer constant's value; 0 if it is computed from others.
  uint32_t ValueOf(uint32_t constant) const;
  DataType TypeOf(uint32_t type) const;

 private:
  const std::vector<Instruction> code_;
  const std::map<uint32_t, uint32_t> spec_constants_;
  std::unordered_map<uint32_t, const Instruction*> definitions_;
  std::unordered_map<uint32_t, Decorations> decorations_;
  std::map<std::pair<uint32_t, uint32_t>, Decorations> member_decorations_;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DECLARATIONS_H_
