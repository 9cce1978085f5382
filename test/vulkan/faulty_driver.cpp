// Loaded with LD_PRELOAD, this stands between spirv-run and Vulkan, and behaves
// as a real driver may. compare_test.py uses it.

#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>

#define REAL(function) \
  reinterpret_cast<PFN_##function>(dlsym(RTLD_NEXT, #function))

namespace {

// A module asks for a fault by holding one of these words.
constexpr uint32_t kCrash = 0xFA170001;
constexpr uint32_t kHang = 0xFA170002;
constexpr uint32_t kCrashIfRobust = 0xFA170003;

// Each dispatch takes 2,000 ticks, during which the counter wraps.
constexpr uint32_t kTimestampBits = 36;
constexpr uint64_t kTimestamps[] = {(uint64_t{1} << kTimestampBits) - 500,
                                    1500};

bool is_robust = false;

}  // namespace

VkResult vkCreateDevice(VkPhysicalDevice physical,
                        const VkDeviceCreateInfo* info,
                        const VkAllocationCallbacks* allocator,
                        VkDevice* device) {
  const auto* features =
      static_cast<const VkPhysicalDeviceFeatures2*>(info->pNext);
  is_robust = features->features.robustBufferAccess;
  if (const char* log = std::getenv("FAULTY_DRIVER_LOG")) {
    std::ofstream(log, std::ios::app) << (is_robust ? "robust\n" : "plain\n");
  }
  return REAL(vkCreateDevice)(physical, info, allocator, device);
}

VkResult vkCreateShaderModule(VkDevice device,
                              const VkShaderModuleCreateInfo* info,
                              const VkAllocationCallbacks* allocator,
                              VkShaderModule* module) {
  const auto holds = [&](uint32_t word) {
    const uint32_t* end = info->pCode + info->codeSize / sizeof(uint32_t);
    return std::find(info->pCode, end, word) != end;
  };
  if (holds(kCrash) || (is_robust && holds(kCrashIfRobust)))
    std::raise(SIGSEGV);
  while (holds(kHang)) pause();
  return REAL(vkCreateShaderModule)(device, info, allocator, module);
}

void vkGetPhysicalDeviceQueueFamilyProperties(
    VkPhysicalDevice physical, uint32_t* count,
    VkQueueFamilyProperties* families) {
  REAL(vkGetPhysicalDeviceQueueFamilyProperties)(physical, count, families);
  for (uint32_t i = 0; families && i < *count; ++i) {
    families[i].timestampValidBits = kTimestampBits;
  }
}

VkResult vkGetQueryPoolResults(VkDevice, VkQueryPool, uint32_t, uint32_t,
                               size_t, void* data, VkDeviceSize,
                               VkQueryResultFlags) {
  std::copy_n(kTimestamps, 2, static_cast<uint64_t*>(data));
  return VK_SUCCESS;
}
