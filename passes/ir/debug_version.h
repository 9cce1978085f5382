// SPIRV-Tools 2025.1 knows only NonSemantic.Shader.DebugInfo.100. In a later
// version it does not attach scopes and lines to instructions, so they would
// not follow code that moves. Later versions only add to version 100, so such a
// module is optimized under the old name.

#ifndef SPIRV_DIRECT_PASSES_IR_DEBUG_VERSION_H_
#define SPIRV_DIRECT_PASSES_IR_DEBUG_VERSION_H_

#include <map>
#include <string>
#include <vector>

#include "source/opt/pass.h"

namespace spvdirect {

class DebugVersion {
 public:
  using Status = spvtools::opt::Pass::Status;

  // Fails if the module uses an addition that cannot be set aside.
  Status Hide(spvtools::opt::IRContext& context);
  Status Restore(spvtools::opt::IRContext& context);

 private:
  std::string real_name_;
  // The operands that later versions added, by their instruction.
  std::map<uint32_t, std::vector<uint32_t>> added_operands_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_DEBUG_VERSION_H_
