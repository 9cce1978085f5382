// Vertex and fragment shaders.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "test/vulkan/shaders.h"
#include "tools/vulkan/partner_stage.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using vulkan::Buffers;
using vulkan::kVaryingWords;
using vulkan::kViewportSize;
using vulkan::Slot;

constexpr Slot kColor = {Slot::kColor, 0};
constexpr Slot kVaryings = {Slot::kVaryings};

// The first word of a pixel in a color attachment.
size_t Pixel(size_t x, size_t y) { return (y * kViewportSize + x) * 4; }

std::string Fragment(const std::string& body, const std::string& globals = "") {
  return R"(#extension GL_EXT_demote_to_helper_invocation : require
      layout(binding = 0) uniform sampler2D image;
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      )" +
         globals + "\nvoid main() {" + body + "}";
}

TEST(Fragments, CoverTheViewport) {
  const Words color =
      RunGlsl(".frag", Fragment("color = gl_FragCoord;")).at(kColor);
  ASSERT_EQ(color.size(), Pixel(0, kViewportSize));
  for (size_t y = 0; y < kViewportSize; ++y) {
    for (size_t x = 0; x < kViewportSize; ++x) {
      ASSERT_EQ(AsFloat(color[Pixel(x, y)]), static_cast<float>(x) + 0.5f);
      ASSERT_EQ(AsFloat(color[Pixel(x, y) + 1]), static_cast<float>(y) + 0.5f);
    }
  }
}

TEST(Fragments, GetTheirInputsByLocation) {
  const Words color = RunGlsl(".frag", R"(
      layout(location = 1) flat in mat2 matrix;
      layout(location = 3, component = 2) flat in int number;
      layout(location = 4) in Block { flat vec3 rows[2]; flat dvec3 wide; } block;
      layout(location = 0) out vec4 color;
      void main() {
        color = vec4(matrix[1].y, number, block.rows[1].z, block.wide.z);
      })")
                          .at(kColor);
  // The first triangle takes flat inputs from vertex 0.
  EXPECT_EQ(AsFloat(color[0]), SeededFloat(kVaryings, 2 * 4 + 1));
  EXPECT_EQ(AsFloat(color[1]),
            vulkan::Job().SeededWords(kVaryings, kVaryingWords)[3 * 4 + 2] % 4);
  EXPECT_EQ(AsFloat(color[2]), SeededFloat(kVaryings, 5 * 4 + 2));
  EXPECT_EQ(AsFloat(color[3]), SeededFloat(kVaryings, 7 * 4));
}

TEST(Fragments, InterpolateAndDifferentiate) {
  const Words color =
      RunGlsl(".frag", Fragment("color = vec4(dFdx(uv), uv);")).at(kColor);
  const float left = SeededFloat(kVaryings, 0);
  const float right = SeededFloat(kVaryings, kVaryingWords);
  EXPECT_NEAR(AsFloat(color[0]), (right - left) / kViewportSize, 1e-6);
  EXPECT_NEAR(AsFloat(color[Pixel(1, 0) + 2]) - AsFloat(color[2]),
              AsFloat(color[0]), 1e-6);
}

TEST(Fragments, LeaveTheirPixelsIfDiscardedOrDemoted) {
  for (const std::string leave : {"discard", "demote"}) {
    const Words color =
        RunGlsl(".frag", Fragment("color = vec4(9); if (gl_FragCoord.x < 1) " +
                                  leave + ";"))
            .at(kColor);
    EXPECT_EQ(AsFloat(color[0]), SeededFloat(kColor, 0)) << leave;
    EXPECT_EQ(AsFloat(color[Pixel(1, 0)]), 9) << leave;
  }
}

