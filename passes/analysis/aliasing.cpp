#include "passes/analysis/aliasing.h"

#include <algorithm>
#include <map>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/ir/decorations.h"
#include "passes/ir/newer_spirv.h"

namespace spvdirect {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;

// Inputs that change while a shader runs.
bool IsVolatileBuiltIn(const ModuleIndex& module, spv::BuiltIn built_in) {
  switch (built_in) {
    case spv::BuiltIn::HelperInvocation:
    case spv::BuiltIn::RayTmaxKHR:
      return true;
    // A shader call may resume the invocation in another subgroup.
    case spv::BuiltIn::SubgroupSize:
    case spv::BuiltIn::SubgroupLocalInvocationId:
    case spv::BuiltIn::SubgroupEqMask:
    case spv::BuiltIn::SubgroupGeMask:
    case spv::BuiltIn::SubgroupGtMask:
    case spv::BuiltIn::SubgroupLeMask:
    case spv::BuiltIn::SubgroupLtMask:
    case spv::BuiltIn::WarpIDNV:
    case spv::BuiltIn::SMIDNV:
      return module.Has(spv::Capability::RayTracingKHR) ||
             module.Has(spv::Capability::RayTracingNV);
    default:
      return false;
  }
}

bool IsArrayOfAnyLength(const Type& type) {
  return type.is_array() || type.opcode == Op::OpTypeRuntimeArray;
}

// Whether `function` gets a Function pointer from a select, a load or anything
// else that TracePointer cannot follow. Only input that needs legalizing does.
bool HasUntracedLocalPointer(const ModuleIndex& module,
                             const Function* function) {
  return !function->WhileEachInst([&](const Instruction* inst) {
    const Id id = inst->result_id();
    return inst->type_id() == 0 || IsAccessChain(inst->opcode()) ||
           module.StorageOf(id) != StorageClass::Function ||
           module.IsDeclaration(id) || inst->opcode() == Op::OpCopyObject;
  });
}

// The block type, if `pointer` leads into one buffer of a descriptor heap or of
// an untyped variable; else 0. Also 0 if the buffer pointer has a decoration
// such as Uniform, which is true only where the descriptor was selected.
Id BufferBehind(const ModuleIndex& module, Id pointer) {
  const StorageClass storage = module.StorageOf(pointer);
  if (storage != StorageClass::StorageBuffer &&
      storage != StorageClass::Uniform) {
    return 0;
  }
  Id block = module.Pointee(pointer);
  if (IsUntypedAccessChain(module.OpcodeOf(pointer))) {
    block = In(module.Def(pointer), 0);
    pointer = In(module.Def(pointer), 1);
  }
  const Op opcode = module.OpcodeOf(pointer);
  const bool is_buffer =
      (opcode == kOpBufferPointerEXT || opcode == Op::OpUntypedVariableKHR) &&
      !HasDecorationWithRole(module, pointer, DecorationRole::kFact) &&
      (module.Decorated(block, Decoration::Block) ||
       module.Decorated(block, Decoration::BufferBlock));
  return is_buffer ? block : 0;
}

void DescribeAddress(RootInfo& info) {
  info.joins.push_back(kAddressedData);
  info.watches = {kAddressedData, kAddressableData, kSynchronization,
                  kUntraced};
}

}  // namespace

Id BlockType(const ModuleIndex& module, Id variable) {
  Id type = module.Pointee(variable);
  while (IsArrayOfAnyLength(module.type(type))) type = module.PartType(type, 0);
  return type;
}

