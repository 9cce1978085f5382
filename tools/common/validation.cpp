#include "tools/common/validation.h"

#include "source/latest_version_spirv_header.h"
#include "source/spirv_target_env.h"
#include "source/util/string_utils.h"
#include "spirv-tools/libspirv.hpp"
#include "tools/common/legalized_operands.h"
#include "tools/common/module_check.h"
#include "tools/common/pointer_rules.h"
#include "tools/common/validator_workarounds.h"

namespace spvdirect::tools {
namespace {

// Declares VariablePointers, unless `module` is a kernel, which has no need.
void DeclareVariablePointers(std::vector<uint32_t>* module) {
  constexpr uint32_t kCapability = FirstWord(spv::Op::OpCapability, 2);
  auto at = module->begin() + kHeaderWords;
  for (; module->end() - at >= 2 && at[0] == kCapability; at += 2) {
    if (at[1] == static_cast<uint32_t>(spv::Capability::Kernel)) return;
  }
  const std::vector<uint32_t> extension =
      spvtools::utils::MakeVector("SPV_KHR_variable_pointers");
  at = module->insert(at, extension.begin(), extension.end());
  module->insert(at, {kCapability,
                      static_cast<uint32_t>(spv::Capability::VariablePointers),
                      FirstWord(spv::Op::OpExtension, 1 + extension.size())});
}

}  // namespace

spv_validator_options_t Strict(spv_validator_options_t options) {
  options.before_hlsl_legalization = false;
  options.relax_logical_pointer = false;
  return options;
}

spv_validator_options_t Relaxed(spv_validator_options_t options) {
  options.before_hlsl_legalization = true;
  options.relax_logical_pointer = true;
  return options;
}

bool IsValid(const std::vector<uint32_t>& module, spv_target_env env,
             spv_validator_options_t options) {
  options.use_friendly_names = false;
  return !Validate(module, env, options);
}

MaybeError Validate(const std::vector<uint32_t>& module, spv_target_env env,
                    spv_validator_options_t options) {
  std::string message;
  spvtools::SpirvTools tools(env);
  tools.SetMessageConsumer([&message](spv_message_level_t, const char*,
                                      const spv_position_t&,
                                      const char* text) { message = text; });
  const std::vector<uint32_t> adapted = WithValidatorWorkarounds(module);
  const std::vector<uint32_t>& words = adapted.empty() ? module : adapted;
  if (tools.Validate(words.data(), words.size(), &options)) {
    return options.relax_logical_pointer ? std::nullopt
                                         : CheckLogicalPointers(module);
  }
  message.erase(message.find_last_not_of('\n') + 1);
  return message;
}

MaybeError ValidateApartFromPointers(std::vector<uint32_t> module,
                                     spv_target_env env,
                                     const spv_validator_options_t& options) {
  module = WithLegalizedOperands(module, env);
  DeclareVariablePointers(&module);
  return Validate(module, env, Relaxed(options));
}

spv_target_env WithoutVulkanRules(spv_target_env env) {
  if (!spvIsVulkanEnv(env)) return env;
  for (const spv_target_env universal :
       {SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4,
        SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6}) {
    if (spvVersionForTargetEnv(universal) == spvVersionForTargetEnv(env))
      return universal;
  }
  return env;
}

}  // namespace spvdirect::tools
