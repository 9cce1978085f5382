#include "tools/fuzz/interpreter/interpreter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/spirv.h"
#include "tools/fuzz/interpreter/components.h"

namespace spvdirect::fuzz {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using vulkan::Words;

// Runs `body` in two invocations, and stores its %value in the buffer.
Execution InterpretBody(const std::string& body) {
  const std::string text = R"(
    OpCapability Shader
    OpCapability Int8
    OpCapability Int64
    OpCapability GroupNonUniformArithmetic
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %lane
    OpExecutionMode %main LocalSize 2 1 1
    OpDecorate %lane BuiltIn LocalInvocationIndex
    OpDecorate %Words ArrayStride 4
    OpDecorate %Block Block
    OpMemberDecorate %Block 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %bool = OpTypeBool
    %char = OpTypeInt 8 1
    %long = OpTypeInt 64 1
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %subgroup = OpConstant %uint 3
    %minus_seven = OpConstant %char -7
    %three = OpConstant %char 3
    %two = OpConstant %uint 2
    %Words = OpTypeArray %uint %two
    %Block = OpTypeStruct %Words
    %in_uint = OpTypePointer Input %uint
    %buffer_Block = OpTypePointer StorageBuffer %Block
    %buffer_uint = OpTypePointer StorageBuffer %uint
    %push_Block = OpTypePointer PushConstant %Block
    %push_uint = OpTypePointer PushConstant %uint
    %lane = OpVariable %in_uint Input
    %buffer = OpVariable %buffer_Block StorageBuffer
    %push = OpVariable %push_Block PushConstant
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %id = OpLoad %uint %lane
  )" + body + R"(
    %out = OpAccessChain %buffer_uint %buffer %zero %id
    OpStore %out %value
    OpReturn
    OpFunctionEnd)";
  vulkan::Job job;
  job.buffers[{}] = {0, 0};
  job.push_constants = {5, 6};
  return Interpret(Module(test::Assemble(text, "vulkan1.1"), {}), job);
}

std::string ReadPushConstant(const std::string& index) {
  return "%at = OpAccessChain %push_uint %push %zero " + index +
         "\n%value = OpLoad %uint %at";
}

TEST(Interpreter, Computes) {
  const Execution execution = InterpretBody(ReadPushConstant("%zero"));
  EXPECT_THAT(execution.fault, IsEmpty());
  EXPECT_EQ(execution.changed.at({}), (vulkan::Words{5, 5}));
  EXPECT_FALSE(execution.breaks_uniformity);
}

TEST(Interpreter, NoticesADivergentIndex) {
  EXPECT_TRUE(InterpretBody(ReadPushConstant("%id")).breaks_uniformity);
}

TEST(Interpreter, NoticesAnIndexOutOfBounds) {
  EXPECT_THAT(InterpretBody(ReadPushConstant("%two")).fault,
              HasSubstr("out of bounds"));
}

TEST(Interpreter, NoticesAnExtractOutOfBoundsThatDoesNotRun) {
  EXPECT_THAT(InterpretBody(R"(
    OpReturn
    %never = OpLabel
    %words = OpUndef %Words
    %value = OpCompositeExtract %uint %words 2)")
                  .fault,
              HasSubstr("out of bounds"));
}

TEST(Interpreter, NoticesAnUndefinedResult) {
  EXPECT_THAT(
      InterpretBody("%u = OpUndef %uint\n%value = OpIAdd %uint %u %id").fault,
      HasSubstr("undefined"));
}

// The %value of each invocation.
Words ValuesOf(const std::string& body) {
  Execution execution = InterpretBody(body);
  EXPECT_THAT(execution.fault, IsEmpty());
  return execution.changed[{}];
}