Aliasing::Aliasing(const ModuleIndex& module, bool assume_no_alias)
    : module_(module), assume_no_alias_(assume_no_alias) {
  std::map<std::pair<uint32_t, uint32_t>, Id> first_at;
  for (const Instruction& inst : module.context()->types_values()) {
    const bool untyped = inst.opcode() == Op::OpUntypedVariableKHR;
    if (inst.opcode() != Op::OpVariable && !untyped) continue;
    const Id id = inst.result_id();
    const auto set = module.Decoration(id, Decoration::DescriptorSet);
    const auto slot = module.Decoration(id, Decoration::Binding);
    const Id binding =
        slot ? first_at.try_emplace({set.value_or(0), *slot}, id).first->second
             : id;
    binding_of_[id] = binding;
    if (untyped || !IsRestrict(id)) unrestricted_bindings_.insert(binding);
    if (module.Decorated(id, Decoration::Aliased)) {
      aliased_bindings_.insert(binding);
    }
  }
}

void Aliasing::AnalyzeParameters(const CallGraph& calls) {
  const std::vector<Function*> functions = module_.Functions();
  has_untraced_local_pointer_ =
      functions.size() > 1 &&
      std::any_of(functions.begin(), functions.end(), [&](Function* function) {
        return HasUntracedLocalPointer(module_, function);
      });
  for (Function* function : calls.top_down()) {
    const Id id = function->result_id();
    if (!IsExternal(module_, id) && !calls.IsRecursive(id)) {
      AnalyzeParameters(*function);
    }
  }
}

void Aliasing::AnalyzeParameters(Function& function) {
  const std::vector<Instruction*> parameters = Parameters(function);
  std::vector<Arguments> found;
  found.reserve(parameters.size());
  for (const Instruction* parameter : parameters) {
    // An untraced pointer may alias any argument.
    found.push_back(
        {module_.StorageOf(parameter->result_id()) == StorageClass::Function &&
         !Refuses(Check::kParametersAlias, has_untraced_local_pointer_)});
  }
  for (const Instruction* call : CallsTo(module_, function.result_id())) {
    std::unordered_map<Id, size_t> first_with_root;
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const Id argument = In(call, i + 1);
      if (module_.StorageOf(argument) == StorageClass::Max) continue;
      const AccessPath path = TracePointer(module_, argument);
      found[i].some_volatile |= IsVolatile(path);
      if (!module_.IsLogicalPointer(argument)) continue;
      const Id root = path.root;
      const RootInfo& info = Root(root);
      found[i].all_owned &=
          info.storage == StorageClass::Function && info.owned;
      const size_t first = first_with_root.try_emplace(root, i).first->second;
      if (Refuses(Check::kParametersAlias, first != i)) {
        found[i].all_owned = found[first].all_owned = false;
      }
    }
  }
  for (size_t i = 0; i < parameters.size(); ++i) {
    SetArguments(parameters[i]->result_id(), found[i]);
  }
}

void Aliasing::InheritParameter(Id clone, Id original) {
  SetArguments(clone, ArgumentsOf(original));
}

Aliasing::Arguments Aliasing::ArgumentsOf(Id parameter) const {
  const auto found = arguments_.find(parameter);
  return found == arguments_.end() ? Arguments{} : found->second;
}

void Aliasing::SetArguments(Id parameter, Arguments arguments) {
  const Arguments old = std::exchange(arguments_[parameter], arguments);
  if (old.all_owned != arguments.all_owned ||
      old.some_volatile != arguments.some_volatile) {
    roots_.erase(parameter);
  }
}

const RootInfo& Aliasing::Root(Id root) const {
  auto found = roots_.find(root);
  if (found == roots_.end()) found = roots_.emplace(root, Describe(root)).first;
  return found->second;
}

