#include "passes/cross/scopes.h"

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace spvdirect {
namespace {

using Kind = Declaration::Kind;

// Numbers the types so that those that are one type in source get one number.
// glslang repeats a struct for each layout, with a uint for each bool.
class TwinClasses {
 public:
  explicit TwinClasses(const NameTable& names) : names_(names) {}

  // Takes the types and constants in module order.
  uint32_t Add(const Instruction& inst) {
    const auto next = static_cast<uint32_t>(class_of_key_.size() + 1);
    return class_of_id_[inst.result_id()] =
               class_of_key_.emplace(KeyOf(inst), next).first->second;
  }

 private:
  using Key = std::pair<std::vector<uint32_t>, std::vector<std::string>>;

  Key KeyOf(const Instruction& inst) {
    const uint32_t id = inst.result_id();
    Key key = {{static_cast<uint32_t>(inst.opcode())}, {}};
    auto& [words, names] = key;
    switch (inst.opcode()) {
      case spv::Op::OpTypeBool:
        words = {static_cast<uint32_t>(spv::Op::OpTypeInt), 32, 0};
        return key;
      case spv::Op::OpTypePointer:  // Its pointee may come later.
        return key;
      case spv::Op::OpTypeStruct:
        if (names_.Of(id).empty()) words.push_back(id);
        names.push_back(names_.Of(id));
        for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
          words.push_back(class_of_id_[inst.GetSingleWordInOperand(i)]);
          names.push_back(names_.Of(MemberTarget(id, i)));
        }
        return key;
      case spv::Op::OpConstant:
      case spv::Op::OpTypeInt:
      case spv::Op::OpTypeFloat:
      case spv::Op::OpTypeVector:
      case spv::Op::OpTypeMatrix:
      case spv::Op::OpTypeArray:
      case spv::Op::OpTypeRuntimeArray:
        for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
          const auto& operand = inst.GetInOperand(i);
          words.push_back(spvIsIdType(operand.type)
                              ? class_of_id_[operand.words[0]]
                              : operand.words[0]);
        }
        return key;
      default:
        words.push_back(id);
        return key;
    }
  }

  const NameTable& names_;
  std::map<Key, uint32_t> class_of_key_;
  std::unordered_map<uint32_t, uint32_t> class_of_id_;
};

Declaration Derived(const std::string& name, uint32_t resource) {
  return {Kind::kDerived, MendCharacters(name), {resource}, true};
}

// HLSL and MSL split a sampled image into a texture and a sampler.
void AddSamplerNames(const ModuleIndex& module, const NameRules& rules,
                     const std::string& name, uint32_t id, Scope& scope) {
  Id type = module.Pointee(id) ? module.Pointee(id) : module.TypeOf(id);
  if (module.type(type).depth > 0 && !module.type(type).is_struct())
    type = module.PartType(type, 0);
  if (name.empty() || module.OpcodeOf(type) != spv::Op::OpTypeSampledImage)
    return;
  if (rules.Includes(SourceLanguage::kHlsl))
    scope.declarations.push_back(Derived("_" + name + "_sampler", id));
  if (rules.Includes(SourceLanguage::kMsl))
    scope.declarations.push_back(Derived(name + "Smplr", id));
}

class ModuleScopeBuilder {
 public:
  ModuleScopeBuilder(const ModuleIndex& module, const NameTable& names,
                     const NameRules& rules)
      : module_(module), names_(names), rules_(rules) {}

  Scope Build() && {
    FindHostTypes();
    AddEntryPoints();
    TwinClasses classes(names_);
    for (const Instruction& inst : module_.context()->types_values()) {
      if (!inst.HasResultId()) continue;
      const uint32_t twin_class = classes.Add(inst);
      if (inst.opcode() == spv::Op::OpTypeStruct) {
        AddStruct(inst.result_id(), twin_class);
      } else if (inst.type_id() != 0) {
        AddValue(inst);
      }
    }
    for (const Function& function : *module_.context()->module()) {
      const uint32_t id = function.result_id();
      if (entry_points_.count(id) != 0) continue;
      Add(Kind::kFunction, names_.Of(id), id,
          module_.Decorated(id, spv::Decoration::LinkageAttributes));
    }
    return std::move(scope_);
  }

