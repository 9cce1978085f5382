// The stage that a lone vertex or fragment shader needs beside it.
//
// Both kinds use one storage buffer, at Interface::varyings_binding of set 0.
// It has kVaryingWords for each vertex: four for each location, then the
// built-ins.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_PARTNER_STAGE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_PARTNER_STAGE_H_

#include <cstdint>

#include "tools/vulkan/interface.h"

namespace spvdirect::vulkan {

constexpr uint32_t kVaryingWords = 256;
// Where the built-ins start among a vertex's words.
constexpr uint32_t kPositionWord = 224;
constexpr uint32_t kPointSizeWord = 228;
constexpr uint32_t kClipDistanceWord = 232;
constexpr uint32_t kCullDistanceWord = 244;

// A vertex shader for a strip of two triangles that covers the viewport. It
// takes each of the fragment shader's inputs from the buffer: a word n gives
// the float n / 1024, or the integer n % kSmallIntegers.
Words VertexShaderFor(const Interface& fragment_shader);

// A geometry shader for points, which stores all of the vertex shader's outputs
// in the buffer. A fragment shader would not see the vertices that are clipped,
// which on seeded inputs may be all of them.
Words GeometryShaderFor(const Interface& vertex_shader);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_PARTNER_STAGE_H_
