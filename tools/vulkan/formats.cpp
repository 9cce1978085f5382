#include "tools/vulkan/formats.h"

#include <cstring>
#include <map>

#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {
namespace {

using Image = spv::ImageFormat;
using Word = Format::Word;

uint32_t TexelWord(Word kind, uint32_t seeded) {
  // An odd factor spreads the ten seeded bits over all channels.
  const uint32_t spread = seeded * 2654435761U;
  switch (kind) {
    case Word::kInteger:
      return seeded;
    case Word::kSmallInteger:
      return seeded % kSmallIntegers;
    case Word::kFloat: {
      const float value = static_cast<float>(seeded) / 1024;
      uint32_t bits = 0;
      std::memcpy(&bits, &value, sizeof(bits));
      return bits;
    }
    case Word::kHalves:
      return SeededHalf(seeded, false) | uint32_t{SeededHalf(seeded, true)}
                                             << 16;
    case Word::kSmallFloats:
      // Without the top bit of its exponent, a channel is below 2.
      return spread & ~(1U << 10 | 1U << 21 | 1U << 31);
    case Word::kAnyBits:
      break;
  }
  return spread;
}

}  // namespace

Format OneChannelFormat(Numeric numeric) {
  if (numeric == Numeric::kFloat) return FormatOf(Image::R32f);
  return FormatOf(numeric == Numeric::kSigned ? Image::R32i : Image::R32ui);
}

Format FourChannelFormat(Numeric numeric) {
  if (numeric == Numeric::kFloat) return FormatOf(Image::Rgba32f);
  return FormatOf(numeric == Numeric::kSigned ? Image::Rgba32i
                                              : Image::Rgba32ui);
}

Format FormatOf(spv::ImageFormat format) {
  static const std::map<Image, Format> kFormats = {
      {Image::Rgba32f, {VK_FORMAT_R32G32B32A32_SFLOAT, 16, Word::kFloat}},
      {Image::Rgba32i, {VK_FORMAT_R32G32B32A32_SINT, 16, Word::kInteger}},
      {Image::Rgba32ui, {VK_FORMAT_R32G32B32A32_UINT, 16, Word::kInteger}},
      {Image::Rg32f, {VK_FORMAT_R32G32_SFLOAT, 8, Word::kFloat}},
      {Image::Rg32i, {VK_FORMAT_R32G32_SINT, 8, Word::kInteger}},
      {Image::Rg32ui, {VK_FORMAT_R32G32_UINT, 8, Word::kInteger}},
      {Image::R32f, {VK_FORMAT_R32_SFLOAT, 4, Word::kFloat}},
      {Image::R32i, {VK_FORMAT_R32_SINT, 4, Word::kInteger}},
      {Image::R32ui, {VK_FORMAT_R32_UINT, 4, Word::kInteger}},
      {Image::Rgba16f, {VK_FORMAT_R16G16B16A16_SFLOAT, 8, Word::kHalves}},
      {Image::Rgba16i, {VK_FORMAT_R16G16B16A16_SINT, 8, Word::kAnyBits}},
      {Image::Rgba16ui, {VK_FORMAT_R16G16B16A16_UINT, 8, Word::kAnyBits}},
      {Image::Rgba16, {VK_FORMAT_R16G16B16A16_UNORM, 8, Word::kAnyBits}},
      {Image::Rgba16Snorm, {VK_FORMAT_R16G16B16A16_SNORM, 8, Word::kAnyBits}},
      {Image::Rg16f, {VK_FORMAT_R16G16_SFLOAT, 4, Word::kHalves}},
      {Image::Rg16i, {VK_FORMAT_R16G16_SINT, 4, Word::kAnyBits}},
      {Image::Rg16ui, {VK_FORMAT_R16G16_UINT, 4, Word::kAnyBits}},
      {Image::Rg16, {VK_FORMAT_R16G16_UNORM, 4, Word::kAnyBits}},
      {Image::Rg16Snorm, {VK_FORMAT_R16G16_SNORM, 4, Word::kAnyBits}},
      {Image::R16f, {VK_FORMAT_R16_SFLOAT, 2, Word::kHalves}},
      {Image::R16i, {VK_FORMAT_R16_SINT, 2, Word::kAnyBits}},
      {Image::R16ui, {VK_FORMAT_R16_UINT, 2, Word::kAnyBits}},
      {Image::R16, {VK_FORMAT_R16_UNORM, 2, Word::kAnyBits}},
      {Image::R16Snorm, {VK_FORMAT_R16_SNORM, 2, Word::kAnyBits}},
      {Image::Rgba8i, {VK_FORMAT_R8G8B8A8_SINT, 4, Word::kAnyBits}},
      {Image::Rgba8ui, {VK_FORMAT_R8G8B8A8_UINT, 4, Word::kAnyBits}},
      {Image::Rgba8, {VK_FORMAT_R8G8B8A8_UNORM, 4, Word::kAnyBits}},
      {Image::Rgba8Snorm, {VK_FORMAT_R8G8B8A8_SNORM, 4, Word::kAnyBits}},
      {Image::Rg8i, {VK_FORMAT_R8G8_SINT, 2, Word::kAnyBits}},
      {Image::Rg8ui, {VK_FORMAT_R8G8_UINT, 2, Word::kAnyBits}},
      {Image::Rg8, {VK_FORMAT_R8G8_UNORM, 2, Word::kAnyBits}},
      {Image::Rg8Snorm, {VK_FORMAT_R8G8_SNORM, 2, Word::kAnyBits}},
      {Image::R8i, {VK_FORMAT_R8_SINT, 1, Word::kAnyBits}},
      {Image::R8ui, {VK_FORMAT_R8_UINT, 1, Word::kAnyBits}},
      {Image::R8, {VK_FORMAT_R8_UNORM, 1, Word::kAnyBits}},
      {Image::R8Snorm, {VK_FORMAT_R8_SNORM, 1, Word::kAnyBits}},
      {Image::R11fG11fB10f,
       {VK_FORMAT_B10G11R11_UFLOAT_PACK32, 4, Word::kSmallFloats}},
      {Image::Rgb10A2, {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 4, Word::kAnyBits}},
      {Image::Rgb10a2ui,
       {VK_FORMAT_A2B10G10R10_UINT_PACK32, 4, Word::kAnyBits}},
      {Image::R64i, {VK_FORMAT_R64_SINT, 8, Word::kInteger}},
      {Image::R64ui, {VK_FORMAT_R64_UINT, 8, Word::kInteger}},
  };
  const auto found = kFormats.find(format);
  if (found == kFormats.end()) throw Error("an image has an unknown format");
  return found->second;
}

void SeedTexels(const Format& format, std::vector<uint32_t>& words) {
  for (uint32_t& word : words) word = TexelWord(format.word, word);
}

uint16_t SeededHalf(uint32_t seeded_word, bool is_high) {
  // The seeded bits are the fraction, below an exponent of -2 or -1.
  return static_cast<uint16_t>(is_high ? 0x3400 | (seeded_word * 37 % 1024)
                                       : 0x3800 | seeded_word);
}

}  // namespace spvdirect::vulkan