 private:
  const Instruction& Def(uint32_t id) const { return *module_.Def(id); }

  bool IsBuiltInBlock(uint32_t type) const {
    return module_.MemberDecoration(type, 0, spv::Decoration::BuiltIn)
        .has_value();
  }

  bool IsBlock(uint32_t id) const {
    return module_.Decorated(id, spv::Decoration::Block) ||
           module_.Decorated(id, spv::Decoration::BufferBlock);
  }

  static bool IsHostVariable(const Instruction& inst) {
    if (inst.opcode() != spv::Op::OpVariable &&
        inst.opcode() != spv::Op::OpUntypedVariableKHR) {
      return false;
    }
    const auto storage = spv::StorageClass(inst.GetSingleWordInOperand(0));
    return storage != spv::StorageClass::Private &&
           storage != spv::StorageClass::Workgroup;
  }

  // Reflection shows every type inside a block or an interface variable.
  void FindHostTypes() {
    std::vector<uint32_t> pending;
    for (const Instruction& inst : module_.context()->types_values()) {
      if (IsHostVariable(inst)) {
        pending.push_back(inst.type_id());
      } else if (inst.opcode() == spv::Op::OpTypeStruct &&
                 IsBlock(inst.result_id())) {
        pending.push_back(inst.result_id());
      }
    }
    while (!pending.empty()) {
      const uint32_t id = pending.back();
      pending.pop_back();
      if (!host_types_.insert(id).second) continue;
      Def(id).ForEachInId(
          [&](const uint32_t* part) { pending.push_back(*part); });
    }
  }

  void Add(Kind kind, const std::string& name, uint32_t id, bool fixed) {
    if (!name.empty()) scope_.declarations.push_back({kind, name, {id}, fixed});
  }

  void AddEntryPoints() {
    for (const Instruction& entry :
         module_.context()->module()->entry_points()) {
      const uint32_t id = entry.GetSingleWordInOperand(1);
      entry_points_.insert(id);
      Add(Kind::kEntryPoint, entry.GetInOperand(2).AsString(), id, true);
      Add(Kind::kEntryPoint, names_.Of(id), id, true);
    }
  }

  void AddStruct(uint32_t id, uint32_t twin_class) {
    const auto [entry, is_first] =
        declaration_of_class_.emplace(twin_class, scope_.declarations.size());
    if (is_first) scope_.declarations.push_back({Kind::kStruct, names_.Of(id)});
    Declaration& type = scope_.declarations[entry->second];
    type.targets.push_back(id);
    type.fixed |= host_types_.count(id) != 0;
    if (IsBuiltInBlock(id)) {
      type.kind = Kind::kBuiltIn;
    } else if (IsBlock(id)) {
      type.kind = Kind::kBlock;
    }
  }

  void AddValue(const Instruction& inst) {
    const uint32_t id = inst.result_id();
    const std::string& name = names_.Of(id);
    if (name.empty()) return;
    if (module_.Decorated(id, spv::Decoration::BuiltIn)) {
      Add(Kind::kBuiltIn, name, id, true);
    } else if (IsHostVariable(inst)) {
      AddHostVariable(inst);
    } else if (inst.opcode() == spv::Op::OpVariable) {
      Add(Kind::kVariable, name, id,
          module_.Decorated(id, spv::Decoration::LinkageAttributes));
    } else {
      const bool has_spec_id = module_.Decorated(id, spv::Decoration::SpecId);
      Add(Kind::kConstant, name, id, has_spec_id);
      if (has_spec_id) AddDerived(SourceLanguage::kMsl, name + "_tmp", id);
    }
  }

