// Modules and stock flags that are newer than this build's SPIRV-Tools.

#include <regex>
#include <set>

#include "spirv-direct/optimize.h"
#include "spirv-tools/libspirv.h"
#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;

constexpr char kFuture[] = "OpExtension \"SPV_EXT_from_the_future\"\n";

// The assembler writes a word that starts with ! as it is.
struct Parts {
  std::string capabilities;
  std::string imports;
  std::string debug;
  std::string globals;
  std::string body;
};

Words Module(const std::string& extensions, const Parts& parts) {
  return Assemble("OpCapability Shader\n" + parts.capabilities + "\n" +
                      extensions + parts.imports + R"(
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
)" + parts.debug + R"(
%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%one = OpConstant %uint 1
)" + parts.globals + "\n%main = OpFunction %void None %fn\n%entry = OpLabel\n" +
                      parts.body + "\nOpReturn\nOpFunctionEnd",
                  "vulkan1.0");
}

// Each holds one thing that no release knows.
std::vector<Parts> WithUnknownValues() {
  return {{"OpCapability !60000"},
          {"", "", "OpDecorate %one !60000"},
          {"", "", "OpExecutionMode %main !60000"},
          {"", "", "", "%ptr = OpTypePointer !60000 %uint"},
          // OpTypeBool with an operand, then an unknown opcode.
          {"", "", "", "OpNop !0x00030014 %bool 1"},
          {"", "", "", "OpNop !0x0001EA60"},
          {"", "", "", "%ptr = OpTypePointer Function %uint",
           "%v = OpVariable %ptr Function\nOpStore %v %one !0x40000000"}};
}

std::string Remedy() {
  return std::string(spvSoftwareVersionString()) < "v2026.3"
             ? "scripts/setup --current"
             : "-DSPIRV_TOOLS_SOURCE_DIR=";
}

class TooNewTest : public HostTest {
 protected:
  // What each way to optimize `module` with each of `flag_sets` complains of.
  std::vector<std::string> Errors(const Words& module,
                                  const Command& flag_sets = {"--direct-O",
                                                              "-O"}) const {
    WriteWords(dir_ / "new.spv", module);
    std::vector<std::string> errors;
    for (const std::string& flag : flag_sets) {
      for (const ProcessResult& result :
           {Direct(flag + " new.spv -o out.spv"),
            Run({BatchPath(), flag, "new.spv", "-o", "out"})}) {
        EXPECT_FALSE(result.ok());
        errors.push_back(result.err);
      }
      const OptimizeResult result =
          spvdirect::Optimize(module.data(), module.size() * sizeof(module[0]),
                              {SPV_ENV_UNIVERSAL_1_6, {flag}});
      EXPECT_FALSE(result.ok);
      errors.push_back(result.messages);
    }
    return errors;
  }

  static auto IsTooNew(const std::string& name) {
    return Each(AllOf(HasSubstr("too new"), HasSubstr(name),
                      HasSubstr(Remedy()), Not(HasSubstr("valid"))));
  }
};

TEST_F(TooNewTest, NamesTheExtensionAndTheRemedy) {
  for (const Parts& parts : WithUnknownValues()) {
    EXPECT_THAT(Errors(Module(kFuture, parts)),
                IsTooNew("SPV_EXT_from_the_future"));
  }
  ExpectRefusal("--skip-validation new.spv", "too new");
}

TEST_F(TooNewTest, NamesOnlyUnknownExtensions) {
  const std::string extensions = "OpExtension \"SPV_KHR_multiview\"\n" +
                                 std::string(kFuture) +
                                 "OpExtension \"SPV_EXT_later_still\"\n";
  EXPECT_THAT(Errors(Module(extensions, WithUnknownValues()[0])),
              IsTooNew("know SPV_EXT_from_the_future, SPV_EXT_later_still;"));
}

TEST_F(TooNewTest, AnUnknownValueWithNoExtensionIsDamage) {
  for (const Parts& parts : WithUnknownValues()) {
    const std::vector<std::string> errors = Errors(Module("", parts));
    EXPECT_THAT(errors,
                Each(AllOf(HasSubstr("Invalid"), Not(HasSubstr("too new")))));
    if (parts.capabilities.empty()) {
      EXPECT_THAT(errors, Each(Not(HasSubstr(Remedy()))));
    } else {
      EXPECT_THAT(errors, Each(AllOf(HasSubstr("damaged, unless"),
                                     HasSubstr(Remedy()))));
    }
  }
}

