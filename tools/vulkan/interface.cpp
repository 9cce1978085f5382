#include "tools/vulkan/interface.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "tools/vulkan/declarations.h"
#include "tools/vulkan/error.h"
#include "tools/vulkan/sampling.h"

namespace spvdirect::vulkan {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;

std::optional<VkShaderStageFlagBits> StageOf(spv::ExecutionModel model) {
  switch (model) {
    case spv::ExecutionModel::GLCompute:
      return VK_SHADER_STAGE_COMPUTE_BIT;
    case spv::ExecutionModel::Vertex:
      return VK_SHADER_STAGE_VERTEX_BIT;
    case spv::ExecutionModel::Fragment:
      return VK_SHADER_STAGE_FRAGMENT_BIT;
    case spv::ExecutionModel::MeshEXT:
      return VK_SHADER_STAGE_MESH_BIT_EXT;
    default:
      return std::nullopt;
  }
}

struct EntryPoint {
  std::string name;
  VkShaderStageFlagBits stage;
  Words variables;
};

// The first of a supported stage, with the name `wanted` unless that is empty.
std::optional<EntryPoint> FindEntryPoint(const std::vector<Instruction>& code,
                                         const std::string& wanted) {
  for (const Instruction& it : code) {
    if (it.opcode != Op::OpEntryPoint) continue;
    const auto stage = StageOf(spv::ExecutionModel{it.operands[0]});
    const std::string name = reinterpret_cast<const char*>(&it.operands[2]);
    if (!stage || (!wanted.empty() && name != wanted)) continue;
    const auto name_words = static_cast<std::ptrdiff_t>(name.size() / 4 + 1);
    return EntryPoint{
        name,
        *stage,
        {it.operands.begin() + 2 + name_words, it.operands.end()}};
  }
  return std::nullopt;
}

// Variables may share a binding. The first gives the type, but an image and a
// sampler make a combined one.
void Merge(const Descriptor& next, Descriptor& known) {
  const auto samples = [](const Descriptor& it) {
    return it.type == VK_DESCRIPTOR_TYPE_SAMPLER ||
           it.type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           it.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  };
  if (known.type != next.type && samples(known) && samples(next)) {
    if (known.type == VK_DESCRIPTOR_TYPE_SAMPLER) known.image = next.image;
    known.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  }
  known.count = std::max(known.count, next.count);
  known.compares_depth |= next.compares_depth;
  known.samples_integers |= next.samples_integers;
}

void ChooseVaryingsBinding(Interface& interface) {
  if (interface.sets.empty()) interface.sets.emplace_back();
  while (interface.sets[0].count(interface.varyings_binding)) {
    ++interface.varyings_binding;
  }
}

class InterfaceReader {
 public:
  InterfaceReader(const Words& module, const Job& job)
      : module_(module, job.spec_constants), sampling_(FindSampling(module_)) {}

  Interface Read(const std::string& entry_point) {
    const Words listed = ChooseEntryPoint(entry_point);
    for (const Instruction& it : module_.code()) {
      if (it.opcode == Op::OpFunction) break;
      if (it.opcode == Op::OpCapability) {
        AddCapability(spv::Capability{it.operands[0]});
      }
      if (it.opcode != Op::OpVariable) continue;
      if (module_.DecorationsOf(it.result).count(Decoration::Binding)) {
        AddDescriptor(it);
      } else if (StorageClass{it.operands[0]} == StorageClass::PushConstant) {
        interface_.push_constants = VariableType(it);
      }
    }
    if (interface_.is_compute()) return interface_;
    if (interface_.stage == VK_SHADER_STAGE_MESH_BIT_EXT) {
      interface_.obstacle = "mesh shaders cannot be run";
      return interface_;
    }

    for (const uint32_t id : listed) {
      const StorageClass storage{module_[id].operands.at(0)};
      if (storage == StorageClass::Input) AddInput(module_[id]);
      if (storage == StorageClass::Output) AddOutput(module_[id]);
    }
    ChooseVaryingsBinding(interface_);
    return interface_;
  }

 private:
  void AddCapability(spv::Capability capability) {
    // Lavapipe's compiler aborts on these.
    if (capability == spv::Capability::StorageInputOutput16) {
      interface_.obstacle = "16-bit inputs and outputs cannot be provided";
    }
    if (capability == spv::Capability::PhysicalStorageBufferAddresses) {
      interface_.uses_device_addresses = true;
    }
  }

