// The inputs and outputs of one dispatch or draw. Nothing here needs a device.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_JOB_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_JOB_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace spvdirect::vulkan {

using Words = std::vector<uint32_t>;

// One descriptor: `element` counts within a descriptor array.
struct Slot {
  // The "set" of the buffers that are reached by device address. Their
  // `binding` counts from 0.
  static constexpr uint32_t kAddressed = ~0u;
  // More such sets. In these two, `binding` is a location.
  static constexpr uint32_t kAttribute = ~1u;
  static constexpr uint32_t kColor = ~2u;
  static constexpr uint32_t kDepth = ~3u;
  // A fragment shader's inputs or a vertex shader's outputs: partner_stage.h.
  static constexpr uint32_t kVaryings = ~4u;

  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t element = 0;

  auto Key() const { return std::tie(set, binding, element); }
  bool operator<(const Slot& other) const { return Key() < other.Key(); }
  bool operator==(const Slot& other) const { return Key() == other.Key(); }
};

std::string ToString(const Slot& slot);

using Buffers = std::map<Slot, Words>;

// Whatever a job does not give is seeded: each word is a value below 1024 that
// depends on the seed, the slot and the word's place.
struct Job {
  static constexpr uint32_t kPushConstantWords = 64;  // At most.

  uint32_t seed = 1;
  uint32_t groups = 1;
  std::string entry_point;  // Empty for the first that can run.

  Buffers buffers;
  size_t seeded_words = size_t{1} << 16;  // The size of each other buffer.
  Words push_constants;                   // The first words.
  std::map<uint32_t, uint32_t> spec_constants;  // By SpecId; 32 bits each.
  // Bindings whose seeded words are floats instead: n / 512 - 1 in place of n.
  std::set<uint32_t> float_bindings;
  // Whether the members of buffers and push constants get values that suit
  // their types: see SeedByType(). By default, only for vertex and fragment
  // shaders.
  std::optional<bool> seeds_by_type;

  // Binds the memory of the slot on the right to the slot on the left too.
  std::map<Slot, Slot> aliases;
  // Binds the memory of slot 0.0[0] to all buffers that a shader can write,
  // and one image to all storage images of one type.
  bool alias_all = false;

  // The push constants start with the 64-bit addresses of this many buffers.
  uint32_t addresses = 0;

  Words SeededWords(const Slot& slot, size_t count) const;
  // What the buffer of `slot` holds before the dispatch, unless it is seeded by
  // its type or format.
  Words InitialContents(const Slot& slot) const;
  // The push constants, before addresses are put in.
  Words InitialPushConstants() const;
};

// Reads the value of `option`. Throws Error.
uint32_t ParseNumber(const std::string& option, std::string_view text);

// Reads options such as {"--spec", "0=7"}; kJobOptions lists them. Throws
// Error.
Job ParseJob(const std::vector<std::string>& arguments);
extern const char* const kJobOptions;

// Names the first word that differs. Empty if there is none.
std::string DescribeDifference(const Buffers& expected, const Buffers& actual);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_JOB_H_
