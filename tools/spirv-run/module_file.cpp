#include "tools/spirv-run/module_file.h"

#include "spirv-tools/libspirv.hpp"
#include "tools/common/files.h"
#include "tools/common/module_check.h"
#include "tools/vulkan/error.h"

namespace spvdirect::run {

vulkan::Words ReadModule(const std::string& path) {
  std::string bytes;
  if (const MaybeError error = tools::ReadFile(path, &bytes)) {
    throw vulkan::Error(*error);
  }
  vulkan::Words module;
  if (const MaybeError error = tools::DecodeModule(bytes, &module)) {
    throw vulkan::Error(path + ": " + *error);
  }

  spvtools::SpirvTools validator(SPV_ENV_VULKAN_1_3);
  std::string problem;
  validator.SetMessageConsumer(
      [&](auto, auto, const auto&, const char* message) { problem = message; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (!validator.Validate(module.data(), module.size(), options)) {
    throw vulkan::Error(path + " is not valid for Vulkan: " +
                        problem.substr(0, problem.find('\n')));
  }
  return module;
}

}  // namespace spvdirect::run