TEST_F(TooNewTest, SomeValuesAreNewWithoutAnExtension) {
  for (const Parts& parts :
       {Parts{"", "", "OpSource !60000 1"},
        Parts{"", "", "", "", "OpLoopMerge %entry %entry !0x40000000"}}) {
    EXPECT_THAT(Errors(Module("", parts)), Each(HasSubstr(Remedy())));
  }
}

TEST_F(TooNewTest, AnUnknownExtensionDoesNotExcuseDamage) {
  Words truncated = Module(kFuture, WithUnknownValues()[0]);
  truncated.resize(truncated.size() - 3);
  EXPECT_THAT(Errors(truncated), Each(HasSubstr("truncated or damaged")));
  EXPECT_THAT(Errors(Module(kFuture, {"", "", "OpName !0 \"a\""})),
              Each(AllOf(HasSubstr("Id is 0"), Not(HasSubstr(Remedy())))));
}

TEST_F(TooNewTest, AnUnknownExtensionAloneIsNoError) {
  WriteWords(dir_ / "good.spv", Module(kFuture, {}));
  EXPECT_EQ(Output("--direct good.spv"), Read("good.spv"));
  EXPECT_THAT(Probe("--fail good.spv -o out.spv").err,
              Not(HasSubstr(Remedy())));
}

TEST_F(TooNewTest, ABrokenRuleMayBeOneThatTheExtensionLifts) {
  EXPECT_THAT(
      Errors(Module(kFuture, {"", "", "", "%v7 = OpTypeVector %uint 7"})),
      Each(AllOf(HasSubstr("TypeVector"),
                 HasSubstr("does not know SPV_EXT_from_the_future; if"))));
}

TEST_F(TooNewTest, Bfloat16NeedsTheCurrentRelease) {
  if (!ReferenceTool("glslangValidator")) GTEST_SKIP() << "no current glslang";
  const Words module = CompileText(R"(#version 460
#extension GL_EXT_bfloat16 : require
layout(binding = 0) buffer B { bfloat16_t weights[4]; float result; };
void main() { result = float(weights[1]); })",
                                   "vulkan1.3");
  if (HasOldestTools()) {
    EXPECT_THAT(Errors(module), IsTooNew("SPV_KHR_bfloat16"));
  } else {
    EXPECT_EQ(Validate(test::Optimize(module, "vulkan1.3", {"--direct-O"}),
                       "vulkan1.3"),
              "");
  }
}

TEST_F(TooNewTest, EveryFlagOfTheReferenceWorksOrIsCalledTooNew) {
  const std::optional<Path> reference = ReferenceTool("spirv-opt");
  if (!reference) GTEST_SKIP() << "no current spirv-opt";
  const auto flags_in = [](const std::string& help) {
    const std::regex entry("\n  (--[-a-z0-9]+)");
    return std::set<std::string>(
        std::sregex_token_iterator(help.begin(), help.end(), entry, 1), {});
  };
  const std::set<std::string> ours = flags_in(Host("--help").out);
  const std::set<std::string> theirs =
      flags_in(RunOrThrow({*reference, "--help"}));
  ASSERT_EQ(theirs.count("--canonicalize-ids"), 1U);
  for (const std::string& flag : theirs) {
    if (ours.count(flag) != 0) continue;
    EXPECT_THAT(Errors(ReadWords(dir_ / "in.spv"), {flag}), IsTooNew(flag));
  }
  EXPECT_EQ(Host("--canonicalize-ids in.spv -o out.spv").ok(),
            ours.count("--canonicalize-ids") == 1);
}

TEST_F(TooNewTest, VersionHasNoCommitButThatOfSpirvTools) {
  const ProcessResult result = Host("--version");
  ASSERT_TRUE(result.ok());
  const std::string text = result.out + result.err;
  const std::string release =
      std::string("SPIRV-Tools ") + spvSoftwareVersionString();
  EXPECT_THAT(text, ::testing::StartsWith(release));
  if (!exists(Path(TOOLS_SOURCE_DIR) / ".git")) {
    EXPECT_EQ(SplitWords(text), SplitWords(release));
  }
}

}  // namespace
}  // namespace spvdirect::test