  // Returns the variables that it lists.
  Words ChooseEntryPoint(const std::string& wanted) {
    std::optional<EntryPoint> entry = FindEntryPoint(module_.code(), wanted);
    if (!entry) {
      throw Error(
          "the module has no compute, vertex, fragment or mesh entry point" +
          (wanted.empty() ? "" : " named " + wanted));
    }
    interface_.entry_point = entry->name;
    interface_.stage = entry->stage;
    return std::move(entry->variables);
  }

  DataType VariableType(const Instruction& variable) const {
    DataType type = module_.TypeOf(module_.Pointee(variable));
    type.decorations.merge(module_.DecorationsOf(variable.result));
    return type;
  }

  void AddDescriptor(const Instruction& variable) {
    Descriptor descriptor;
    descriptor.compares_depth = sampling_.compares_depth.count(variable.result);
    descriptor.samples_integers =
        sampling_.samples_integers.count(variable.result);
    const Instruction* type = &module_[module_.Pointee(variable)];
    for (; type->opcode == Op::OpTypeArray ||
           type->opcode == Op::OpTypeRuntimeArray;
         type = &module_[type->operands[0]]) {
      descriptor.count *= type->opcode == Op::OpTypeArray
                              ? module_.ValueOf(type->operands[1])
                              : Interface::kRuntimeDescriptors;
    }
    if (descriptor.count == 0) {
      throw Error("an array of descriptors has a computed length");
    }
    Describe(StorageClass{variable.operands[0]}, *type, descriptor);

    Decorations decorations = module_.DecorationsOf(variable.result);
    descriptor.input_attachment = decorations[Decoration::InputAttachmentIndex];
    const size_t set = decorations[Decoration::DescriptorSet];
    if (set >= interface_.sets.size()) interface_.sets.resize(set + 1);
    const auto [known, is_new] = interface_.sets[set].emplace(
        decorations[Decoration::Binding], descriptor);
    if (!is_new) Merge(descriptor, known->second);
  }

  void Describe(StorageClass storage, const Instruction& type,
                Descriptor& descriptor) {
    if (storage == StorageClass::StorageBuffer ||
        storage == StorageClass::Uniform) {
      descriptor.block = module_.TypeOf(type.result);
      if (storage == StorageClass::Uniform &&
          !descriptor.block.Has(Decoration::BufferBlock)) {
        descriptor.type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
      }
    } else if (type.opcode == Op::OpTypeSampler) {
      descriptor.type = VK_DESCRIPTOR_TYPE_SAMPLER;
    } else if (type.opcode == Op::OpTypeImage) {
      DescribeImage(type, descriptor);
    } else if (type.opcode == Op::OpTypeSampledImage) {
      DescribeImage(module_[type.operands[0]], descriptor);
      if (descriptor.type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE) {
        descriptor.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
      }
    } else if (type.opcode == Op::OpTypeAccelerationStructureKHR) {
      descriptor.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
      interface_.obstacle = "only buffers, images and samplers can be bound";
    } else {
      throw Error("only buffers, images and samplers can be bound");
    }
  }

  void DescribeImage(const Instruction& type, Descriptor& descriptor) {
    const Words& operands = type.operands;
    const Numeric numeric = module_.TypeOf(operands[0]).numeric;
    const bool is_sampled = operands[5] == 1;
    const spv::ImageFormat format{operands[6]};
    ImageType& image = descriptor.image;
    image = {spv::Dim{operands[1]}, operands[3] != 0, operands[4] != 0,
             FourChannelFormat(numeric)};
    descriptor.samples_integers = numeric != Numeric::kFloat;
    if (image.is_multisampled && !is_sampled) {
      interface_.obstacle =
          "a multisampled image can be bound only as a sampled image";
    }
    if (image.dim == spv::Dim::Buffer) {
      descriptor.type = is_sampled ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                   : VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
      image.format = OneChannelFormat(numeric);
    } else if (image.dim == spv::Dim::SubpassData) {
      descriptor.type = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    } else {
      descriptor.type = is_sampled ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE
                                   : VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    }
    if (format != spv::ImageFormat::Unknown) image.format = FormatOf(format);
    if (descriptor.compares_depth) image.format = kDepthFormat;
  }

