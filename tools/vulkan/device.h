// One Vulkan device with one queue, to be reused for many modules.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DEVICE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {

// Destroys Vulkan objects in the reverse order of their creation, also when a
// constructor throws half-way.
class Cleanup {
 public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() {
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) (*step)();
  }

  void Add(std::function<void()> step) { steps_.push_back(std::move(step)); }

  // Calls a vkCreate* function of `device`, and remembers its vkDestroy*.
  template <typename Info, typename Handle>
  Handle Create(VkDevice device, const char* action, const Info& info,
                VkResult (*create)(VkDevice, const Info*,
                                   const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle,
                                const VkAllocationCallbacks*)) {
    Handle handle = VK_NULL_HANDLE;
    Check(create(device, &info, nullptr, &handle), action);
    Add([=] { destroy(device, handle, nullptr); });
    return handle;
  }

 private:
  std::vector<std::function<void()>> steps_;
};

// A size as Vulkan's structures hold it.
template <typename Items>
uint32_t Count(const Items& items) {
  return static_cast<uint32_t>(items.size());
}

enum class Purpose {
  // Robust access is on, since seeded indices may be out of bounds.
  kResults,
  // Robust access is off, since its checks would count as the shader's cost.
  kCost,
};

// Every other core feature that the device has is on, and so are the shader
// extensions that device.cpp lists. Use it from one thread at a time.
class Device {
 public:
  // Opens the first Vulkan 1.3 device whose name contains `name_part`. GPUs
  // come before drivers that run on the CPU.
  explicit Device(const std::string& name_part = "",
                  Purpose purpose = Purpose::kResults);

  VkDevice handle() const { return device_; }
  VkQueue queue() const { return queue_; }
  uint32_t queue_family() const { return queue_family_; }
  std::string name() const { return properties_.deviceName; }
  const std::string& driver() const { return driver_; }
  const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }
  bool is_cpu() const {
    return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  }
  bool IsEnabled(std::string_view extension) const;
  bool has_statistics() const {
    return IsEnabled(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
  }
  bool has_timestamps() const { return timestamp_bits_ != 0; }

  // The time between two timestamps, whose counter may have wrapped once.
  double MillisecondsBetween(uint64_t start, uint64_t end) const;

  // A memory type among `allowed` with the `needed` properties: the device's
  // own memory where that is possible.
  uint32_t MemoryType(uint32_t allowed, VkMemoryPropertyFlags needed) const;
  // Throws Error if the device has no such images.
  void RequireSupport(const VkImageCreateInfo& image) const;

 private:
  void ChoosePhysicalDevice(const std::string& name_part);
  void ChooseQueueFamily();
  void CreateDevice(Purpose purpose);

  Cleanup cleanup_;
  VkInstance instance_ = VK_NULL_HANDLE;
  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  std::string driver_;
  VkDevice device_ = VK_NULL_HANDLE;
  VkQueue queue_ = VK_NULL_HANDLE;
  uint32_t queue_family_ = 0;
  uint32_t timestamp_bits_ = 0;
  std::vector<const char*> extensions_;
};

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DEVICE_H_
