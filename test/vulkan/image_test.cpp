// Images, samplers and texel buffers, in compute shaders.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "test/vulkan/shaders.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using vulkan::Slot;

constexpr Slot kImage = {0, 1};
constexpr size_t kSize = 64;

// A shader that has `resource` at binding 1, and stores `value`.
std::string Reader(const std::string& resource, const std::string& value) {
  return "layout(binding = 0) buffer Out { vec4 o; };\n"
         "layout(binding = 1) " +
         resource + ";\nvoid main() { o = vec4(" + value + "); }";
}

float Read(const std::string& resource, const std::string& value) {
  return AsFloat(RunGlsl(".comp", Reader(resource, value)).at({})[0]);
}

bool Differ(const std::string& resource, const std::string& value,
            const std::string& before, const std::string& after) {
  return !Difference(".comp", Reader(resource, value), before, after).empty();
}

TEST(Images, HoldSeededTexelsInEachLevel) {
  EXPECT_EQ(Read("uniform sampler2D s", "texelFetch(s, ivec2(3, 2), 0).y"),
            SeededFloat(kImage, (2 * kSize + 3) * 4 + 1));
  EXPECT_EQ(Read("uniform sampler2D s", "texelFetch(s, ivec2(1, 0), 1).x"),
            SeededFloat(kImage, (kSize * kSize + 1) * 4));
  EXPECT_EQ(Read("uniform sampler2D s", "textureQueryLevels(s)"), 7);
}

TEST(Images, HaveEachDimensionAndType) {
  // The type, and a read that depends on X.
  const std::pair<const char*, const char*> reads[] = {
      {"sampler1D", "textureLod(s, X, 0)"},
      {"sampler1DArray", "textureLod(s, vec2(0.5, X), 0)"},
      {"sampler2D", "textureLod(s, vec2(0.5), X)"},
      {"sampler2DArray", "textureLod(s, vec3(0.5, 0.5, X), 0)"},
      {"sampler3D", "textureLod(s, vec3(0.5, 0.5, X), 0)"},
      {"samplerCube", "textureLod(s, vec3(0.5, 0.1, X), 0)"},
      {"samplerCubeArray", "textureLod(s, vec4(1, 0, 0, X), 0)"},
      {"isampler2D", "textureLod(s, vec2(X), 0)"},
      {"usampler3D", "textureLod(s, vec3(X), 0)"},
      {"sampler2DShadow", "textureGather(s, vec2(0.5), X - 0.25)"},
      {"samplerBuffer", "texelFetch(s, int(X))"}};
  for (const auto& [type, read] : reads) {
    EXPECT_TRUE(
        Differ("uniform " + std::string(type) + " s", read, "0.25", "1.125"))
        << type;
  }
}

TEST(Images, HaveOneTexelThroughoutIfMultisampled) {
  EXPECT_EQ(Read("uniform sampler2DMS s", "texelFetch(s, ivec2(5), 3).z"),
            SeededFloat(kImage, 2));
}

TEST(Images, DifferWithinAnArray) {
  EXPECT_TRUE(Differ("uniform sampler2D s[3]", "textureLod(s[X], vec2(0), 0)",
                     "0", "2"));
}

TEST(Samplers, DifferWithinAnArray) {
  EXPECT_TRUE(
      Differ("uniform texture2D t; layout(binding = 2) uniform sampler s[2]",
             "textureLod(sampler2D(t, s[X]), vec2(0.3), 1)", "0", "1"));
}

TEST(Samplers, AreSetUpByTheirUseAlsoInACallee) {
  const vulkan::Interface interface = vulkan::ReadInterface(Glsl(".comp", R"(
      layout(binding = 0) buffer Out { vec4 o; };
      layout(binding = 1) uniform texture2D depths;
      layout(binding = 2) uniform samplerShadow compares;
      layout(binding = 3) uniform utexture2D integers;
      layout(binding = 4) uniform sampler nearest;
      float lit(texture2D t, samplerShadow s) {
        return textureLod(sampler2DShadow(t, s), vec3(0.5), 0);
      }
      void main() {
        o = lit(depths, compares) *
            vec4(textureLod(usampler2D(integers, nearest), vec2(0.5), 0));
      })"));
  const auto& set = interface.sets[0];
  EXPECT_EQ(set.at(1).image.format.handle, VK_FORMAT_D32_SFLOAT);
  EXPECT_TRUE(set.at(2).compares_depth);
  EXPECT_FALSE(set.at(2).samples_integers);
  EXPECT_TRUE(set.at(4).samples_integers);
  EXPECT_FALSE(set.at(4).compares_depth);
}

TEST(StorageImages, AreReadAndWritten) {
  const vulkan::Buffers written = RunGlsl(".comp", R"(
      layout(binding = 1, r32ui) uniform uimage2D image;
      void main() {
        imageStore(image, ivec2(1, 2), imageLoad(image, ivec2(5, 0)) + 2000);
        imageAtomicAdd(image, ivec2(0), 7);
      })");
  Words expected = vulkan::Job().SeededWords(kImage, kSize * kSize);
  expected[2 * kSize + 1] = expected[5] + 2000;
  expected[0] += 7;
  EXPECT_EQ(vulkan::DescribeDifference({{kImage, expected}}, written), "");
}

TEST(StorageImages, ShowAWriteInEachFormatAndDimension) {
  // The qualifier, the type and a coordinate.
  const char* const images[][3] = {
      {"rgba8", "image2D", "ivec2(X)"},
      {"rg16f", "image3D", "ivec3(0, 0, X)"},
      {"r11f_g11f_b10f", "image1D", "X"},
      {"r8", "imageCube", "ivec3(0, 0, X)"},
      {"rgba32f", "image2DArray", "ivec3(0, 0, X)"},
      {"rgba16", "imageBuffer", "X"}};
  for (const auto& [format, type, at] : images) {
    const std::string text =
        std::string("layout(binding = 1, ") + format + ") uniform " + type +
        " image;\nvoid main() { imageStore(image, " + at + ", vec4(1)); }";
    EXPECT_THAT(Difference(".comp", text, "1", "2"), StartsWith("0.1[0] word"))
        << text;
  }
}

TEST(StorageImages, OverlapOnlyOnRequest) {
  const std::string text = R"(
      layout(binding = 1, r32ui) uniform uimage2D first;
      layout(binding = 2, r32ui) uniform uimage2D second;
      void main() { imageStore(second, ivec2(0), uvec4(5000)); })";
  EXPECT_EQ(RunGlsl(".comp", text).at({0, 2})[0], 5000u);
  EXPECT_EQ(
      RunGlsl(".comp", text, vulkan::ParseJob({"--alias", "1"})).at(kImage)[0],
      5000u);
}

TEST(StorageImages, TakeGivenTexelsOfTheRightSize) {
  const std::string text = R"(
      layout(binding = 1, r32ui) uniform uimage1D image;
      void main() { imageAtomicAdd(image, 9, 2); })";
  vulkan::Job job;
  job.buffers[kImage] = Words(kSize, 40);
  EXPECT_EQ(RunGlsl(".comp", text, job).at(kImage)[9], 42u);
  job.buffers[kImage].pop_back();
  EXPECT_THAT([&] { RunGlsl(".comp", text, job); },
              testing::ThrowsMessage<vulkan::Error>(HasSubstr("64 words")));
}

}  // namespace
}  // namespace spvdirect::test
