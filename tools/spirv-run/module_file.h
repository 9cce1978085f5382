// Reads a module that is fit to be given to a driver.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_MODULE_FILE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_MODULE_FILE_H_

#include <string>

#include "tools/vulkan/job.h"

namespace spvdirect::run {

// Throws vulkan::Error unless the file is valid for Vulkan: drivers do not
// check.
vulkan::Words ReadModule(const std::string& path);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_MODULE_FILE_H_
