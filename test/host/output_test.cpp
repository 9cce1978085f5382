// Validation, remarks, and how the host writes its output.

#include <filesystem>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

namespace fs = std::filesystem;

constexpr char kPrivateArray[] = R"(
%two = OpConstant %uint 2
%array = OpTypeArray %uint %two
%array_ptr = OpTypePointer Private %array
%ptr = OpTypePointer Private %uint
%takes_ptr = OpTypeFunction %void %ptr
%var = OpVariable %array_ptr Private)";

Words WithPointerArgument() {
  return AssembleMain(kPrivateArray, R"(
%first = OpAccessChain %ptr %var %zero
%call = OpFunctionCall %void %set %first)",
                      R"(
%set = OpFunction %void None %takes_ptr
%p = OpFunctionParameter %ptr
%start = OpLabel
OpStore %p %one
OpReturn
OpFunctionEnd)");
}

Words WithSelectedPointer() {
  return AssembleMain(kPrivateArray, R"(
%first = OpAccessChain %ptr %var %zero
%second = OpAccessChain %ptr %var %one
%chosen = OpSelect %ptr %true %first %second
OpStore %chosen %one)");
}

TEST_F(HostTest, IllegalPointersNeedNoFlag) {
  for (const Words& module : {WithPointerArgument(), WithSelectedPointer()}) {
    ASSERT_NE(Validate(module, "vulkan1.0"), "");
    WriteWords(dir_ / "illegal.spv", module);
    for (const std::string flag : {"--direct", "--direct-O"}) {
      Write("out.spv", Output(flag + " --target-env=vulkan1.0 illegal.spv"));
      EXPECT_EQ(Validate(ReadWords(dir_ / "out.spv"), "vulkan1.0"), "") << flag;
    }
  }
}

TEST_F(HostTest, OtherPassesDoNotRelaxTheInput) {
  WriteWords(dir_ / "illegal.spv", WithPointerArgument());
  ExpectRefusal("--say=x illegal.spv", "the input is not valid");
}

TEST_F(HostTest, OtherFaultsOfTheInputAreStillFound) {
  WriteWords(dir_ / "bad.spv",
             AssembleMain("", "%x = OpIAdd %uint %one %true"));
  ExpectRefusal("--direct bad.spv", "the input is not valid");
}

TEST_F(HostTest, TheOutputGetsNoRelaxation) {
  WriteWords(dir_ / "illegal.spv", WithPointerArgument());
  ExpectRefusal("--before-hlsl-legalization --say=x illegal.spv",
                "did not legalize");
  EXPECT_EQ(Output("--before-hlsl-legalization illegal.spv"),
            Read("illegal.spv"));
}

TEST_F(HostTest, TheOutputKeepsLayoutOptions) {
  WriteWords(dir_ / "scalar.spv", CompileText(R"(#version 450
#extension GL_EXT_scalar_block_layout : require
layout(binding = 0, scalar) buffer B { vec3 v[4]; };
void main() { vec3 copy[4] = v; v[0] = copy[int(v[1].x)]; })",
                                              "vulkan1.2"));
  const std::string arguments = "--target-env=vulkan1.2 --direct scalar.spv";
  ExpectRefusal(arguments, "the input is not valid");
  EXPECT_NE(Output(arguments + " --scalar-block-layout"), Read("scalar.spv"));
}

TEST_F(HostTest, AcceptsForwardReferencesInAnUnknownSet) {
  const auto write = [&](const std::string& operand) {
    WriteWords(dir_ / "forward.spv", Assemble(R"(OpCapability Shader
OpExtension "SPV_KHR_non_semantic_info"
OpExtension "SPV_KHR_relaxed_extended_instruction"
%set = OpExtInstImport "NonSemantic.FromTheFuture"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%early = OpExtInstWithForwardRefsKHR %void %set 1 )" +
                                                  operand + R"(
%late = OpExtInst %void %set 2 %early
%main = OpFunction %void None %fn
%entry = OpLabel
OpReturn
OpFunctionEnd)",
                                              "vulkan1.1"));
  };
  write("%late");
  EXPECT_EQ(Output("--direct forward.spv"), Read("forward.spv"));
  write("%undefined");
  ExpectRefusal("--direct forward.spv", "the input is not valid");
}

TEST_F(HostTest, AnUnchangedModuleKeepsItsLineInformation) {
  // The system's glslang writes the version that the optimizer knows.
  Write("a.comp", "#version 450\nshared uint s;\nvoid main() { s = 1; }");
  ASSERT_TRUE(
      Run({"glslangValidator", "-V", "-gV", "a.comp", "-o", "debug.spv"}).ok());
  EXPECT_NE(Output("debug.spv"), Read("debug.spv"));
  EXPECT_EQ(Output("--direct debug.spv"), Read("debug.spv"));
}

TEST_F(HostTest, RefusesWhatAPassBroke) {
  ExpectRefusal("--break in.spv", "a pass made the module invalid");
  EXPECT_TRUE(Probe("--break --skip-validation in.spv -o out.spv").ok());
}

TEST_F(HostTest, AFailureLeavesTheInputAndCreatesNothing) {
  const std::string input = Read("in.spv");
  for (const std::string flag : {"--fail", "--break"}) {
    const ProcessResult result = Probe("--direct in.spv -o in.spv " + flag);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("error: "));
    EXPECT_EQ(Probe("--direct in.spv -o new.spv " + flag).status, 1);
    EXPECT_EQ(Probe("--direct in.spv -o - " + flag).out, "");
  }
  EXPECT_EQ(Read("in.spv"), input);
  EXPECT_EQ(std::distance(fs::directory_iterator(dir_.path()), {}), 1);
}

