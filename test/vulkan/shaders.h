// What the tests of the Vulkan runner share.

#ifndef SPIRV_DIRECT_TEST_VULKAN_SHADERS_H_
#define SPIRV_DIRECT_TEST_VULKAN_SHADERS_H_

#include <cstring>
#include <string>

#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::test {

// `stage` is an extension such as ".frag".
inline Words Glsl(const std::string& stage, const std::string& text,
                  const Command& arguments = {}) {
  return CompileText("#version 460\n" + text, "vulkan1.2", stage, arguments);
}

inline vulkan::Buffers RunGlsl(const std::string& stage,
                               const std::string& text,
                               const vulkan::Job& job = {}) {
  return vulkan::Run(SharedDevice(), Glsl(stage, text), job);
}

// How the results differ if the macro X in `text` is `after`, not `before`.
// Throws if `before` does not agree with itself.
inline std::string Difference(const std::string& stage, const std::string& text,
                              const std::string& before,
                              const std::string& after) {
  const Words original = Glsl(stage, text, {"-DX=" + before});
  const vulkan::Buffers expected = vulkan::Run(SharedDevice(), original);
  if (expected != vulkan::Run(SharedDevice(), original)) {
    throw vulkan::Error("two runs of one module differ");
  }
  return vulkan::DescribeDifference(
      expected, vulkan::RunInPlaceOf(SharedDevice(), original,
                                     Glsl(stage, text, {"-DX=" + after})));
}

inline float AsFloat(uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

// The 32-bit float that a seeded word becomes in a texel or a stage input.
inline float SeededFloat(const vulkan::Slot& slot, size_t word) {
  return static_cast<float>(vulkan::Job().SeededWords(slot, word + 1)[word]) /
         1024;
}

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_VULKAN_SHADERS_H_
