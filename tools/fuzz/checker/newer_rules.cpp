#include "tools/fuzz/checker/newer_rules.h"

#include <algorithm>
#include <set>

#include "tools/common/pointer_rules.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::fuzz {
namespace {

// Whether a type has an explicit layout in memory where Vulkan allows none
// (VUID 10684), as older releases of glslang write.
bool HasStrayLayout(const std::vector<uint32_t>& module) {
  constexpr uint32_t kVersion15 = 0x10500;
  bool workgroup_has_layout = false;
  const auto refuses_layout = [&](spv::StorageClass storage) {
    if (storage == spv::StorageClass::Workgroup) return !workgroup_has_layout;
    return module[1] >= kVersion15 && (storage == spv::StorageClass::Function ||
                                       storage == spv::StorageClass::Private);
  };
  std::set<uint32_t> laid_out;
  const auto is_laid_out = [&](uint32_t id) { return laid_out.count(id) != 0; };
  for (const vulkan::Instruction& inst : vulkan::ParseInstructions(module)) {
    const std::vector<uint32_t>& operands = inst.operands;
    switch (inst.opcode) {
      case spv::Op::OpCapability:
        workgroup_has_layout |=
            spv::Capability(operands[0]) ==
            spv::Capability::WorkgroupMemoryExplicitLayoutKHR;
        break;
      case spv::Op::OpDecorate:
        if (spv::Decoration(operands[1]) == spv::Decoration::ArrayStride) {
          laid_out.insert(operands[0]);
        }
        break;
      case spv::Op::OpMemberDecorate:
        if (spv::Decoration(operands[2]) == spv::Decoration::Offset) {
          laid_out.insert(operands[0]);
        }
        break;
      case spv::Op::OpTypeArray:
      case spv::Op::OpTypeStruct:
        if (std::any_of(operands.begin(), operands.end(), is_laid_out)) {
          laid_out.insert(inst.result);
        }
        break;
      case spv::Op::OpTypePointer:
        if (refuses_layout(spv::StorageClass(operands[0])) &&
            is_laid_out(operands[1])) {
          return true;
        }
        break;
      default:
        break;
    }
  }
  return false;
}

}  // namespace

bool KeepsNewerRules(const std::vector<uint32_t>& module) {
  return !tools::CheckLogicalPointers(module) && !HasStrayLayout(module);
}

}  // namespace spvdirect::fuzz
