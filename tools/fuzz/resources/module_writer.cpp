#include "tools/fuzz/resources/module_writer.h"

#include <algorithm>

namespace spvdirect::fuzz::resources {
namespace {

struct Binding {
  const char* name;
  uint32_t count;
};

// In the order of their numbers.
constexpr Binding kBindings[] = {{"results", 1},
                                 {"settings", 1},
                                 {"buffer0", 1},
                                 {"buffer1", 1},
                                 {"buffers", kArrayLength},
                                 {"texture0", 1},
                                 {"texture1", 1},
                                 {"textures0", kArrayLength},
                                 {"textures1", kArrayLength}};

constexpr uint32_t kConstants = 32;

}  // namespace

ModuleWriter::ModuleWriter(Random& random)
    : is_recent_(random.Percent(40)),
      has_non_uniform_(is_recent_ && random.Percent(60)),
      has_buffer_blocks_(!is_recent_ && random.Percent(50)) {
  const Holder* number = Add(Holder::kNumber, "uint");
  if (random.Percent(30)) Add(Holder::kLocal, "Function_uint");
  if (random.Percent(55)) {
    const Holder* texture = Add(Holder::kTexture, "Texture");
    if (random.Percent(60)) {
      Add(random.Percent(70) ? Holder::kBoundArray : Holder::kArray, "Textures",
          std::vector(kArrayLength, texture));
    }
  }
  if (holders_.empty() || random.Percent(50)) {
    Add(Holder::kBuffer, "BufferPointer");
    if (random.Percent(50)) Add(Holder::kWord, "WordPointer");
  }
  for (uint32_t count = random.Below(4); count > 0; --count) {
    const std::string name = "Holder" + std::to_string(count);
    const Holder* part = random.Pick(holders_);
    if (random.Percent(35) && part->kind != Holder::kTexture) {
      Add(Holder::kArray, name, std::vector(kArrayLength, part));
    } else {
      std::vector<const Holder*> members{part, number};
      if (random.Percent(60)) members.push_back(random.Pick(holders_));
      random.Shuffle(members);
      Add(Holder::kStruct, name, members);
    }
  }
}

const Holder* ModuleWriter::Add(Holder::Kind kind, const std::string& name,
                                std::vector<const Holder*> parts) {
  const Holder* holder =
      &all_.emplace_back(Holder{kind, name, std::move(parts)});
  if (kind != Holder::kNumber) holders_.push_back(holder);
  return holder;
}

std::vector<vulkan::Slot> ModuleWriter::Slots() {
  std::vector<vulkan::Slot> slots;
  uint32_t number = 0;
  for (const Binding& binding : kBindings) {
    for (uint32_t i = 0; i < binding.count; ++i)
      slots.push_back({0, number, i});
    ++number;
  }
  return slots;
}

void ModuleWriter::AddFunction(const Signature& signature,
                               const std::string& body) {
  const Id result = signature.result ? signature.result->id() : "%void";
  std::string type = result;
  if (signature.by_value) type += " " + signature.by_value->id();
  if (signature.by_reference)
    type += " " + signature.by_reference->PointerIn("Function");
  const size_t number =
      std::find(function_types_.begin(), function_types_.end(), type) -
      function_types_.begin();
  if (number == function_types_.size()) function_types_.push_back(type);
  code_ += signature.id + " = OpFunction " + result + " None %signature" +
           std::to_string(number) + "\n" + body + "OpFunctionEnd\n";
  callees_.push_back(signature);
}

std::string ModuleWriter::Types() const {
  std::string text = R"(%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%uvec4 = OpTypeVector %uint 4
)";
  for (uint32_t i = 0; i < kConstants; ++i) {
    text += "%u" + std::to_string(i) + " = OpConstant %uint " +
            std::to_string(i) + "\n";
  }
  const std::string storage = has_buffer_blocks_ ? "Uniform" : "StorageBuffer";
  const std::string length = " %u" + std::to_string(kArrayLength) + "\n";
  text += "%Words = OpTypeRuntimeArray %uint\n%Buffer = OpTypeStruct %Words\n";
  text += "%Buffers = OpTypeArray %Buffer" + length;
  text += "%BufferPointer = OpTypePointer " + storage + " %Buffer\n";
  text += "%BuffersPointer = OpTypePointer " + storage + " %Buffers\n";
  text += "%WordPointer = OpTypePointer " + storage + " %uint\n";
  for (const char* name : {"%results", "%buffer0", "%buffer1"})
    text += name + (" = OpVariable %BufferPointer " + storage) + "\n";
  text += "%buffers = OpVariable %BuffersPointer " + storage + "\n";
  text += "%Texture = OpTypeImage %uint Buffer 0 0 0 1 Unknown\n";
  text += "%Textures = OpTypeArray %Texture" + length;
  text += "%Row = OpTypeArray %uint" + length;
  text += R"(%Bound_Texture = OpTypePointer UniformConstant %Texture
%Bound_Textures = OpTypePointer UniformConstant %Textures
%texture0 = OpVariable %Bound_Texture UniformConstant
%texture1 = OpVariable %Bound_Texture UniformConstant
%textures0 = OpVariable %Bound_Textures UniformConstant
%textures1 = OpVariable %Bound_Textures UniformConstant
%Settings = OpTypeStruct %uint
%Uniform_Settings = OpTypePointer Uniform %Settings
%Uniform_uint = OpTypePointer Uniform %uint
%settings = OpVariable %Uniform_Settings Uniform
%Input_uint = OpTypePointer Input %uint
%lane = OpVariable %Input_uint Input
%Function_uint = OpTypePointer Function %uint
%Function_Row = OpTypePointer Function %Row
%Private_uint = OpTypePointer Private %uint
%digest = OpVariable %Private_uint Private %u1
%zeros = OpConstantNull %Row
)";
  for (const Holder* holder : holders_) {
    if (holder->kind == Holder::kStruct) {
      text += holder->id() + " = OpTypeStruct";
      for (const Holder* member : holder->parts) text += " " + member->id();
      text += "\n";
    } else if (!holder->parts.empty() && holder->name != "Textures") {
      text +=
          holder->id() + " = OpTypeArray " + holder->parts[0]->id() + length;
    }
    for (const char* own : {"Function", "Private"}) {
      text += holder->PointerIn(own) + " = OpTypePointer " + own + " " +
              holder->id() + "\n";
    }
    text += holder->global() + " = OpVariable " + holder->PointerIn("Private") +
            " Private\n";
  }
  for (size_t i = 0; i < function_types_.size(); ++i) {
    text += "%signature" + std::to_string(i) + " = OpTypeFunction " +
            function_types_[i] + "\n";
  }
  return text;
}

