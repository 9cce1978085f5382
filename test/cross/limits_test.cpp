// The source passes on input that is too large for a case file.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>
#include <string>

#include "test/support/spirv.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kEnv = "vulkan1.1";

// Loads %v0, runs `body` and stores %last.
Words ModuleWith(const std::string& names, const std::string& body) {
  return Assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    )" + names + R"(
    %void = OpTypeVoid
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    %Pointer = OpTypePointer Private %uint
    %state = OpVariable %Pointer Private
    %Main = OpTypeFunction %void
    %main = OpFunction %void None %Main
    %entry = OpLabel
    %v0 = OpLoad %uint %state
    )" + body + R"(
    OpStore %state %last
    OpReturn
    OpFunctionEnd)",
                  kEnv);
}

// Each of `length` sums adds one to the one before.
std::string ChainOfSums(int length) {
  std::ostringstream body;
  for (int i = 1; i < length; ++i) {
    body << "%v" << i << " = OpIAdd %uint %v" << i - 1 << " %one\n";
  }
  body << "%last = OpIAdd %uint %v" << length - 1 << " %one\n";
  return body.str();
}

TEST(SourceLimits, ADeepExpressionStaysInline) {
  const Words input = ModuleWith("", ChainOfSums(100000));
  EXPECT_TRUE(Optimize(input, kEnv, {"--value-to-let"}) == input);
}

TEST(SourceLimits, ManyValuesOfOneNameAreNumberedInOrder) {
  constexpr int kCount = 20000;
  std::ostringstream names;
  for (int i = 0; i < kCount; ++i) names << "OpName %v" << i << " \"x\"\n";
  const std::string text =
      Disassemble(Optimize(ModuleWith(names.str(), ChainOfSums(kCount)), kEnv,
                           {"--value-to-let", "--rename-conflicts"}));
  EXPECT_THAT(text, HasSubstr("%x_19999 = OpCopyObject"));
  EXPECT_THAT(text, Not(HasSubstr("\"x_20000\"")));
}

TEST(SourceLimits, ANameThatIsTooLongForGlslIsCut) {
  const auto renamed = [](size_t length) {
    const std::string name = "OpName %v0 \"" + std::string(length, 'n') + "\"";
    return Disassemble(Optimize(ModuleWith(name, ChainOfSums(1)), kEnv,
                                {"--rename-conflicts"}));
  };
  EXPECT_THAT(renamed(1024), HasSubstr('"' + std::string(1024, 'n') + '"'));
  EXPECT_THAT(renamed(1025), HasSubstr('"' + std::string(1000, 'n') + '"'));
}

TEST(SourceLimits, RunningOutOfIdsIsAnError) {
  constexpr size_t kBoundWord = 3;
  constexpr uint32_t kMaxBound = 0x3FFFFF;
  Words input = ModuleWith("", "%last = OpIAdd %uint %v0 %v0");
  input[kBoundWord] = kMaxBound - 1;
  EXPECT_EQ(Optimize(input, kEnv, {"--value-to-let"})[kBoundWord], kMaxBound);
  input[kBoundWord] = kMaxBound;
  EXPECT_THAT(
      [&] { Optimize(input, kEnv, {"--value-to-let"}); },
      ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("ID overflow")));
}

}  // namespace
}  // namespace spvdirect::test
