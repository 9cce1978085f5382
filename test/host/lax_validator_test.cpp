// Faulty modules that the validator of SPIRV-Tools 2025.1 accepts.

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

TEST_F(HostTest, RefusesAFunctionThatLacksAParameter) {
  WriteWords(
      dir_ / "bad.spv",
      AssembleMain(
          "%ptr = OpTypePointer Function %uint\n%takes = OpTypeFunction %void "
          "%ptr",
          "%v = OpVariable %ptr Function\n%call = OpFunctionCall %void %f %v",
          "%f = OpFunction %void None %takes\n%l = "
          "OpLabel\nOpReturn\nOpFunctionEnd"));
  ExpectRefusal("--direct --direct-remarks bad.spv", "fewer parameters");
  ExpectRefusal("--direct-O bad.spv", "fewer parameters");
}

TEST_F(HostTest, RefusesUnreachableCodeThatUsesAnotherFunctionsValue) {
  WriteWords(dir_ / "bad.spv",
             AssembleMain(
                 "%ptr = OpTypePointer Function %uint",
                 "%local = OpVariable %ptr Function",
                 "%f = OpFunction %void None %fn\n%first = OpLabel\nOpReturn\n"
                 "%never = OpLabel\n%stolen = OpLoad %uint "
                 "%local\nOpReturn\nOpFunctionEnd"));
  ExpectRefusal("--direct --direct-remarks bad.spv", "another function");
  ExpectRefusal("--direct-O bad.spv", "another function");
}

// 2025.1 does not know this set, and so takes any operands in it.
Words WithNewerDebugInstruction(const std::string& text) {
  const std::string start = R"(
    OpCapability Shader
    OpExtension "SPV_KHR_non_semantic_info"
    %debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.199"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %name = OpString "a.comp"
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %one = OpConstant %uint 1
    %ptr = OpTypePointer Function %uint
    %source = OpExtInst %void %debug 35 %name
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %local = OpVariable %ptr Function %one
    %value = OpLoad %uint %local
    %inst = OpExtInst %void %debug )";
  return Assemble(start + text + "\nOpReturn\nOpFunctionEnd", "vulkan1.1");
}

// A newer validator finds the fault before our passes can say `ours`.
std::string Complaint(const char* ours) {
  return HasOldestTools() ? ours : "the input is not valid";
}

Words WithNewerDebugLine(const std::string& operands) {
  return WithNewerDebugInstruction("103 %source " + operands);
}

// glslang's -gV writes such a DebugSource.
TEST_F(HostTest, ReportsAFaultInALineWhoseSourceHasNoText) {
  WriteWords(dir_ / "bad.spv",
             WithNewerDebugLine(
                 "%one %one %one %one\n%sum = OpFAdd %uint %value %value"));
  ExpectRefusal("--direct-O bad.spv", "the input is not valid");
}

TEST_F(HostTest, RefusesADebugInstructionThatLacksOperands) {
  // DebugDeclare, DebugValue and DebugFunctionDefinition.
  for (const char* text : {"28 %source %local", "29 %value", "101 %main"}) {
    WriteWords(dir_ / "bad.spv", WithNewerDebugInstruction(text));
    ExpectRefusal("--direct --direct-remarks bad.spv",
                  Complaint("too few operands"));
    ExpectRefusal("--direct-O bad.spv", Complaint("too few operands"));
  }
}

TEST_F(HostTest, RefusesDebugLinesThatSpirvToolsCannotRead) {
  WriteWords(dir_ / "good.spv", WithNewerDebugLine("%one %one %one %one"));
  EXPECT_NE(Output("--direct-O good.spv"), "");
  WriteWords(dir_ / "bad.spv", WithNewerDebugLine("%value %one %one %one"));
  ExpectRefusal("--direct-O bad.spv", Complaint("uses a run-time value"));
  WriteWords(dir_ / "new.spv", WithNewerDebugLine("%one %one %one %one %one"));
  if (HasOldestTools()) {
    ExpectRefusal("--direct-O new.spv",
                  "parts of NonSemantic.Shader.DebugInfo.199");
  } else {
    EXPECT_THAT(Output("--direct-O new.spv"),
                HasSubstr("NonSemantic.Shader.DebugInfo.199"));
  }
  EXPECT_NE(Output("--strip-nonsemantic --direct-O new.spv"), "");
}

