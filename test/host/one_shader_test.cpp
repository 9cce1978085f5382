// spirv-direct on the command line of spirv-opt.

#include <chrono>
#include <filesystem>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

namespace fs = std::filesystem;

using OneShaderTest = HostTest;

TEST_F(OneShaderTest, WritesOneFileSilently) {
  const std::string expected = Output("--direct-O in.spv");
  for (const std::string output : {"out.spv", "out.bin", "in.spv"}) {
    const ProcessResult result = Batch("in.spv -o " + output);
    EXPECT_TRUE(result.ok()) << result;
    EXPECT_EQ(result.out + result.err, "");
    EXPECT_EQ(Read(output), expected);
  }
}

TEST_F(OneShaderTest, StillTakesAFolder) {
  fs::create_directory(dir_ / "old.d");
  for (const std::string folder : {"out", "new.d/", "old.d"}) {
    EXPECT_TRUE(Batch("in.spv -o " + folder).ok());
    EXPECT_TRUE(exists(dir_ / folder / "in.spv")) << folder;
  }
}

TEST_F(OneShaderTest, UsesTheStandardStreams) {
  const std::string expected = Output("--direct-O in.spv");
  EXPECT_EQ(Run({BatchPath(), "-", "-o", "-"}, Read("in.spv")).out, expected);
  EXPECT_EQ(Run({BatchPath(), "-o", "-"}, Read("in.spv")).out, expected);
  EXPECT_THAT(Run({BatchPath(), "-o", "-"}, "text").err,
              HasSubstr("<stdin>: error: "));
  const ProcessResult clash = Batch("in.spv -o - --json=-");
  EXPECT_EQ(clash.status, 1);
  EXPECT_EQ(clash.out, "");
}

TEST_F(OneShaderTest, ReadsTheConfigurationFilesOfSpirvOpt) {
  Write(
      "a.cfg",
      "--load-pass=spirv-direct\r\n--direct # no inlining\r\n--direct-remarks");
  const ProcessResult result =
      Batch("--strip-debug -Oconfig=a.cfg in.spv -o -");
  EXPECT_EQ(result.out, Output("--strip-debug -Oconfig=a.cfg in.spv"));
  EXPECT_THAT(result.err, HasSubstr(": removed: "));
  EXPECT_THAT(Batch("-Oconfig=a.cfg in.spv -o a.cfg").err,
              HasSubstr("is a configuration file"));
}

TEST_F(OneShaderTest, TakesUpstreamsOptions) {
  WriteWords(dir_ / "spec.spv", CompileText(R"(#version 450
layout(constant_id = 1) const uint kCount = 3;
layout(binding = 0) buffer B { uint n; };
void main() { n = kCount; })",
                                            "vulkan1.2"));
  ASSERT_TRUE(
      Batch("--set-spec-const-default-value 1:8 spec.spv -o out.spv").ok());
  EXPECT_THAT(Disassemble(ReadWords(dir_ / "out.spv")),
              HasSubstr("OpSpecConstant %uint 8"));
  for (const std::string flag :
       {"--validate-after-all", "--relax-logical-pointer",
        "--before-hlsl-legalization", "--preserve-interface",
        "--loop-unroll-partial 2"}) {
    EXPECT_EQ(Batch("--direct-O " + flag + " in.spv -o -").out,
              Output("--direct-O " + flag + " in.spv"))
        << flag;
  }
  EXPECT_THAT(Batch("--print-all in.spv -o out.spv").err,
              HasSubstr("OpFunction"));
}

TEST_F(OneShaderTest, LeavesAnUnchangedOutputAlone) {
  ASSERT_TRUE(Batch("in.spv -o out/").ok());
  const Path output = dir_ / "out/in.spv";
  const auto earlier = fs::last_write_time(output) - std::chrono::hours(1);
  fs::last_write_time(output, earlier);
  for (const char* arguments : {"in.spv -o out", "in.spv -o out/in.spv"}) {
    ASSERT_TRUE(Batch(arguments).ok());
    EXPECT_EQ(fs::last_write_time(output), earlier) << arguments;
  }
  // The same size is not enough.
  const std::string expected = Read(output);
  Write(output, std::string(expected.size(), 'x'));
  ASSERT_TRUE(Batch("in.spv -o out").ok());
  EXPECT_EQ(Read(output), expected);
}

}  // namespace
}  // namespace spvdirect::test