TEST(Interpreter, DividesNarrowSignedNumbers) {
  const auto result = [](const std::string& opcode) {
    return static_cast<int32_t>(ValuesOf("%c = " + opcode +
                                         " %char %minus_seven %three\n" +
                                         "%value = OpSConvert %uint %c")
                                    .at(0));
  };
  EXPECT_EQ(result("OpSDiv"), -2);
  EXPECT_EQ(result("OpSRem"), -1);
  EXPECT_EQ(result("OpSMod"), 2);
}

TEST(Interpreter, NoticesAnUnusedDivisionByZero) {
  EXPECT_THAT(InterpretBody("%q = OpUDiv %uint %two %id\n"
                            "%value = OpCopyObject %uint %two")
                  .fault,
              HasSubstr("division by zero"));
}

TEST(Interpreter, RoundsHalvesToNearestEven) {
  const std::pair<double, uint64_t> halves[] = {
      {1, 0x3c00},       {-2.5, 0xc100},  {2049, 0x6800},    {2051, 0x6802},
      {65504, 0x7bff},   {65520, 0x7c00}, {0x1p-14, 0x0400}, {0x1p-24, 0x0001},
      {0x1p-26, 0x0000}, {2047.5, 0x6800}};
  for (const auto& [number, bits] : halves) {
    EXPECT_EQ(EncodeFloat(number, 16).bits, bits) << number;
    EXPECT_EQ(EncodeFloat(DecodeFloat(bits, 16), 16).bits, bits) << number;
  }
}

TEST(Interpreter, SwitchesOnAllOfAWideSelector) {
  EXPECT_EQ(ValuesOf(R"(
    %wide = OpSConvert %long %minus_seven
    OpSelectionMerge %merge None
    OpSwitch %wide %merge 4294967289 %low_word -7 %both_words
    %low_word = OpLabel
    OpUnreachable
    %both_words = OpLabel
    OpBranch %merge
    %merge = OpLabel
    %value = OpPhi %uint %one %entry %two %both_words)"),
            (Words{2, 2}));
}

TEST(Interpreter, NoticesAPathToOpUnreachable) {
  EXPECT_THAT(InterpretBody("OpUnreachable\n%never = OpLabel\n"
                            "%value = OpUndef %uint")
                  .fault,
              HasSubstr("OpUnreachable"));
}

constexpr char kCountActive[] =
    "%value = OpGroupNonUniformIAdd %uint %subgroup Reduce %one\n";

// Invocation N breaks out of the loop in iteration N.
std::string LoopWithBreak(const std::string& before_break,
                          const std::string& after_loop) {
  return R"(
    OpBranch %header
    %header = OpLabel
    %i = OpPhi %uint %zero %entry %next %continue
    %leaves = OpIEqual %bool %i %id
    OpLoopMerge %merge %continue None
    OpBranchConditional %leaves %break %continue
    %break = OpLabel
  )" + before_break +
         R"(
    OpBranch %merge
    %continue = OpLabel
    %next = OpIAdd %uint %i %one
    OpBranch %header
    %merge = OpLabel
  )" + after_loop;
}

TEST(Interpreter, KeepsTheBlockBeforeABreakInItsIteration) {
  EXPECT_EQ(ValuesOf(LoopWithBreak(kCountActive, "")), (Words{1, 1}));
  EXPECT_EQ(ValuesOf(LoopWithBreak("", kCountActive)), (Words{2, 2}));
}

TEST(Interpreter, KeepsTheArmsOfABranchApart) {
  EXPECT_EQ(ValuesOf(R"(
    %is_first = OpIEqual %bool %id %zero
    OpSelectionMerge %merge None
    OpBranchConditional %is_first %then %merge
    %then = OpLabel
    %inside = OpGroupNonUniformIAdd %uint %subgroup Reduce %two
    OpBranch %merge
    %merge = OpLabel
    %own = OpPhi %uint %inside %then %one %entry
    %value = OpGroupNonUniformIAdd %uint %subgroup InclusiveScan %own)"),
            (Words{2, 3}));
}

}  // namespace
}  // namespace spvdirect::fuzz