  void AddInput(const Instruction& variable) {
    DataType type = VariableType(variable);
    if (type.Has(Decoration::PerVertexKHR)) {
      interface_.obstacle = "per-vertex inputs cannot be provided";
    }
    if (type.Has(Decoration::BuiltIn) || IsBlockOfBuiltIns(type)) return;
    interface_.inputs.push_back(std::move(type));
  }

  // An output that is never written is undefined, and must not be compared.
  void AddOutput(const Instruction& variable) {
    const DataType type = VariableType(variable);
    bool is_used_whole = variable.operands.size() > 1;  // By an initializer.
    std::set<uint32_t> members;
    for (const Instruction& it : module_.code()) {
      if (!MayWriteThrough(it, variable.result)) continue;
      if (IsBlockOfBuiltIns(type) && it.operands.size() > 1 &&
          (it.opcode == Op::OpAccessChain ||
           it.opcode == Op::OpInBoundsAccessChain)) {
        members.insert(module_.ValueOf(it.operands[1]));
      } else {
        is_used_whole = true;
      }
    }
    if (!IsBlockOfBuiltIns(type)) {
      if (is_used_whole) interface_.outputs.push_back(type);
      return;
    }
    for (uint32_t i = 0; i < type.length; ++i) {
      if (!is_used_whole && !members.count(i)) continue;
      interface_.outputs.push_back(type.Part(i));
    }
  }

  static bool MayWriteThrough(const Instruction& it, uint32_t pointer) {
    switch (it.opcode) {
      case Op::OpStore:
      case Op::OpCopyMemory:
      case Op::OpCopyObject:
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
        return it.operands[0] == pointer;
      case Op::OpFunctionCall:
        return std::count(it.operands.begin(), it.operands.end(), pointer) != 0;
      case Op::OpExtInst:  // Modf and Frexp have a result there.
        return it.operands.size() == 4 && it.operands[3] == pointer;
      default:
        return false;
    }
  }

  static bool IsBlockOfBuiltIns(const DataType& type) {
    return !type.parts.empty() && type.Part(0).Has(Decoration::BuiltIn);
  }

  const Declarations module_;
  const Sampling sampling_;
  Interface interface_;
};

}  // namespace

Interface ReadInterface(const Words& module, const Job& job) {
  Interface interface = ReadInterfaceToCompile(module, job);
  if (!interface.obstacle.empty()) throw Error(interface.obstacle);
  return interface;
}

Interface ReadInterfaceToCompile(const Words& module, const Job& job) {
  return InterfaceReader(module, job).Read(job.entry_point);
}

std::optional<VkShaderStageFlagBits> ReadStage(const Words& module,
                                               const Job& job) {
  const auto entry = FindEntryPoint(ParseInstructions(module), job.entry_point);
  return entry ? std::optional(entry->stage) : std::nullopt;
}

void AddMissing(const Interface& other, Interface& interface) {
  interface.uses_device_addresses |= other.uses_device_addresses;
  interface.sets.resize(std::max(interface.sets.size(), other.sets.size()));
  for (size_t set = 0; set < other.sets.size(); ++set) {
    interface.sets[set].insert(other.sets[set].begin(), other.sets[set].end());
  }
  if (interface.is_compute()) return;
  ChooseVaryingsBinding(interface);

  std::set<std::pair<uint32_t, uint32_t>> taken;
  const auto take = [&](const DataType& input) {
    bool was_free = true;
    for (const LocatedScalar& scalar : LocateScalars(input)) {
      was_free &= taken.emplace(scalar.location, scalar.component).second;
    }
    return was_free;
  };
  for (const DataType& input : interface.inputs) take(input);
  for (const DataType& input : other.inputs) {
    if (take(input)) interface.inputs.push_back(input);
  }
}

void RequireSubset(const Interface& needed, const Interface& provided) {
  if (needed.stage != provided.stage) throw Error("the stages differ");
  for (uint32_t set = 0; set < needed.sets.size(); ++set) {
    for (const auto& [binding, descriptor] : needed.sets[set]) {
      if (set >= provided.sets.size() || !provided.sets[set].count(binding) ||
          provided.sets[set].at(binding).count < descriptor.count) {
        throw Error("the module needs the new descriptor " +
                    ToString({set, binding, descriptor.count - 1}));
      }
    }
  }
}

}  // namespace spvdirect::vulkan
