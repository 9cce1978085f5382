// The other tests trust the runner and the measure, so these check both against
// results that are worked out by hand.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/copy_bytes.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using vulkan::Buffers;
using vulkan::Job;
using vulkan::Slot;

Words Shader(const std::string& text) {
  return CompileText(R"(#version 460
      #extension GL_EXT_buffer_reference : require
      layout(binding = 0) buffer Out { uint o[]; };
      )" + text,
                     "vulkan1.2");
}

// Runs with two zeroed words of output, and returns them.
Words Output(const std::string& text, Job job) {
  job.buffers[Slot{}] = {0, 0};
  return vulkan::Run(SharedDevice(), Shader(text), job).at(Slot{});
}

TEST(Runner, BindsGivenBuffersAndDescriptorArrays) {
  Job job;
  job.buffers[{2, 3, 1}] = {40};
  job.buffers[{0, 1}] = {2, 0, 0, 0};
  EXPECT_EQ(Output(R"(
      layout(set = 2, binding = 3) buffer In { uint v; } many[2];
      layout(binding = 1) uniform U { uint u; };
      void main() { o[1] = many[1].v + u; })",
                   job),
            (Words{0, 42}));
}

TEST(Runner, SetsPushAndSpecializationConstants) {
  EXPECT_EQ(
      Output(R"(
      layout(push_constant) uniform P { uint a, b; };
      layout(constant_id = 5) const uint k = 1;
      void main() { o[0] = a * b; o[1] = k; })",
             vulkan::ParseJob(SplitWords("--push 6 --push 7 --spec 5=9"))),
      (Words{42, 9}));
}

TEST(Runner, AliasesBindingsOnlyOnRequest) {
  const std::string text = R"(
      layout(binding = 1) buffer Other { uint other[]; };
      layout(binding = 2, r32ui) uniform uimageBuffer texels;
      void main() { o[0] = 1; other[1] = 2; imageStore(texels, 0, uvec4(1)); })";
  EXPECT_EQ(Output(text, {}), (Words{1, 0}));
  EXPECT_EQ(Output(text, vulkan::ParseJob({"--alias", "1"})), (Words{1, 2}));
  Job pair;
  pair.aliases[{0, 1}] = {0, 0};
  EXPECT_EQ(Output(text, pair), (Words{1, 2}));
}

TEST(Runner, PassesDeviceAddresses) {
  Job job;
  job.addresses = 2;
  job.buffers[{Slot::kAddressed, 1}] = {42};
  EXPECT_EQ(Output(R"(
      layout(buffer_reference) buffer Ref { uint v; };
      layout(push_constant) uniform P { Ref first, second; };
      void main() { o[0] = second.v; })",
                   job),
            (Words{42, 0}));
}

TEST(Runner, ReportsOnlyChangedBuffersAndFollowsTheSeed) {
  const Words module = Shader(R"(
      layout(binding = 1) buffer In { uint v[]; };
      void main() { o[0] = 1024 + v[0] + 1024 * v[1]; })");
  const Buffers first = vulkan::Run(SharedDevice(), module);
  const Words in = Job().InitialContents({0, 1});
  ASSERT_EQ(first.size(), 1u);
  EXPECT_EQ(first.at(Slot{})[0], 1024 + in[0] + 1024 * in[1]);
  EXPECT_EQ(vulkan::DescribeDifference(first, first), "");
  const Buffers second =
      vulkan::Run(SharedDevice(), module, vulkan::ParseJob({"--seed", "2"}));
  EXPECT_THAT(vulkan::DescribeDifference(first, second),
              HasSubstr("0.0[0] word 0 is"));
}

TEST(Runner, NamesWhatItCannotDo) {
  const auto fails_with = [](const char* text) {
    return ThrowsMessage<vulkan::Error>(HasSubstr(text));
  };
  const Words rays = CompileText(R"(#version 460
      #extension GL_EXT_ray_query : require
      layout(binding = 0) uniform accelerationStructureEXT scene;
      void main() {})",
                                 "vulkan1.2");
  EXPECT_THAT([&] { vulkan::Run(SharedDevice(), rays); },
              fails_with("only buffers, images and samplers"));
  EXPECT_THAT([] { vulkan::Run(SharedDevice(), Words(9)); },
              fails_with("not a SPIR-V module"));
  EXPECT_THAT([] { vulkan::ParseJob(SplitWords("--seed x")); },
              fails_with("needs a number"));
}

TEST(Measure, CountsWrittenLocalsAndWholeMoves) {
  const Measure measure = MeasureModule(Shader(R"(
      shared uvec2 source[8];
      void set(out uint a[3]) { a[o[0]] = 1; }
      void main() {
        uvec2 copy[8] = source;
        uint filled[3];
        set(filled);
        o[0] = copy[o[1]].x + filled[o[1]];
      })"));
  // `copy`, `filled` and the temporary for the argument.
  EXPECT_EQ(measure.local_bytes, 64u + 12 + 12);
  EXPECT_EQ(measure.moved_bytes, 2u * (64 + 12));
  EXPECT_EQ(measure.functions, 2u);
}

TEST(Process, ReportsStreamsAndStatus) {
  const ProcessResult result = RunProcess(
      {"sh", "-c", "cat; echo $WORD >&2; exit 3"}, {"", {"WORD=b"}, "a"});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.out, "a");
  EXPECT_EQ(result.err, "b\n");
}

}  // namespace
}  // namespace spvdirect::test
