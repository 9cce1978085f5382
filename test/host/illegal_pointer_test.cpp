// An illegal pointer that is left is an error with every release of
// SPIRV-Tools, and a legal one is not.

#include <string>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

struct PointerForm {
  const char* name;
  const char* capability;
  const char* code;
  bool is_legal;
};

void PrintTo(const PointerForm& form, std::ostream* out) { *out << form.name; }

Words AssembleForm(const PointerForm& form) {
  return Assemble(std::string("OpCapability Shader\nOpCapability ") +
                      form.capability + R"(
    OpCapability PhysicalStorageBufferAddresses
    OpMemoryModel PhysicalStorageBuffer64 GLSL450
    OpEntryPoint GLCompute %main "main" %a %b
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %words ArrayStride 4
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpMemberDecorate %Data 0 ColMajor
    OpMemberDecorate %Data 0 MatrixStride 8
    OpMemberDecorate %Data 1 Offset 16
    OpDecorate %List Block
    OpMemberDecorate %List 0 Offset 0
    OpDecorate %a DescriptorSet 0
    OpDecorate %a Binding 0
    OpDecorate %b DescriptorSet 0
    OpDecorate %b Binding 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %vec2 = OpTypeVector %float 2
    %mat2 = OpTypeMatrix %vec2 2
    %true = OpConstantTrue %bool
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %words = OpTypeRuntimeArray %float
    %Data = OpTypeStruct %mat2 %words
    %List = OpTypeStruct %words
    %ptr_data = OpTypePointer StorageBuffer %Data
    %ptr_list = OpTypePointer StorageBuffer %List
    %ptr = OpTypePointer StorageBuffer %float
    %Holder = OpTypeStruct %uint %ptr
    %Holders = OpTypeArray %Holder %one
    %ptr_holders = OpTypePointer Function %Holders
    %ptr_ptr = OpTypePointer Function %ptr
    %takes = OpTypeFunction %void %ptr
    %a = OpVariable %ptr_data StorageBuffer
    %b = OpVariable %ptr_list StorageBuffer
    %f = OpFunction %void None %takes
    %p = OpFunctionParameter %ptr
    %start = OpLabel
    OpReturn
    OpFunctionEnd
    %main = OpFunction %void None %fn
    %entry = OpLabel
  )" + form.code + "\nOpReturn\nOpFunctionEnd",
                  "vulkan1.2");
}

constexpr char kInLocal[] = "%local = OpVariable %ptr_holders Function";
constexpr char kArgument[] = R"(
  %x = OpAccessChain %ptr %b %zero %zero
  %call = OpFunctionCall %void %f %x)";
constexpr char kTwoBuffers[] = R"(
  %x = OpAccessChain %ptr %a %one %zero
  %y = OpAccessChain %ptr %b %zero %zero
  %chosen = OpSelect %ptr %true %x %y)";

constexpr PointerForm kForms[] = {
    {"InLocal", "Matrix", kInLocal, false},
    {"InLocalWithCapability", "VariablePointersStorageBuffer", kInLocal, true},
    {"Argument", "Matrix", kArgument, false},
    {"ArgumentWithCapability", "VariablePointersStorageBuffer", kArgument,
     true},
    {"TwoBuffers", "VariablePointersStorageBuffer", kTwoBuffers, false},
    {"TwoBuffersWithCapability", "VariablePointers", kTwoBuffers, true},
    {"InConstructedValue", "VariablePointers", R"(
      %x = OpAccessChain %ptr %b %zero %zero
      %held = OpCompositeConstruct %Holder %one %x)",
     false},
    {"Extracted", "VariablePointers", R"(
      %held = OpUndef %Holder
      %x = OpCompositeExtract %ptr %held 1)",
     false},
    {"IntoMatrixThroughLocal", "VariablePointers", R"(
      %local = OpVariable %ptr_ptr Function
      %x = OpAccessChain %ptr %a %zero %one %one
      OpStore %local %x
      %loaded = OpLoad %ptr %local)",
     false},
    {"LengthOfChosenBuffer", "VariablePointers", R"(
      %chosen = OpSelect %ptr_list %true %b %b
      %length = OpArrayLength %uint %chosen 0)",
     false},
};

class IllegalPointerTest : public HostTest,
                           public ::testing::WithParamInterface<PointerForm> {};

// This pass legalizes nothing, and the option lets the input in.
TEST_P(IllegalPointerTest, IsAnErrorIfItIsLeft) {
  WriteWords(dir_ / "form.spv", AssembleForm(GetParam()));
  const std::string arguments =
      "--before-hlsl-legalization --rename-conflicts form.spv";
  if (GetParam().is_legal) {
    EXPECT_NE(Output(arguments), "");
  } else {
    ExpectRefusal(arguments, "the input needs legalizing");
  }
}

INSTANTIATE_TEST_SUITE_P(Forms, IllegalPointerTest,
                         ::testing::ValuesIn(kForms));

}  // namespace

}  // namespace spvdirect::test