  void AddHostVariable(const Instruction& variable) {
    const uint32_t id = variable.result_id();
    const std::string& name = names_.Of(id);
    if (module_.Pointee(id) == 0) {  // An untyped variable.
      Add(Kind::kVariable, name, id, true);
      return;
    }
    const Instruction& pointee = Def(module_.Pointee(id));
    const bool is_array = pointee.opcode() == spv::Op::OpTypeArray ||
                          pointee.opcode() == spv::Op::OpTypeRuntimeArray;
    const Instruction& element =
        is_array ? Def(pointee.GetSingleWordInOperand(0)) : pointee;
    const bool is_built_in = IsBuiltInBlock(element.result_id());
    Add(is_built_in ? Kind::kBuiltIn : Kind::kVariable, name, id, true);

    AddSamplerNames(module_, rules_, name, id, scope_);
    if (element.opcode() == spv::Op::OpTypeStruct &&
        module_.OpcodeOf(module_.PartType(
            element.result_id(), int64_t{element.NumInOperands()} - 1)) ==
            spv::Op::OpTypeRuntimeArray) {
      AddDerived(SourceLanguage::kMsl, name + "BufferSize", id);
    }
    const auto storage = module_.StorageOf(id);
    if ((storage == spv::StorageClass::Uniform ||
         storage == spv::StorageClass::PushConstant) &&
        module_.Decorated(pointee.result_id(), spv::Decoration::Block)) {
      AddConstantBufferMembers(id, pointee);
    }
  }

  // The members of an HLSL cbuffer are globals. SPIRV-Cross calls them
  // instance_member, and does not check for collisions with other names.
  void AddConstantBufferMembers(uint32_t variable, const Instruction& block) {
    const std::string prefix = names_.Of(variable) + "_";
    for (uint32_t i = 0; i < block.NumInOperands(); ++i) {
      const std::string& member = names_.Of(MemberTarget(block.result_id(), i));
      if (member.empty()) continue;
      AddDerived(SourceLanguage::kHlsl, prefix + member, variable);
    }
  }

  void AddDerived(SourceLanguage language, const std::string& name,
                  uint32_t resource) {
    if (rules_.Includes(language))
      scope_.declarations.push_back(Derived(name, resource));
  }

  const ModuleIndex& module_;
  const NameTable& names_;
  const NameRules& rules_;
  std::unordered_set<uint32_t> host_types_;
  std::unordered_set<uint32_t> entry_points_;
  std::unordered_map<uint32_t, size_t> declaration_of_class_;
  Scope scope_;
};

}  // namespace

NameSet NamesIn(const Scope& scope) {
  NameSet names;
  for (const Declaration& declaration : scope.declarations) {
    names.insert(declaration.name);
    if (declaration.fixed) names.insert(MendCharacters(declaration.name));
  }
  return names;
}

Scope ModuleScope(const ModuleIndex& module, const NameTable& names,
                  const NameRules& rules) {
  return ModuleScopeBuilder(module, names, rules).Build();
}

Scope StructScope(const ModuleIndex& module, const NameTable& names,
                  const Declaration& type) {
  Scope scope = {static_cast<uint32_t>(type.targets.front()),
                 NameSite::kStruct};
  const uint32_t count = module.Def(scope.owner)->NumInOperands();
  for (uint32_t i = 0; i < count; ++i) {
    Declaration member = {
        Kind::kMember, names.Of(MemberTarget(scope.owner, i)), {}, type.fixed};
    if (member.name.empty()) continue;
    for (const NameTarget twin : type.targets) {
      member.targets.push_back(MemberTarget(static_cast<uint32_t>(twin), i));
    }
    scope.declarations.push_back(std::move(member));
  }
  return scope;
}

Scope FunctionScope(const Function& function, const NameTable& names) {
  Scope scope = {function.result_id(), NameSite::kFunction};
  function.ForEachInst([&](const Instruction* inst) {
    const uint32_t id = inst->result_id();
    if (inst->type_id() == 0 || id == scope.owner) return;
    if (const std::string& name = names.Of(id); !name.empty()) {
      scope.declarations.push_back({Kind::kLocal, name, {id}});
    }
  });
  return scope;
}

void AddDerivedParameters(const ModuleIndex& module, const NameTable& names,
                          const NameRules& rules, Scope& scope) {
  for (const Instruction* parameter :
       Parameters(*module.FunctionOf(scope.owner))) {
    const uint32_t id = parameter->result_id();
    AddSamplerNames(module, rules, names.Of(id), id, scope);
  }
}

}  // namespace spvdirect
