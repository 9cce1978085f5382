#include "tools/vulkan/device.h"

#include <algorithm>
#include <string_view>

namespace spvdirect::vulkan {
namespace {

// Runs one of Vulkan's "ask for the count, then for the items" queries.
template <typename Item, typename Query>
std::vector<Item> Enumerate(const Query& query) {
  uint32_t count = 0;
  query(&count, nullptr);
  std::vector<Item> items(count);
  query(&count, items.data());
  return items;
}

bool HasExtension(VkPhysicalDevice device, std::string_view name) {
  const auto all = Enumerate<VkExtensionProperties>(
      [&](uint32_t* count, VkExtensionProperties* items) {
        vkEnumerateDeviceExtensionProperties(device, nullptr, count, items);
      });
  return std::any_of(all.begin(), all.end(), [&](const auto& extension) {
    return name == extension.extensionName;
  });
}

}  // namespace

Device::Device(const std::string& name_part) {
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &application;
  Check(vkCreateInstance(&info, nullptr, &instance_), "find a Vulkan driver");
  cleanup_.Add([this] { vkDestroyInstance(instance_, nullptr); });

  ChoosePhysicalDevice(name_part);
  ChooseQueueFamily();
  CreateDevice();
}

void Device::ChoosePhysicalDevice(const std::string& name_part) {
  std::string seen;
  for (VkPhysicalDevice candidate :
       Enumerate<VkPhysicalDevice>([&](uint32_t*count, VkPhysicalDevice*items) {
         vkEnumeratePhysicalDevices(instance_, count, items);
       })) {
    VkPhysicalDeviceDriverProperties driver{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
    vkGetPhysicalDeviceProperties2(candidate, &all);
    properties_ = all.properties;
    if (properties_.apiVersion >= VK_API_VERSION_1_3 &&
        name().find(name_part) != std::string::npos) {
      physical_ = candidate;
      driver_ = driver.driverInfo;
      return;
    }
    seen += "\n  " + name();
  }
  throw Error(
      "no Vulkan 1.3 device has '" + name_part +
      "' in its name; the devices are:" + (seen.empty() ? " none" : seen));
}

void Device::ChooseQueueFamily() {
  const auto families = Enumerate<VkQueueFamilyProperties>(
      [&](uint32_t* count, VkQueueFamilyProperties* items) {
        vkGetPhysicalDeviceQueueFamilyProperties(physical_, count, items);
      });
  for (const VkQueueFamilyProperties& family : families) {
    if (family.queueFlags & VK_QUEUE_COMPUTE_BIT) {
      has_timestamps_ = family.timestampValidBits != 0;
      return;
    }
    ++queue_family_;
  }
  throw Error(name() + " has no compute queue");
}

void Device::CreateDevice() {
  VkPhysicalDeviceVulkan13Features features13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
  VkPhysicalDeviceVulkan11Features features11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
  VkPhysicalDeviceFeatures2 features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};

  std::vector<const char*> extensions;
  const auto enable = [&](const char* extension, auto& its_features) {
    if (!HasExtension(physical_, extension)) return false;
    extensions.push_back(extension);
    its_features.pNext = features.pNext;
    features.pNext = &its_features;
    return true;
  };
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
  has_statistics_ =
      enable(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, statistics);
  VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR workgroup_layout{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR};
  enable(VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME,
         workgroup_layout);
  vkGetPhysicalDeviceFeatures2(physical_, &features);

  const float priority = 1;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queue.queueFamilyIndex = queue_family_;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features};
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();
  Check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the device");
  cleanup_.Add([this] { vkDestroyDevice(device_, nullptr); });
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

uint32_t Device::MappableMemoryType(uint32_t allowed) const {
  constexpr VkMemoryPropertyFlags kMappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (const VkMemoryPropertyFlags wanted :
       {kMappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, kMappable}) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        return type;
      }
    }
  }
  throw Error(name() + " has no memory that the host can map");
}

}  // namespace spvdirect::vulkan
