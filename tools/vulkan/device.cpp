#include "tools/vulkan/device.h"

#include <algorithm>
#include <array>
#include <deque>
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

constexpr size_t kAllFeatures = 32;

struct Extension {
  const char* name;
  uint32_t features_type;  // The VkStructureType of its features, or 0.
  // How many of those features to turn on, from the first.
  size_t feature_count = kAllFeatures;
};

// These go by number, because the headers of a stable Linux distribution are
// older than many of them.
constexpr Extension kExtensions[] = {
    {"VK_EXT_fragment_shader_interlock", 1000251000},
    {"VK_EXT_shader_atomic_float", 1000260000},
    {"VK_EXT_shader_atomic_float2", 1000273000},
    {"VK_EXT_shader_image_atomic_int64", 1000234000},
    {"VK_EXT_shader_replicated_composites", 1000564000},
    {"VK_KHR_compute_shader_derivatives", 1000201000},
    {"VK_KHR_cooperative_matrix", 1000506000},
    {"VK_KHR_pipeline_executable_properties", 1000269000},
    {"VK_KHR_shader_bfloat16", 1000141000},
    {"VK_KHR_shader_clock", 1000181000},
    {"VK_KHR_shader_expect_assume", 1000544000},
    {"VK_KHR_shader_float_controls2", 1000528000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
    {"VK_KHR_shader_quad_control", 1000235000},
    {"VK_KHR_shader_relaxed_extended_instruction", 1000558000},
    {"VK_KHR_shader_subgroup_rotate", 1000416000},
    {"VK_KHR_shader_subgroup_uniform_control_flow", 1000323000},
    {"VK_KHR_workgroup_memory_explicit_layout", 1000336000},
    {"VK_NV_cooperative_matrix2", 1000593000},
};

// For shaders that are compiled and not run. The later features of mesh shaders
// include queries, for which a driver adds code.
constexpr Extension kExtensionsForCost[] = {
    {"VK_EXT_graphics_pipeline_library", 1000320000},
    {"VK_EXT_mesh_shader", 1000328000, 2},
    {"VK_KHR_acceleration_structure", 1000150013, 1},
    {"VK_KHR_deferred_host_operations", 0},
    {"VK_KHR_fragment_shader_barycentric", 1000203000},
    {"VK_KHR_pipeline_library", 0},
    {"VK_KHR_ray_query", 1000348013},
};

// Every structure of features has this layout, with fewer flags.
struct AnyFeatures {
  uint32_t type = 0;
  void* next = nullptr;
  std::array<VkBool32, kAllFeatures> flags{};
  size_t wanted = 0;  // Past the end of what Vulkan reads.
};

bool IsGpu(VkPhysicalDevice device) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device, &properties);
  return properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

}  // namespace

Device::Device(const std::string& name_part, Purpose purpose) {
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &application;
  Check(vkCreateInstance(&info, nullptr, &instance_), "find a Vulkan driver");
  cleanup_.Add([this] { vkDestroyInstance(instance_, nullptr); });

  ChoosePhysicalDevice(name_part);
  ChooseQueueFamily();
  CreateDevice(purpose);
}

void Device::ChoosePhysicalDevice(const std::string& name_part) {
  auto candidates = Enumerate<VkPhysicalDevice>(
      [&](uint32_t* count, VkPhysicalDevice* items) {
        vkEnumeratePhysicalDevices(instance_, count, items);
      });
  std::stable_partition(candidates.begin(), candidates.end(), IsGpu);
  std::string seen;
  for (VkPhysicalDevice candidate : candidates) {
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
  constexpr VkQueueFlags kNeeded = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT;
  for (const VkQueueFamilyProperties& family : families) {
    if ((family.queueFlags & kNeeded) == kNeeded) {
      timestamp_bits_ = family.timestampValidBits;
      return;
    }
    ++queue_family_;
  }
  throw Error(name() + " has no queue for compute and graphics");
}

void Device::CreateDevice(Purpose purpose) {
  VkPhysicalDeviceVulkan13Features features13{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
  VkPhysicalDeviceVulkan11Features features11{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
  VkPhysicalDeviceFeatures2 features{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};

  std::vector<Extension> wanted(std::begin(kExtensions), std::end(kExtensions));
  if (purpose == Purpose::kCost) {
    wanted.insert(wanted.end(), std::begin(kExtensionsForCost),
                  std::end(kExtensionsForCost));
  }
  std::deque<AnyFeatures> more_features;
  for (const Extension& extension : wanted) {
    if (!HasExtension(physical_, extension.name)) continue;
    extensions_.push_back(extension.name);
    if (extension.features_type == 0) continue;
    more_features.push_back(
        {extension.features_type, features.pNext, {}, extension.feature_count});
    features.pNext = &more_features.back();
  }
  vkGetPhysicalDeviceFeatures2(physical_, &features);
  for (AnyFeatures& more : more_features) {
    std::fill(more.flags.begin() + more.wanted, more.flags.end(), VK_FALSE);
  }
  if (purpose == Purpose::kCost) {
    features.features.robustBufferAccess = VK_FALSE;
    features13.robustImageAccess = VK_FALSE;
  }

  const float priority = 1;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queue.queueFamilyIndex = queue_family_;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features};
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = Count(extensions_);
  info.ppEnabledExtensionNames = extensions_.data();
  Check(vkCreateDevice(physical_, &info, nullptr, &device_), "open the device");
  cleanup_.Add([this] { vkDestroyDevice(device_, nullptr); });
  vkGetDeviceQueue(device_, queue_family_, 0, &queue_);
}

bool Device::IsEnabled(std::string_view extension) const {
  return std::find(extensions_.begin(), extensions_.end(), extension) !=
         extensions_.end();
}

double Device::MillisecondsBetween(uint64_t start, uint64_t end) const {
  const uint64_t valid = timestamp_bits_ < 64
                             ? (uint64_t{1} << timestamp_bits_) - 1
                             : ~uint64_t{0};
  return static_cast<double>((end - start) & valid) * limits().timestampPeriod /
         1e6;
}

uint32_t Device::MemoryType(uint32_t allowed,
                            VkMemoryPropertyFlags needed) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (const VkMemoryPropertyFlags wanted :
       {needed | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, needed}) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted) {
        return type;
      }
    }
  }
  throw Error(name() + " has no memory of the kind that is needed");
}

void Device::RequireSupport(const VkImageCreateInfo& image) const {
  VkImageFormatProperties limits;
  if (vkGetPhysicalDeviceImageFormatProperties(
          physical_, image.format, image.imageType, image.tiling, image.usage,
          image.flags, &limits) != VK_SUCCESS ||
      !(limits.sampleCounts & image.samples)) {
    throw Error(name() + " has no such image of VkFormat " +
                std::to_string(image.format));
  }
}

}  // namespace spvdirect::vulkan
