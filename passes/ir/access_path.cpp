#include "passes/ir/access_path.h"

#include <algorithm>

#include "passes/ir/universal_limits.h"
#include "source/spirv_target_env.h"
#include "source/util/small_vector.h"

namespace spvdirect {

Pattern KnownPrefix(const Pattern& pattern) {
  return {pattern.begin(),
          std::find(pattern.begin(), pattern.end(), kAnyIndex)};
}

bool StartsWith(const Pattern& pattern, const Pattern& prefix) {
  return pattern.size() >= prefix.size() &&
         std::equal(prefix.begin(), prefix.end(), pattern.begin());
}

bool EndsWith(const Pattern& pattern, const Pattern& suffix) {
  return pattern.size() >= suffix.size() &&
         std::equal(suffix.rbegin(), suffix.rend(), pattern.rbegin());
}

bool PatternsOverlap(const Pattern& a, const Pattern& b) {
  for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i] && a[i] != kAnyIndex && b[i] != kAnyIndex) return false;
  }
  return true;
}

Id TypeAt(const ModuleIndex& module, Id type, const Pattern& pattern) {
  for (int32_t index : pattern) type = module.PartType(type, index);
  return type;
}

void AccessPath::Append(const AccessPath& other, size_t first) {
  for (size_t i = first; i < other.pattern.size(); ++i) {
    pattern.push_back(other.pattern[i]);
    indices.push_back(other.indices[i]);
  }
  non_uniform |= other.non_uniform;
}

bool IsAccessChain(spv::Op opcode) {
  return opcode == spv::Op::OpAccessChain ||
         opcode == spv::Op::OpInBoundsAccessChain;
}

AccessPath TracePointer(const ModuleIndex& module, Id pointer) {
  AccessPath path;
  path.root = pointer;
  if (module.OpcodeOf(pointer) == spv::Op::OpVariable) return path;
  spvtools::utils::SmallVector<Id, 8> links;
  // Unreachable code may define a pointer in terms of itself.
  while (links.size() < 4 * kMaxIndices) {
    const Instruction* def = module.Def(path.root);
    if (def == nullptr) break;
    if (!IsAccessChain(def->opcode()) &&
        def->opcode() != spv::Op::OpCopyObject) {
      break;
    }
    if (path.indices.size() + def->NumInOperands() - 1 > kMaxIndices) break;
    path.indices.reserve(path.indices.size() + def->NumInOperands());
    for (uint32_t i = def->NumInOperands() - 1; i > 0; --i) {
      path.indices.push_back(In(def, i));
    }
    links.push_back(path.root);
    path.root = In(def, 0);
  }
  std::reverse(path.indices.begin(), path.indices.end());

  Id type = module.Pointee(path.root);
  path.pattern.reserve(path.indices.size());
  for (Id index : path.indices) {
    const int64_t value = module.Integer(index).value_or(kAnyIndex);
    const uint32_t length = module.type(type).length;
    const bool in_range = value >= 0 && value < (length ? length : INT32_MAX);
    path.pattern.push_back(in_range ? static_cast<int32_t>(value) : kAnyIndex);
    if (!in_range) links.push_back(index);
    type = module.PartType(type, value);
  }
  if (module.context()->get_feature_mgr()->HasCapability(
          spv::Capability::ShaderNonUniform)) {
    path.non_uniform = std::any_of(links.begin(), links.end(), [&](Id id) {
      return module.Decorated(id, spv::Decoration::NonUniform);
    });
  }
  return path;
}

bool MayBePastEnd(const ModuleIndex& module, Id type, const Pattern& pattern) {
  return std::any_of(pattern.begin(), pattern.end(), [&](int32_t index) {
    const Type& whole = module.type(type);
    type = module.PartType(type, index);
    return whole.is_array() && whole.length == 0 && !whole.surely_has(index);
  });
}

size_t DescriptorDimensions(const ModuleIndex& module, Id root) {
  const spv::StorageClass storage = module.StorageOf(root);
  if (storage != spv::StorageClass::UniformConstant &&
      storage != spv::StorageClass::Uniform &&
      storage != spv::StorageClass::StorageBuffer) {
    return 0;
  }
  size_t dimensions = 0;
  for (Id type = module.Pointee(root);
       module.type(type).is_array() ||
       module.type(type).opcode == spv::Op::OpTypeRuntimeArray;
       type = module.PartType(type, 0)) {
    ++dimensions;
  }
  return dimensions;
}

bool IsDescriptorMatrix(const ModuleIndex& module, Id root) {
  return module.OpcodeOf(root) == spv::Op::OpVariable &&
         DescriptorDimensions(module, root) > 1 &&
         module.Decorated(root, spv::Decoration::DescriptorSet) &&
         !spvIsOpenGLEnv(module.context()->GetTargetEnv());
}

Pattern LiteralIndices(const Instruction* inst) {
  Pattern pattern;
  for (uint32_t i = inst->opcode() == spv::Op::OpCompositeInsert ? 2 : 1;
       i < inst->NumInOperands(); ++i) {
    pattern.push_back(static_cast<int32_t>(In(inst, i)));
  }
  return pattern;
}

bool HasKnownType(const ModuleIndex& module, const Place& place) {
  return place.pattern.empty() ||
         TypeAt(module, module.Pointee(place.root), place.pattern) != 0;
}

bool CanBePassedFor(const ModuleIndex& module, const Place& place,
                    Id variable) {
  return place.pattern.empty() &&
         module.TypeOf(place.root) == module.TypeOf(variable);
}

bool IsRelaxed(const ModuleIndex& module, const Place& place) {
  bool relaxed =
      module.Decorated(place.root, spv::Decoration::RelaxedPrecision);
  Id type = module.Pointee(place.root);
  for (int32_t index : place.pattern) {
    relaxed |=
        module.MemberDecoration(type, index, spv::Decoration::RelaxedPrecision)
            .has_value();
    type = module.PartType(type, index);
  }
  return relaxed;
}

std::vector<std::string> PlaceNames(const ModuleIndex& module,
                                    const Place& place) {
  std::vector<std::string> names;
  Id type = module.Pointee(place.root);
  std::string name = module.Name(place.root);
  if (name.empty() && place.pattern.empty()) name = module.Name(type);
  if (!name.empty()) names.push_back(name);
  for (int32_t index : place.pattern) {
    name = module.type(type).is_struct() ? module.MemberName(type, index) : "";
    if (name.empty()) name = index == kAnyIndex ? "X" : std::to_string(index);
    names.push_back(name);
    type = module.PartType(type, index);
  }
  return names;
}

}  // namespace spvdirect
