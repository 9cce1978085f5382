// How the Vulkan runner reports a failure.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_ERROR_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_ERROR_H_

#include <vulkan/vulkan.h>

#include <stdexcept>
#include <string>

namespace spvdirect::vulkan {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws "cannot ACTION" unless `result` is a success.
inline void Check(VkResult result, const char* action) {
  if (result < VK_SUCCESS) {
    throw Error(std::string("cannot ") + action + " (VkResult " +
                std::to_string(result) + ")");
  }
}

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_ERROR_H_
