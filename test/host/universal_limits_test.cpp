// Modules at SPIR-V's universal limits stay within them, or get a clear error.

#include <string>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

// Joins the texts for 0 to `count` - 1. Each # in `text` is that number.
std::string Numbered(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    for (const char c : text)
      all += c == '#' ? std::to_string(i) : std::string(1, c);
  }
  return all;
}

class UniversalLimitsTest : public HostTest {
 protected:
  // The host validates its output, and that checks the limits.
  Measure Optimized(const Words& module) {
    WriteWords(dir_ / "limit.spv", module);
    const ProcessResult result = Direct("--direct limit.spv -o out.spv");
    EXPECT_TRUE(result.ok()) << result;
    return MeasureModule(ReadWords(dir_ / "out.spv"));
  }
};

constexpr char kPair[] = R"(
  %two = OpConstant %uint 2
  %pair = OpTypeArray %uint %two
  %numbers = OpConstantComposite %pair %two %one
  %ptr_pair = OpTypePointer Function %pair
  %ptr_uint = OpTypePointer Function %uint
  %ptr_global = OpTypePointer Workgroup %uint
  %sink = OpVariable %ptr_global Workgroup
)";

// Reads a table at a run-time index.
constexpr char kReadTable[] = R"(
  %copy = OpVariable %ptr_pair Function
  OpStore %copy %numbers
  %at = OpLoad %uint %sink
  %element = OpAccessChain %ptr_uint %copy %at
  %value = OpLoad %uint %element
  OpStore %sink %value
)";

TEST_F(UniversalLimitsTest, AddsNoTableToTheMostGlobals) {
  const auto with_globals = [](int count) {
    return AssembleMain(
        kPair + Numbered(count - 1, "%g# = OpVariable %ptr_global Workgroup\n"),
        kReadTable);
  };
  EXPECT_EQ(Optimized(with_globals(1000)).copy_bytes(), 0);
  EXPECT_GT(Optimized(with_globals(65535)).copy_bytes(), 0);
}

// Each of `count` arguments is an element of another local.
Words WithPointerArguments(int count) {
  return AssembleMain(
      kPair + ("%takes = OpTypeFunction %void" + Numbered(count, " %ptr_uint")),
      Numbered(count, "%v# = OpVariable %ptr_pair Function\n") +
          Numbered(count, "%e# = OpAccessChain %ptr_uint %v# %one\n") +
          "%call = OpFunctionCall %void %f" + Numbered(count, " %e#"),
      "%f = OpFunction %void None %takes\n" +
          Numbered(count, "%p# = OpFunctionParameter %ptr_uint\n") +
          "%start = OpLabel\n" + Numbered(count, "OpStore %p# %one\n") +
          "OpReturn\nOpFunctionEnd");
}

TEST_F(UniversalLimitsTest,
       NamesAFunctionWhosePointersNeedOneParameterTooMany) {
  EXPECT_EQ(Optimized(WithPointerArguments(254)).functions, 2);
  WriteWords(dir_ / "wide.spv", WithPointerArguments(255));
  ExpectRefusal("--direct wide.spv", "needs 256 parameters");
}

// The clone for a struct argument takes each plain member as a parameter.
TEST_F(UniversalLimitsTest, PassesAStructWholeIfItsMembersAreTooMany) {
  const auto with_members = [](int count) {
    return CompileText(
        "#version 450\nlayout(binding = 0) uniform In { uvec4 rows[256]; };\n"
        "layout(binding = 1) buffer Out { uint dst[]; };\n"
        "struct S { uvec4 rows[256]; " +
            Numbered(count, "uint m#; ") +
            "};\n"
            "uint f(S s) { return s.rows[dst[0] & 255u].x" +
            Numbered(count, " + s.m#") +
            "; }\n"
            "void main() { S s; s.rows = rows; " +
            Numbered(count, "s.m# = atomicAdd(dst[#], 1u); ") +
            "dst[1] = f(s); }",
        "vulkan1.2", ".comp");
  };
  EXPECT_EQ(Optimized(with_members(200)).copy_bytes(), 0);
  EXPECT_GT(Optimized(with_members(300)).copy_bytes(), 0);
}

