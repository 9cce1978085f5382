#include "test/unit/module_fixture.h"

#include <cctype>
#include <cstdlib>
#include <vector>

#include "source/opt/build_module.h"
#include "spirv-tools/libspirv.hpp"

namespace spvdirect::test {
namespace {

constexpr spv_target_env kEnvironment = SPV_ENV_UNIVERSAL_1_3;

constexpr char kHeader[] = R"(
  OpCapability Shader
  OpCapability PhysicalStorageBufferAddresses
  OpExtension "SPV_KHR_physical_storage_buffer"
  OpMemoryModel PhysicalStorageBuffer64 GLSL450
  OpEntryPoint GLCompute %main "main" %lane_input %group_input
  OpExecutionMode %main LocalSize 4 1 1
  OpDecorate %lane_input BuiltIn LocalInvocationIndex
  OpDecorate %group_input BuiltIn WorkgroupId
  OpDecorate %laid_out ArrayStride 16
  OpDecorate %block Block
  OpMemberDecorate %block 0 Offset 0
  OpMemberDecorate %block 1 Offset 16
  OpDecorate %a DescriptorSet 0  OpDecorate %a Binding 0
  OpDecorate %b DescriptorSet 0  OpDecorate %b Binding 1
  OpDecorate %ubo DescriptorSet 0  OpDecorate %ubo Binding 2
)";

// %block is struct { uint; uint[4]; }.
constexpr char kGlobals[] = R"(
  %void = OpTypeVoid
  %void_fn = OpTypeFunction %void
  %bool = OpTypeBool
  %uint = OpTypeInt 32 0
  %uvec3 = OpTypeVector %uint 3
  %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1
  %u2 = OpConstant %uint 2  %u3 = OpConstant %uint 3
  %u4 = OpConstant %uint 4  %acquire_release = OpConstant %uint 264
  %flag = OpSpecConstantTrue %bool
  %length = OpSpecConstant %uint 4
  %array = OpTypeArray %uint %u4
  %matrix = OpTypeArray %array %u4
  %specialized = OpTypeArray %uint %length
  %laid_out = OpTypeArray %uint %u4
  %block = OpTypeStruct %uint %laid_out
  %local_uint = OpTypePointer Function %uint
  %local_array = OpTypePointer Function %array
  %local_matrix = OpTypePointer Function %matrix
  %buffer_uint = OpTypePointer StorageBuffer %uint
  %buffer_block = OpTypePointer StorageBuffer %block
  %uniform_uint = OpTypePointer Uniform %uint
  %uniform_block = OpTypePointer Uniform %block
  %shared_uint = OpTypePointer Workgroup %uint
  %private_uint = OpTypePointer Private %uint
  %input_uint = OpTypePointer Input %uint
  %input_uvec3 = OpTypePointer Input %uvec3
  %a = OpVariable %buffer_block StorageBuffer
  %b = OpVariable %buffer_block StorageBuffer
  %ubo = OpVariable %uniform_block Uniform
  %shared = OpVariable %shared_uint Workgroup
  %private = OpVariable %private_uint Private
  %lane_input = OpVariable %input_uint Input
  %group_input = OpVariable %input_uvec3 Input
)";

constexpr char kEntry[] = R"(
  %main = OpFunction %void None %void_fn
  %entry = OpLabel
  %x = OpVariable %local_uint Function
  %y = OpVariable %local_uint Function
  %t = OpVariable %local_array Function
  %m = OpVariable %local_matrix Function
  %lane = OpLoad %uint %lane_input
  %divergent = OpIEqual %bool %lane %u0
)";

std::string ReplaceAll(const std::string& text, char mark,
                       const std::string& replacement) {
  std::string result;
  for (const char c : text) {
    result += c == mark ? replacement : std::string(1, c);
  }
  return result;
}

// No test can go on without its module.
void AbortOnMessage(spv_message_level_t, const char*, const spv_position_t&,
                    const char* message) {
  ADD_FAILURE() << "the test's shader is invalid: " << message;
  std::abort();
}

}  // namespace

std::string If(const std::string& name, const std::string& condition,
               const std::string& then_code, const std::string& else_code) {
  return ReplaceAll(" OpSelectionMerge @_merge None OpBranchConditional " +
                        condition +
                        " @_then @_else\n"
                        "@_then = OpLabel " +
                        then_code +
                        " OpBranch @_merge\n"
                        "@_else = OpLabel " +
                        else_code +
                        " OpBranch @_merge\n"
                        "@_merge = OpLabel ",
                    '@', "%" + name);
}

std::string For(const std::string& name, const std::string& body,
                const std::string& first, const std::string& test,
                const std::string& step) {
  std::string text = " OpBranch @_pre\n";
  text += "@_pre = OpLabel OpBranch @_header\n";
  text +=
      "@_header = OpLabel @ = OpPhi %uint " + first + " @_pre @_next @_latch\n";
  text += "@_test = " + test + " OpLoopMerge @_merge @_latch None\n";
  text += "OpBranchConditional @_test @_body @_merge\n";
  text += "@_body = OpLabel " + body + " OpBranch @_latch\n";
  text += "@_latch = OpLabel @_next = " + step + " OpBranch @_header\n";
  return ReplaceAll(text + "@_merge = OpLabel ", '@', "%" + name);
}

std::string ModuleTest::NumberIds(const std::string& text) {
  ids_.clear();
  std::string numbered;
  for (size_t i = 0; i < text.size();) {
    numbered += text[i];
    if (text[i++] != '%') continue;
    std::string name;
    while (std::isalnum(text[i]) || text[i] == '_') name += text[i++];
    const Id next = static_cast<Id>(ids_.size() + 1);
    numbered += std::to_string(ids_.try_emplace(name, next).first->second);
  }
  return numbered;
}

void ModuleTest::Assemble(const Shader& shader) {
  analysis_.reset();
  facts_.reset();
  editor_.reset();
  context_ = spvtools::BuildModule(
      kEnvironment, AbortOnMessage,
      NumberIds(kHeader + shader.decorations + kGlobals + shader.globals +
                kEntry + shader.body + "\nOpReturn OpFunctionEnd\n" +
                shader.functions),
      SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS);
  editor_.emplace(context_.get());
}

void ModuleTest::Build(const Shader& shader) {
  Assemble(shader);
  std::vector<uint32_t> words;
  context_->module()->ToBinary(&words, /*skip_nop=*/false);
  spvtools::SpirvTools tools(kEnvironment);
  tools.SetMessageConsumer(AbortOnMessage);
  ASSERT_TRUE(tools.Validate(words));

  facts_.emplace(module(), shader.assume_no_alias);
  const CallGraph calls(module());
  facts_->Refresh(calls);
  for (Function* function : calls.bottom_up()) {
    FunctionAnalysis callee(*facts_, *function);
    facts_->summaries[function->result_id()] = Summarize(callee);
  }
  analysis_.emplace(*facts_, main());
}

const Access* ModuleTest::StoreTo(const std::string& pointer) const {
  for (const Access& access : analysis_->accesses.all()) {
    if (access.kind == Access::kStore &&
        In(access.use.user, 0) == IdOf(pointer)) {
      return &access;
    }
  }
  ADD_FAILURE() << "no store to %" << pointer;
  return nullptr;
}

}  // namespace spvdirect::test