TEST(Fragments, HelpWithDerivativesAfterADemotion) {
  const Words color = RunGlsl(".frag", Fragment(R"(
      if (gl_FragCoord.x < 1) demote;
      color = vec4(dFdxFine(helperInvocationEXT() ? 3.0 : 10.0));)"))
                          .at(kColor);
  EXPECT_EQ(AsFloat(color[Pixel(1, 0)]), 7);
  EXPECT_EQ(AsFloat(color[Pixel(3, 0)]), 0);
}

TEST(Fragments, ShowAWriteThatMovesBeforeADemotion) {
  const std::string text = Fragment(
      "uint at = uint(gl_FragCoord.x); if (X) seen[at] = 9; if (at == 3) "
      "demote;"
      "seen[at] = 9;",
      "layout(binding = 1) buffer Log { uint seen[]; };");
  EXPECT_THAT(Difference(".frag", text, "false", "true"),
              StartsWith("0.1[0] word 3 is 9"));
}

// Both sample the same place: they differ only in the level of detail.
TEST(Fragments, ShowAWrongDerivativeInASample) {
  const std::string text =
      Fragment("vec2 at = gl_FragCoord.xy / 16; color = X;");
  EXPECT_EQ(Difference(".frag", text, "texture(image, at)",
                       "textureGrad(image, at, dFdx(at), dFdy(at))"),
            "");
  EXPECT_THAT(Difference(".frag", text, "texture(image, at)",
                         "textureGrad(image, at, dFdx(at) * 2, dFdy(at))"),
              StartsWith("color 0 word"));
}

TEST(Fragments, WriteSeveralAttachmentsAndDepth) {
  const Buffers written = RunGlsl(".frag", R"(
      layout(location = 1) out ivec2 pair;
      layout(location = 2) out float reals[2];
      void main() { pair = ivec2(-1, -2); reals = float[](3, 4); gl_FragDepth = 0.5; })");
  const Slot pairs = {Slot::kColor, 1};
  EXPECT_EQ(written.size(), 4u);
  EXPECT_EQ(written.at(pairs)[1], static_cast<uint32_t>(-2));
  EXPECT_EQ(written.at(pairs)[2], vulkan::Job().SeededWords(pairs, 3)[2]);
  EXPECT_EQ(AsFloat(written.at({Slot::kColor, 3})[0]), 4);
  EXPECT_EQ(AsFloat(written.at({Slot::kDepth})[0]), 0.5);
}

TEST(Fragments, ReadInputAttachments) {
  const Words color =
      RunGlsl(".frag", Fragment("color = subpassLoad(earlier);",
                                "layout(binding = 1, input_attachment_index = "
                                "1) uniform subpassInput earlier;"))
          .at(kColor);
  EXPECT_EQ(AsFloat(color[Pixel(2, 1)]), SeededFloat({0, 1}, Pixel(2, 1)));
}

TEST(Fragments, GetBlocksThatAreSeededByType) {
  const std::string text =
      Fragment("color = vec4(count, rows[1][1].x, scale, 0);", R"(
      layout(binding = 1, row_major) uniform U { uint count; mat2 rows[2]; };
      layout(push_constant) uniform P { float scale; };)");
  const Words seeds = vulkan::Job().InitialContents({0, 1});
  const auto real = [](uint32_t seed) {
    return static_cast<float>(seed + 1) / 512;
  };
  const Words color = RunGlsl(".frag", text).at(kColor);
  EXPECT_EQ(AsFloat(color[0]), seeds[0] % 4);
  EXPECT_EQ(AsFloat(color[1]), real(seeds[4 + 8 + 1]));
  EXPECT_EQ(AsFloat(color[2]), real(vulkan::Job().InitialPushConstants()[0]));
  const Buffers untyped =
      RunGlsl(".frag", text, vulkan::ParseJob({"--typed", "0"}));
  EXPECT_EQ(AsFloat(untyped.at(kColor)[0]), seeds[0]);
}

TEST(Vertices, ShowAllOutputsThoughTheyAreClipped) {
  const Words varyings = RunGlsl(".vert", R"(
      layout(location = 0) in vec4 position;
      layout(location = 1) in mat2 matrix;
      layout(location = 2) out Block { int index; vec2 column; } block;
      layout(location = 5) out double wide;
      void main() {
        gl_Position = vec4(100, position.y, 0, 1);
        gl_PointSize = 3;
        gl_ClipDistance[1] = gl_ClipDistance[0] = -1;
        block.index = gl_VertexIndex;
        block.column = matrix[1];
        wide = 2;
      })")
                             .at(kVaryings);
  const size_t vertex = 63;
  const uint32_t* const words = &varyings.at(vertex * kVaryingWords);
  EXPECT_EQ(AsFloat(words[vulkan::kPositionWord]), 100);
  EXPECT_EQ(AsFloat(words[vulkan::kPositionWord + 1]),
            SeededFloat({Slot::kAttribute, 0}, vertex * 4 + 1));
  EXPECT_EQ(AsFloat(words[vulkan::kPointSizeWord]), 3);
  EXPECT_EQ(AsFloat(words[vulkan::kClipDistanceWord + 1]), -1);
  EXPECT_EQ(words[2 * 4], vertex);
  EXPECT_EQ(AsFloat(words[3 * 4 + 1]),
            SeededFloat({Slot::kAttribute, 2}, vertex * 4 + 1));
  EXPECT_EQ(words[5 * 4 + 1], 0x40000000u);  // The high word of 2.0.
}

TEST(Vertices, HideOutputsThatTheyNeverWrite) {
  const Words varyings = RunGlsl(".vert", R"(
      layout(location = 0) out float unset;
      void main() { gl_Position = vec4(1); })")
                             .at(kVaryings);
  const Words seeds = vulkan::Job().SeededWords(kVaryings, kVaryingWords);
  EXPECT_EQ(varyings[0], seeds[0]);
  EXPECT_EQ(varyings[vulkan::kPointSizeWord], seeds[vulkan::kPointSizeWord]);
}

TEST(Stages, NameWhatTheyCannotBeGiven) {
  const char* const refusals[][3] = {
      {".frag", "in f16vec2 input0", "16-bit inputs"},
      {".frag", "pervertexEXT in vec2 input0[3]", "per-vertex inputs"},
      {".vert", "in dvec2 input0", "64-bit vertex attributes"}};
  for (const auto& refusal : refusals) {
    const Words module =
        Glsl(refusal[0], R"(
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_fragment_shader_barycentric : require
        layout(location = 0) out vec2 result;
        layout(location = 0) )" +
                             std::string(refusal[1]) +
                             "; void main() { result = vec2(input0[1]); }");
    EXPECT_THAT([&] { vulkan::Run(SharedDevice(), module); },
                testing::ThrowsMessage<vulkan::Error>(HasSubstr(refusal[2])));
  }
}

TEST(Stages, RunInThePlaceOfAModuleThatDeclaresMore) {
  const Words original = Glsl(".frag", Fragment("color = vec4(uv, uv);"));
  const Words smaller = Glsl(".frag", R"(
      layout(location = 0) in vec2 uv;
      layout(location = 0) out vec4 color;
      void main() { color = vec4(uv, uv); })");
  EXPECT_EQ(vulkan::RunInPlaceOf(SharedDevice(), original, smaller),
            vulkan::Run(SharedDevice(), original));
  EXPECT_THAT([&] { vulkan::RunInPlaceOf(SharedDevice(), smaller, original); },
              testing::ThrowsMessage<vulkan::Error>(
                  HasSubstr("needs the new descriptor 0.0[0]")));
}

}  // namespace
}  // namespace spvdirect::test