TEST_F(HostTest, AFullDiskLosesNothing) {
  const std::string input = Read("in.spv");
  const ProcessResult result = RunLimited(
      "--fsize=512", DirectOpt({"--direct", "in.spv", "-o", "in.spv"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write 'in.spv'"));
  EXPECT_EQ(Read("in.spv"), input);
  EXPECT_EQ(std::distance(fs::directory_iterator(dir_.path()), {}), 1);

  EXPECT_THAT(Direct("in.spv -o /dev/full").err, HasSubstr("No space left"));
}

TEST_F(HostTest, NamesAnUnwritableOutput) {
  for (const std::string output : {"no/such/folder.spv", ".", "in.spv/x"}) {
    const ProcessResult result = Direct("--direct in.spv -o " + output);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("cannot write '" + output + "'"));
  }
}

TEST_F(HostTest, WritesThroughLinksAndKeepsPermissions) {
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write;
  Write("real/out.spv", "old");
  fs::permissions(dir_ / "real/out.spv", mode);
  fs::create_symlink("real/out.spv", dir_ / "link.spv");
  ASSERT_TRUE(Direct("in.spv -o link.spv").ok());
  EXPECT_TRUE(fs::is_symlink(dir_ / "link.spv"));
  EXPECT_EQ(Read("real/out.spv"), Read("in.spv"));
  EXPECT_EQ(fs::status(dir_ / "real/out.spv").permissions(), mode);
}

TEST_F(HostTest, WorksInAPipe) {
  const std::string expected = Output("--direct in.spv");
  for (const char* output : {"-", "/dev/stdout"}) {
    EXPECT_EQ(Run(DirectOpt({"--direct", "-o", output}), Read("in.spv")).out,
              expected);
  }
}

TEST_F(HostTest, PrintsRemarks) {
  WriteWords(dir_ / "kept.spv", CompileKeptCopy());
  EXPECT_THAT(Direct("--direct in.spv -o out.spv --direct-remarks").err,
              testing::ContainsRegex("palette.comp:[1-9][0-9]*: removed: "));
  const std::string text =
      Direct("--direct-remarks --direct kept.spv -o out.spv").err;
  EXPECT_THAT(text, HasSubstr(":5: kept: `snapshot` (256 bytes)"));
  EXPECT_THAT(text, testing::EndsWith(", 1 kept (256 bytes)\n"));
  EXPECT_EQ(Direct("--direct kept.spv -o out.spv").err, "");
}

TEST_F(HostTest, WritesRemarksAsJsonButNeverOverAModule) {
  EXPECT_EQ(Direct("--direct --direct-remarks=r.json in.spv -o out.spv").err,
            "");
  EXPECT_THAT(Read("r.json"), HasSubstr(R"("kind": "removed")"));

  const std::string input = Read("in.spv");
  Write("other.spv", input);
  ExpectRefusal("--direct --direct-remarks=in.spv in.spv", "is the input");
  ExpectRefusal("--direct --direct-remarks=other.spv in.spv",
                "is a SPIR-V module");
  ExpectRefusal("--direct --direct-remarks=no/r.json in.spv", "cannot write");
  EXPECT_EQ(Read("in.spv"), input);
}

TEST_F(HostTest, TheReportAndTheOutputCannotBeOneFile) {
  fs::create_directory(dir_ / "sub");
  fs::create_directory_symlink(".", dir_ / "here");
  fs::create_symlink("../x", dir_ / "sub/dangling");
  const auto refuse = [&](const std::string& report,
                          const std::string& output) {
    const ProcessResult result =
        Direct("--direct in.spv --direct-remarks=" + report + " -o " + output);
    EXPECT_EQ(result.status, 1) << report << " " << output;
    EXPECT_THAT(result.err, HasSubstr("is also written by -o"));
    EXPECT_EQ(result.out, "");
  };
  for (const char* name : {"x", "./x", "sub/../x", "here/x", "sub/dangling"}) {
    refuse(name, "x");
    refuse("x", name);
    EXPECT_FALSE(exists(dir_ / "x"));
  }
  refuse("-", "-");
  refuse("-", "/dev/stdout");
  refuse("/dev/stdout", "-");

  Write("x", "precious");
  fs::create_hard_link(dir_ / "x", dir_ / "twin");
  refuse("twin", "x");
  EXPECT_EQ(Read("x"), "precious");

  EXPECT_TRUE(
      Direct("--direct in.spv --direct-remarks=/dev/null -o /dev/null").ok());
  EXPECT_TRUE(Direct("--direct in.spv --direct-remarks=sub/y -o y").ok());
}

TEST_F(HostTest, WritesOverNoConfigFileOrPlugin) {
  Write("a.cfg", "--direct");
  fs::copy(PluginPath(), dir_ / "copy.so");
  for (const std::string flags : {"-o ./", "-o out.spv --direct-remarks=./"}) {
    const std::string start =
        "--load-pass=copy.so -Oconfig=a.cfg in.spv " + flags;
    EXPECT_THAT(Host(start + "a.cfg").err,
                HasSubstr("is a configuration file"));
    EXPECT_THAT(Host(start + "copy.so").err, HasSubstr("is a plugin"));
  }
  EXPECT_EQ(Read("a.cfg"), "--direct");
  EXPECT_TRUE(Read("copy.so") == ReadFile(PluginPath()));
}

TEST_F(HostTest, LostHelpOrRemarksAreAFailure) {
  for (const std::string arguments :
       {"--help >/dev/full",
        "--direct --direct-remarks in.spv -o out.spv 2>/dev/full"}) {
    EXPECT_EQ(Run({"sh", "-c", "\"$0\" --load-pass=spirv-direct " + arguments,
                   HostPath()})
                  .status,
              1)
        << arguments;
  }
}

}  // namespace
}  // namespace spvdirect::test
