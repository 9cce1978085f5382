#include "tools/fuzz/checker/validity.h"

#include "spirv-tools/libspirv.hpp"

namespace spvdirect::fuzz {

std::string Invalidity(const std::vector<uint32_t>& module, spv_target_env env,
                       bool strict) {
  std::string error;
  spvtools::SpirvTools tools(env);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*,
                               const spv_position_t&,
                               const char* message) { error += message; });
  spvtools::ValidatorOptions options;
  options.SetBeforeHlslLegalization(!strict);
  options.SetFriendlyNames(false);  // Naming takes a third of the time.
  if (tools.Validate(module.data(), module.size(), options)) return "";
  return error.empty() ? "invalid" : error;
}

}  // namespace spvdirect::fuzz