// Newer validators refuse the input.
TEST_F(HostTest, AnAlignmentOfZeroDoesNotBecomeNone) {
  WriteWords(dir_ / "zero.spv", Assemble(R"(
    OpCapability Shader
    OpCapability PhysicalStorageBufferAddresses
    OpMemoryModel PhysicalStorageBuffer64 GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %pair ArrayStride 4
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %v2uint = OpTypeVector %uint 2
    %two = OpConstant %uint 2
    %bits = OpConstantComposite %v2uint %two %two
    %pair = OpTypeArray %uint %two
    %ptr_pair = OpTypePointer PhysicalStorageBuffer %pair
    %ptr_uint = OpTypePointer PhysicalStorageBuffer %uint
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %from = OpBitcast %ptr_pair %bits
    %to = OpBitcast %ptr_uint %bits
    %all = OpLoad %pair %from Aligned 0
    %one = OpCompositeExtract %uint %all 1
    OpStore %to %one Aligned 4
    OpReturn
    OpFunctionEnd)",
                                         "vulkan1.2"));
  const ProcessResult result = Direct("--direct zero.spv -o out.spv");
  EXPECT_THAT(result.err, Not(HasSubstr("made the module invalid")));
  EXPECT_EQ(result.ok(), Host("zero.spv -o same.spv").ok()) << result;
}

TEST_F(HostTest, AnOpCopyMemoryToReadOnlyMemoryDoesNotBecomeAStore) {
  const std::string start = R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %id %push %uniform
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %id BuiltIn LocalInvocationIndex
    OpDecorate %Word Block
    OpMemberDecorate %Word 0 Offset 0
    OpDecorate %uniform DescriptorSet 0
    OpDecorate %uniform Binding 0
    %void = OpTypeVoid
    %fn_void = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %uint_0 = OpConstant %uint 0
    %uint_1 = OpConstant %uint 1
    %uint_2 = OpConstant %uint 2
    %pair = OpTypeArray %uint %uint_2
    %numbers = OpConstantComposite %pair %uint_1 %uint_2
    %Word = OpTypeStruct %uint
    %ptr_pair = OpTypePointer Function %pair
    %ptr_own_word = OpTypePointer Function %uint
    %ptr_id = OpTypePointer Input %uint
    %ptr_push = OpTypePointer PushConstant %Word
    %ptr_push_word = OpTypePointer PushConstant %uint
    %ptr_uniform = OpTypePointer Uniform %Word
    %ptr_uniform_word = OpTypePointer Uniform %uint
    %id = OpVariable %ptr_id Input
    %push = OpVariable %ptr_push PushConstant
    %uniform = OpVariable %ptr_uniform Uniform
    %main = OpFunction %void None %fn_void
    %entry = OpLabel
    %copy = OpVariable %ptr_pair Function
    OpStore %copy %numbers
    %element = OpAccessChain %ptr_own_word %copy %uint_1
    %in_push = OpAccessChain %ptr_push_word %push %uint_0
    %in_uniform = OpAccessChain %ptr_uniform_word %uniform %uint_0
    OpCopyMemory )";
  for (const char* target : {"%id", "%in_push", "%in_uniform"}) {
    WriteWords(dir_ / "lax.spv",
               Assemble(start + target + " %element\nOpReturn\nOpFunctionEnd",
                        "vulkan1.2"));
    const std::string input = "--target-env=vulkan1.2 lax.spv -o out.spv";
    const ProcessResult result = Direct("--direct " + input);
    EXPECT_EQ(result.ok(), Host(input).ok()) << target << ": " << result;
  }
}

}  // namespace
}  // namespace spvdirect::test
