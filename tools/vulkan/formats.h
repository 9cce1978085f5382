// The formats of images, texel buffers, attachments and vertex attributes.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_FORMATS_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_FORMATS_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <vector>

#include "tools/vulkan/data_type.h"

namespace spvdirect::vulkan {

struct Format {
  // What a word of texels holds.
  enum class Word {
    kInteger,
    kSmallInteger,
    kFloat,
    kHalves,
    kSmallFloats,
    kAnyBits
  };

  VkFormat handle = VK_FORMAT_UNDEFINED;
  uint32_t texel_bytes = 0;
  Word word = Word::kAnyBits;
};

constexpr Format kDepthFormat = {VK_FORMAT_D32_SFLOAT, 4, Format::Word::kFloat};

// These have 32-bit channels.
Format OneChannelFormat(Numeric numeric);
Format FourChannelFormat(Numeric numeric);

// Throws Error for Unknown.
Format FormatOf(spv::ImageFormat format);

// Turns seeded words, which are below 1024, into texels. Floats come out
// finite and not negative: a 32-bit one is n / 1024.
void SeedTexels(const Format& format, std::vector<uint32_t>& words);

// The bits of a 16-bit float for one half of a seeded word: from 0.5 to 1 in
// the low half, and from 0.25 to 0.5 in the high one.
uint16_t SeededHalf(uint32_t seeded_word, bool is_high);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_FORMATS_H_
