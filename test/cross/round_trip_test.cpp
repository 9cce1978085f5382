// Real shaders through the source passes, SPIRV-Cross and glslang.

#include "test/cross/round_trip.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "test/harness/case_file.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kEnv = "vulkan1.1";

void ExpectSameResult(const Words& before, const Words& after,
                      const vulkan::Job& job = {}) {
  const vulkan::Buffers wanted = vulkan::Run(SharedDevice(), before, job);
  ASSERT_FALSE(wanted.empty()) << "the shader writes nothing";
  EXPECT_EQ(vulkan::DescribeDifference(wanted,
                                       vulkan::Run(SharedDevice(), after, job)),
            "");
}

Words CompileCase(const std::string& name) {
  return Compile(SourceDir() / "test/cases" / name, kEnv);
}

std::vector<std::string> ComputeShaderNames() {
  std::vector<std::string> names;
  for (const auto& entry :
       std::filesystem::directory_iterator(SourceDir() / "shaders")) {
    const Path& path = entry.path();
    if (path.extension() == ".comp") names.push_back(path.stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

class ShaderRoundTrip : public ::testing::TestWithParam<std::string> {};

TEST_P(ShaderRoundTrip, GivesTheSameResultAndReflection) {
  const CaseFile file =
      ReadCaseFile(SourceDir() / "test/cases/shaders" / (GetParam() + ".case"));
  ASSERT_FALSE(file.runs.empty());
  for (const std::string& env : file.envs) {
    SCOPED_TRACE(env);
    const Words input = Compile(file.source, env, file.compile);
    const RoundTrip trip = CheckRoundTrip(input, env);
    EXPECT_EQ(Validate(trip.prepared, env), "");
    EXPECT_NO_THROW(ThroughHlsl(trip.prepared));
    EXPECT_EQ(Reflect(trip.prepared), Reflect(trip.optimized));
    for (const vulkan::Job& job : file.runs) {
      ExpectSameResult(input, trip.recompiled, job);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shaders, ShaderRoundTrip,
                         ::testing::ValuesIn(ComputeShaderNames()),
                         [](const auto& shader) { return shader.param; });

TEST(RoundTrip, ALoadIsPrintedOnce) {
  const Words optimized =
      Optimize(CompileCase("value-to-let/several-uses.comp"), kEnv, {"-O"});
  EXPECT_THAT(ToGlsl(optimized), ::testing::ContainsRegex("color \\* .*color"));
  const std::string glsl =
      ToGlsl(Optimize(optimized, kEnv, {"--value-to-let"}));
  EXPECT_THAT(glsl, HasSubstr("uint light_color = "));
  EXPECT_THAT(glsl, HasSubstr("light_color * light_color"));
  EXPECT_EQ(glsl.find("light.color"), glsl.rfind("light.color"));
}

TEST(RoundTrip, DeclarationsNamedMainCompileOnceRenamed) {
  const Words input = CompileCase("rename-conflicts/named-main.spvasm");
  EXPECT_THROW(ThroughGlsl(input), std::runtime_error);
  const Words renamed = Optimize(input, kEnv, {"--rename-conflicts"});
  ExpectSameResult(input, ThroughGlsl(renamed));
  ExpectSameResult(input, ThroughHlsl(renamed));
  EXPECT_EQ(ReflectInterface(renamed), ReflectInterface(input));
}

TEST(RoundTrip, HlslTypeNamesCompileOnceRenamed) {
  const Words input = CompileCase("rename-conflicts/keywords.comp");
  EXPECT_THROW(ThroughHlsl(input), std::runtime_error);
  const Words renamed = Optimize(input, kEnv, {"--rename-conflicts=hlsl"});
  ExpectSameResult(input, ThroughHlsl(renamed));
}

// Without the renaming this HLSL compiles, and computes something else.
TEST(RoundTrip, NoLocalHidesACbufferMember) {
  const Words input = CompileCase("rename-conflicts/cbuffer-member.comp");
  EXPECT_THAT(ToHlsl(input), HasSubstr("light_color * light_color"));
  const Words renamed = Optimize(input, kEnv, {"--rename-conflicts"});
  ExpectSameResult(input, ThroughHlsl(renamed));
}

TEST(RoundTrip, AConstantArrayReachesTheCaller) {
  const Words input =
      CompileCase("value-to-let/constant-to-out-parameter.comp");
  const Words prepared = Optimize(input, kEnv, {"--value-to-let"});
  ExpectSameResult(input, ThroughGlsl(prepared));
  ExpectSameResult(input, ThroughHlsl(prepared));
}

TEST(RoundTrip, AnInsertInALoopLeavesItsOperandAlone) {
  const Words input = CompileCase("value-to-let/insert-in-a-loop.comp");
  const RoundTrip trip = CheckRoundTrip(input, kEnv);
  ExpectSameResult(input, trip.recompiled);
  ExpectSameResult(input, ThroughHlsl(trip.prepared));
}

TEST(RoundTrip, ALoadIsMadeBeforeItsIndexAdvances) {
  const Words input =
      CompileCase("value-to-let/load-before-the-counter-advances.spvasm");
  ExpectSameResult(input, CheckRoundTrip(input, kEnv).recompiled);
}

TEST(RoundTrip, ATexelPointerIsInScopeAfterItsLoop) {
  const Words input =
      CompileCase("value-to-let/texel-pointer-after-a-loop.comp");
  EXPECT_NO_THROW(ThroughHlsl(CheckRoundTrip(input, kEnv).prepared));
}

TEST(RoundTrip, ALoopKeepsItsIncrementInADebugBuild) {
  const Words input = CompileText(R"(#version 460
    layout(binding = 0) buffer B { uint n; uint v[]; };
    void main() { for (uint i = 0u; i < n; i++) v[i] = 7u; })",
                                  kEnv, ".comp", {"-gV"});
  EXPECT_THAT(
      ToGlsl(Optimize(input, kEnv,
                      {"--direct-O", "--value-to-let", "--strip-nonsemantic"})),
      HasSubstr("i++"));
}

TEST(RoundTrip, TessellationOutputsKeepTheirIndex) {
  const Words prepared =
      Optimize(CompileCase("value-to-let/invocation-id-stays.tesc"), kEnv,
               {"--direct-O", "--value-to-let"});
  EXPECT_NO_THROW(CompileText(ToGlsl(prepared), kEnv, ".tesc"));
}

TEST(RoundTrip, BuiltInsAndTwinsDrawNoRemark) {
  for (const std::string name : {"built-ins-stay.tesc", "twins-stay.comp"}) {
    const TempDir work;
    const Words input = CompileCase("rename-conflicts/" + name);
    const ProcessResult result = RunProcess(DirectOpt(
        {"--rename-conflicts", "--direct-remarks",
         WriteWords(work / "in.spv", input), "-o", work / "out.spv"}));
    EXPECT_TRUE(result.ok()) << result;
    EXPECT_THAT(result.err, Not(HasSubstr("`"))) << name;
  }
}

// The code blocks of `language` in the manual's page, in order.
std::vector<std::string> ManualExamples(const std::string& language) {
  const std::string page = ReadFile(SourceDir() / "docs/cross-compiling.md");
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> examples;
  for (size_t at = page.find(fence); at != std::string::npos;
       at = page.find(fence, at)) {
    at += fence.size();
    examples.push_back(page.substr(at, page.find("```", at) - at));
  }
  return examples;
}

std::string Unwrapped(const std::string& text) {
  std::string line;
  for (const std::string& word : SplitWords(text)) line += word + ' ';
  return line;
}

TEST(RoundTrip, TheManualShowsWhatIsPrinted) {
  const std::vector<std::string> hlsl = ManualExamples("hlsl");
  const RoundTrip trip =
      CheckRoundTrip(CompileText(ManualExamples("glsl").at(0), kEnv), kEnv);
  const std::string before = ToHlsl(trip.optimized);
  EXPECT_THROW(CompileText(before, kEnv, ".hlsl"), std::runtime_error);
  EXPECT_THAT(Unwrapped(before), HasSubstr(Unwrapped(hlsl.at(0))));
  EXPECT_THAT(Unwrapped(ToHlsl(trip.prepared)),
              HasSubstr(Unwrapped(hlsl.at(1))));
}

TEST(ReflectInterface, HoldsNestedStructsButNoLocalOnes) {
  const std::string interface = ReflectInterface(
      CompileCase("rename-conflicts/same-name-other-struct.comp"));
  EXPECT_THAT(interface, HasSubstr("\"stored\""));
  EXPECT_THAT(interface, HasSubstr("\"id\""));
  EXPECT_THAT(interface, Not(HasSubstr("\"weight\"")));
}

}  // namespace
}  // namespace spvdirect::test
