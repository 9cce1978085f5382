#include "tools/fuzz/control_flow/module_text.h"

#include <algorithm>

namespace spvdirect::fuzz::control_flow {

ModuleText::ModuleText(Random& random)
    : minor_version_(random.Pick<uint32_t>({3, 3, 4, 5, 6})) {
  Define("%void", {"OpTypeVoid"});
  Define("%bool", {"OpTypeBool"});
  Define("%true", {"OpConstantTrue", "%bool"});
  Define("%false", {"OpConstantFalse", "%bool"});
  Define("%uint", {"OpTypeInt 32 0"});
  DefineBuffers(random);
  Define("%Row", {"OpTypeArray", "%uint", Uint(kRowLength)});
  Define("%primes",
         {"OpConstantComposite", "%Row", Uint(2), Uint(3), Uint(5), Uint(7)});
  Define("%zeros", {"OpConstantNull", "%Row"});
  DefineVariable("%lane", "Input", "%uint", "",
                 {"BuiltIn LocalInvocationIndex"});
  DefineVariable("%table", "Private", "%Row", "%primes");
  DefineVariable("%global", "Private", "%Row", "%zeros");
  DefineVariable("%sum", "Private", "%uint", Uint(kInputBound));
}

void ModuleText::DefineBuffers(Random& random) {
  const Id length = Uint(kRowLength);
  Define(BufferRow(), {"OpTypeArray", "%uint", length}, {"ArrayStride 4"});
  Define("%Rows", {"OpTypeArray", BufferRow(), length}, {"ArrayStride 16"});
  Define("%Buffer", {"OpTypeStruct", "%Rows", BufferRow()}, {"Block"});
  globals_.back().decorations +=
      "OpMemberDecorate %Buffer 0 Offset 0\n"
      "OpMemberDecorate %Buffer 1 Offset 64\n";
  std::vector<std::string> data = {"DescriptorSet 0", "Binding 0"};
  std::vector<std::string> input = {"DescriptorSet 0", "Binding 1",
                                    "NonWritable"};
  if (random.Percent(50)) data.emplace_back("Restrict");
  if (random.Percent(50)) input.emplace_back("Restrict");
  DefineVariable("%data", "StorageBuffer", "%Buffer", "", data);
  DefineVariable("%input", "StorageBuffer", "%Buffer", "", input);
}

std::string ModuleText::env_name() const {
  static const char* const kNames[] = {"vulkan1.1", "vulkan1.1spv1.4",
                                       "vulkan1.2", "vulkan1.3"};
  return kNames[minor_version_ - 3];
}

Id ModuleText::Define(const Id& id, const Operands& instruction,
                      const std::vector<std::string>& decorations) {
  if (std::none_of(globals_.begin(), globals_.end(),
                   [&](const Definition& known) { return known.id == id; })) {
    globals_.push_back({id, id + " = " + Line(instruction)});
    for (const std::string& decoration : decorations) {
      globals_.back().decorations += Line({"OpDecorate", id, decoration});
    }
  }
  return id;
}

void ModuleText::DefineVariable(const Id& id, const std::string& storage_class,
                                const Id& type, const Id& initializer,
                                const std::vector<std::string>& decorations) {
  Define(id,
         {"OpVariable", PointerType(storage_class, type), storage_class,
          initializer},
         decorations);
  globals_.back().is_in_interface =
      minor_version_ >= 4 || storage_class == "Input";
}

Id ModuleText::Uint(uint32_t value) {
  const std::string digits = std::to_string(value);
  return Define("%uint_" + digits, {"OpConstant", "%uint", digits});
}

Id ModuleText::PointerType(const std::string& storage_class,
                           const Id& pointee) {
  return Define("%" + storage_class + "_" + pointee.substr(1),
                {"OpTypePointer", storage_class, pointee});
}

Id ModuleText::FunctionType(const std::vector<Id>& types) {
  Id id = "%fn";
  Operands instruction = {"OpTypeFunction"};
  for (const Id& type : types) {
    id += "_" + type.substr(1);
    instruction.push_back(type);
  }
  return Define(id, instruction);
}

void ModuleText::AddFunction(const Id& function, const std::string& text) {
  functions_.push_back({function, text});
}

std::string ModuleText::Finish() const {
  std::string interface;
  std::string names;
  std::string decorations;
  std::string code;
  for (const auto* section : {&functions_, &globals_}) {
    for (auto it = section->rbegin(); it != section->rend(); ++it) {
      if (it->id != "%main" && !Mentions(code, it->id)) continue;
      code.insert(0, it->text);
      decorations.insert(0, it->decorations);
      if (it->is_in_interface) interface += " " + it->id;
      if (section == &functions_ || Mentions(it->text, "OpVariable")) {
        names += Line({"OpName", it->id, '"' + it->id.substr(1) + '"'});
      }
    }
  }
  return "OpCapability Shader\n"
         "OpMemoryModel Logical GLSL450\n" +
         Line({"OpEntryPoint GLCompute %main \"main\"", interface}) +
         Line({"OpExecutionMode %main LocalSize", std::to_string(kRowLength),
               "1 1"}) +
         names + decorations + code;
}

}  // namespace spvdirect::fuzz::control_flow