RootInfo Aliasing::Describe(Id root) const {
  RootInfo info;
  info.storage = module_.StorageOf(root);
  info.joins = {kAnyMemory};
  if (root == kBarrierRoot) {
    info.joins.push_back(kSynchronization);
  } else if (root == kImageRoot || info.storage == StorageClass::Image) {
    info.joins = {kAnyMemory, kOverlappingData, kAddressableData};
    info.watches = {kAnyMemory};
  } else if (info.storage == StorageClass::PhysicalStorageBuffer) {
    DescribeAddress(info);
  } else if (const Id block = BufferBehind(module_, root)) {
    // The buffer cannot be identified, so treat it like a device address.
    if (info.storage == StorageClass::StorageBuffer ||
        module_.Decorated(block, Decoration::BufferBlock)) {
      DescribeAddress(info);
    }
    info.is_volatile =
        module_.IsUntypedPointer(root) && module_.has_volatile_memory();
  } else if (module_.OpcodeOf(root) == Op::OpVariable ||
             ArgumentsOf(root).all_owned) {
    DescribeVariable(root, info);
  } else if (info.storage != StorageClass::UniformConstant) {
    info.joins.push_back(kUntraced);
    info.watches = {kAnyMemory};
    // The qualifiers of the variable behind it are unknown too.
    info.is_volatile = !module_.PointsToOwnMemory(root);
  }
  if (module_.Def(root) != nullptr) {
    info.is_volatile |=
        module_.IsVolatileOrCoherent(root) || ArgumentsOf(root).some_volatile;
  }
  return info;
}

void Aliasing::DescribeVariable(Id variable, RootInfo& info) const {
  const auto binding = binding_of_.find(variable);
  info.binding = binding == binding_of_.end() ? variable : binding->second;
  const bool is_array =
      IsArrayOfAnyLength(module_.type(module_.Pointee(variable)));
  const auto shared_as = [&](AliasClass own) {
    info.joins.push_back(own);
    info.watches = {own, kSynchronization, kUntraced};
  };
  switch (info.storage) {
    case StorageClass::Function:
      info.owned = true;
      info.joins = info.watches = {variable};
      break;
    case StorageClass::Private:
      info.owned = true;
      info.joins.push_back(variable);
      info.watches = {variable, kUntraced};
      break;
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer:
      info.descriptor_array = is_array;
      if (info.storage == StorageClass::StorageBuffer ||
          module_.Decorated(BlockType(module_, variable),
                            Decoration::BufferBlock)) {
        DescribeBuffer(info);
      }
      break;
    case StorageClass::UniformConstant:
      info.descriptor_array = is_array;
      break;
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR:
      break;
    case StorageClass::Input: {
      const auto built_in = module_.Decoration(variable, Decoration::BuiltIn);
      info.is_volatile =
          built_in && IsVolatileBuiltIn(module_, spv::BuiltIn(*built_in));
      break;
    }
    case StorageClass::Workgroup:
      shared_as(
          module_.Decorated(BlockType(module_, variable), Decoration::Block) ||
                  aliased_bindings_.count(variable)
              ? kWorkgroupBlocks
              : variable);
      break;
    case StorageClass::TaskPayloadWorkgroupEXT:
    case StorageClass::RayPayloadKHR:
    case StorageClass::IncomingRayPayloadKHR:
    case StorageClass::CallableDataKHR:
    case StorageClass::IncomingCallableDataKHR:
    case StorageClass::HitAttributeKHR:
      shared_as(variable);
      break;
    default:  // Output among them: emitting a vertex makes it undefined.
      shared_as(variable);
      info.is_volatile = true;
  }
}

void Aliasing::DescribeBuffer(RootInfo& info) const {
  const bool aliased = aliased_bindings_.count(info.binding);
  const bool restricted =
      !aliased && !unrestricted_bindings_.count(info.binding);
  const bool overlaps = Refuses(Check::kBindingsOverlap,
                                aliased || (!restricted && !assume_no_alias_));
  const AliasClass own = overlaps ? kOverlappingData : info.binding;
  info.joins.push_back(own);
  info.watches = {own, kSynchronization, kUntraced};
  if (!restricted) {
    info.joins.push_back(kAddressableData);
    info.watches.push_back(kAddressedData);
  }
}

bool Aliasing::IsRestrict(Id variable) const {
  if (module_.Decorated(variable, Decoration::Restrict)) return true;
  const Id block = BlockType(module_, variable);
  if (!module_.type(block).is_struct()) return false;
  for (uint32_t i = 0; i < module_.type(block).length; ++i) {
    if (!module_.MemberDecoration(block, i, Decoration::Restrict)) return false;
  }
  return true;
}