// The source lies 200 arrays deep, and its copy is read 100 deep.
TEST_F(UniversalLimitsTest, SplitsAnAccessChainWithTooManyIndices) {
  std::string types = kPair + std::string("%t0 = OpTypeArray %uint %two\n");
  for (int i = 1; i < 300; ++i) {
    types += "%t" + std::to_string(i) + " = OpTypeArray %t" +
             std::to_string(i - 1) + " %one\n";
  }
  const Words module = AssembleMain(
      types + R"(
        %ptr_deep = OpTypePointer Workgroup %t299
        %ptr_part = OpTypePointer Workgroup %t99
        %ptr_copy = OpTypePointer Function %t99
        %deep = OpVariable %ptr_deep Workgroup)",
      "%copy = OpVariable %ptr_copy Function\n%at = OpLoad %uint %sink\n"
      "%part = OpAccessChain %ptr_part %deep" +
          Numbered(200, " %zero") +
          "\n%whole = OpLoad %t99 %part\nOpStore %copy %whole\n"
          "%element = OpAccessChain %ptr_uint %copy" +
          Numbered(99, " %zero") +
          " %at\n%value = OpLoad %uint %element\nOpStore %sink %value");
  EXPECT_EQ(Optimized(module).copy_bytes(), 0);
}

// Before SPIR-V 1.4, another layout takes an instruction with every element.
TEST_F(UniversalLimitsTest, ConvertsMoreElementsThanOneInstructionHolds) {
  const Words module = Assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %laid_out ArrayStride 4
    OpDecorate %Data BufferBlock
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %length = OpConstant %uint 66000
    %laid_out = OpTypeArray %uint %length
    %plain = OpTypeArray %uint %length
    %Data = OpTypeStruct %laid_out
    %ptr_data = OpTypePointer Uniform %Data
    %ptr_laid_out = OpTypePointer Uniform %laid_out
    %ptr_plain = OpTypePointer Uniform %plain
    %ptr_shared = OpTypePointer Workgroup %plain
    %takes = OpTypeFunction %void %ptr_plain
    %data = OpVariable %ptr_data Uniform
    %shared = OpVariable %ptr_shared Workgroup
    %f = OpFunction %void None %takes
    %p = OpFunctionParameter %ptr_plain
    %start = OpLabel
    %all = OpLoad %plain %p
    OpStore %shared %all
    OpReturn
    OpFunctionEnd
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %array = OpAccessChain %ptr_laid_out %data %zero
    %call = OpFunctionCall %void %f %array
    OpReturn
    OpFunctionEnd)",
                                "vulkan1.0");
  EXPECT_EQ(Optimized(module).functions, 2);
}

TEST_F(UniversalLimitsTest, CutsANameThatGrowsTooLong) {
  const std::string name(40000, 'n');
  const Words module = Assemble(R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %copy ")" + name + R"("
    OpMemberName %S 0 ")" + name + R"("
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1)" + kPair +
                                    R"(
    %S = OpTypeStruct %pair %pair
    %ptr_S = OpTypePointer Function %S
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %copy = OpVariable %ptr_S Function
    %at = OpLoad %uint %sink
    %written = OpAccessChain %ptr_uint %copy %zero %at
    OpStore %written %at
    %other = OpLoad %uint %sink
    %read = OpAccessChain %ptr_uint %copy %zero %other
    %value = OpLoad %uint %read
    OpStore %sink %value
    OpReturn
    OpFunctionEnd)",
                                "vulkan1.0");
  EXPECT_EQ(Optimized(module).copy_bytes(), 8);
  const std::string cut = (name + "_" + name).substr(0, 65535);
  EXPECT_NE(Read("out.spv").find(cut + '\0'), std::string::npos);
}

}  // namespace

}  // namespace spvdirect::test
