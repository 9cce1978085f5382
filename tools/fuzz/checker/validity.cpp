#include "tools/fuzz/checker/validity.h"

#include "spirv-tools/libspirv.hpp"
#include "tools/common/validation.h"
#include "tools/common/validator_workarounds.h"

namespace spvdirect::fuzz {

std::string Invalidity(const std::vector<uint32_t>& module, spv_target_env env,
                       bool strict) {
  if (!strict) {
    return tools::ValidateApartFromPointers(module, env, {}).value_or("");
  }
  std::string error;
  spvtools::SpirvTools validator(env);
  validator.SetMessageConsumer([&](spv_message_level_t, const char*,
                                   const spv_position_t&,
                                   const char* message) { error += message; });
  spvtools::ValidatorOptions options;
  options.SetFriendlyNames(false);  // Naming takes a third of the time.
  const std::vector<uint32_t> adapted = tools::WithValidatorWorkarounds(module);
  const std::vector<uint32_t>& words = adapted.empty() ? module : adapted;
  if (validator.Validate(words.data(), words.size(), options)) return "";
  return error.empty() ? "invalid" : error;
}

bool IsValidAsItIs(const std::vector<uint32_t>& module, spv_target_env env) {
  spvtools::SpirvTools validator(env);
  validator.SetMessageConsumer([](auto...) {});
  return validator.Validate(module);
}

}  // namespace spvdirect::fuzz