std::string ModuleWriter::Finish() const {
  std::string text = R"(OpCapability Shader
OpCapability SampledBuffer
OpCapability StorageBufferArrayDynamicIndexing
)";
  if (is_recent_)
    text += "OpCapability UniformTexelBufferArrayDynamicIndexing\n";
  if (has_non_uniform_) {
    text += R"(OpCapability StorageBufferArrayNonUniformIndexing
OpCapability UniformTexelBufferArrayNonUniformIndexing
OpCapability ShaderNonUniform
)";
  }
  text += "OpMemoryModel Logical GLSL450\n";
  text += "OpEntryPoint GLCompute %main \"main\" %lane";
  std::string bindings;
  uint32_t number = 0;
  for (const Binding& binding : kBindings) {
    const Id id = std::string("%") + binding.name;
    if (is_recent_) text += " " + id;
    bindings += "OpDecorate " + id + " DescriptorSet 0\n";
    bindings +=
        "OpDecorate " + id + " Binding " + std::to_string(number++) + "\n";
  }
  if (is_recent_) {
    text += " %digest";
    for (const Holder* holder : holders_) text += " " + holder->global();
  }
  text += "\nOpExecutionMode %main LocalSize " + std::to_string(kInvocations) +
          " 1 1\n";
  text += has_buffer_blocks_ ? "OpDecorate %Buffer BufferBlock\n"
                             : "OpDecorate %Buffer Block\n";
  text += R"(OpMemberDecorate %Buffer 0 Offset 0
OpDecorate %Words ArrayStride 4
OpDecorate %Settings Block
OpMemberDecorate %Settings 0 Offset 0
OpDecorate %lane BuiltIn LocalInvocationIndex
)";
  return text + bindings + decorations_ + Types() + code_;
}

}  // namespace spvdirect::fuzz::resources