bool Aliasing::InRestrictMember(const Place& place) const {
  const size_t step = Root(place.root).descriptor_array ? 1 : 0;
  return module_.IsGlobalVariable(place.root) && step < place.pattern.size() &&
         module_.MemberDecoration(BlockType(module_, place.root),
                                  place.pattern[step], Decoration::Restrict);
}

bool Aliasing::MayOverlap(const Place& read, const Place& write) const {
  const RootInfo& reader = Root(read.root);
  const RootInfo& writer = Root(write.root);
  if (std::find_first_of(reader.watches.begin(), reader.watches.end(),
                         writer.joins.begin(),
                         writer.joins.end()) == reader.watches.end()) {
    return false;
  }
  if (read.root == write.root && module_.TypeOf(read.root) != 0) {
    // Two descriptors of an array may be views of one buffer, at any offsets.
    const bool one_object =
        !reader.descriptor_array ||
        (!read.pattern.empty() && !write.pattern.empty() &&
         read.pattern[0] == write.pattern[0] && read.pattern[0] != kAnyIndex);
    return !one_object || PatternsOverlap(read.pattern, write.pattern);
  }
  const bool other_binding =
      reader.binding && writer.binding && reader.binding != writer.binding;
  return !other_binding || !(InRestrictMember(read) || InRestrictMember(write));
}

bool Aliasing::HasVolatileMember(Id type, uint32_t member) const {
  return module_.MemberDecoration(type, member, Decoration::Volatile) ||
         module_.MemberDecoration(type, member, Decoration::Coherent);
}

bool Aliasing::HoldsVolatileMember(Id type_id) const {
  const Type& type = module_.type(type_id);
  if (type.depth > kMaxTypeDepth) return true;
  if (IsArrayOfAnyLength(type)) {
    return HoldsVolatileMember(module_.PartType(type_id, 0));
  }
  if (!type.is_struct()) return false;
  const auto known = holds_volatile_member_.find(type_id);
  if (known != holds_volatile_member_.end()) return known->second;
  bool holds = false;
  for (uint32_t i = 0; !holds && i < type.length; ++i) {
    holds = HasVolatileMember(type_id, i) ||
            HoldsVolatileMember(module_.PartType(type_id, i));
  }
  return holds_volatile_member_[type_id] = holds;
}

bool Aliasing::IsVolatile(const Place& place) const {
  bool is_volatile = Root(place.root).is_volatile;
  Id type = module_.Pointee(place.root);
  // Outside buffers, glslang's member qualifiers are left over from a block.
  if (!is_volatile && !Root(place.root).owned && HoldsVolatileMember(type)) {
    for (int32_t index : place.pattern) {
      is_volatile |= HasVolatileMember(type, index);
      type = module_.PartType(type, index);
    }
    is_volatile |= HoldsVolatileMember(type);
  }
  return Refuses(Check::kVolatileAccess, is_volatile);
}

bool Aliasing::NeedsConstantIndex(const Place& place, size_t step) const {
  if (Root(place.root).storage != StorageClass::Input) return false;
  const Id type = module_.Pointee(place.root);
  const Pattern before(place.pattern.begin(),
                       place.pattern.begin() + static_cast<ptrdiff_t>(step));
  if (!module_.type(TypeAt(module_, type, before)).is_array()) return false;
  if (module_.Decorated(place.root, Decoration::PerVertexKHR)) return step == 0;
  // Position and PointSize are arrays only over the vertices of a primitive,
  // which take any index.
  if (const auto id = module_.Decoration(place.root, Decoration::BuiltIn)) {
    return spv::BuiltIn(*id) != spv::BuiltIn::Position &&
           spv::BuiltIn(*id) != spv::BuiltIn::PointSize;
  }
  return step > 0 && module_.MemberDecoration(BlockType(module_, place.root), 0,
                                              Decoration::BuiltIn);
}

}  // namespace spvdirect
