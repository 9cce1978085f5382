#include "tools/common/pointer_rules.h"

#include <map>
#include <string>
#include <utility>

#include "source/latest_version_spirv_header.h"
#include "source/opcode.h"
#include "source/spirv_constant.h"
#include "source/util/string_utils.h"
#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

using spv::Op;
using spv::StorageClass;
using Id = uint32_t;

// The words of one instruction.
struct Inst {
  const uint32_t* words = nullptr;

  Op opcode() const { return words ? Op(*words & spv::OpCodeMask) : Op::OpNop; }
  uint32_t size() const { return *words >> spv::WordCountShift; }
  uint32_t operator[](size_t word) const { return words[word]; }
};

// A *variable pointer* is one that is selected, loaded or returned, or derived
// from such a one. These facts flow from a pointer to all that derive from it.
struct PointerFacts {
  bool is_variable = false;
  bool in_matrix = false;
  Id root = 0;  // A buffer or Workgroup variable that it may point into.
  bool has_several_roots = false;

  // Returns whether that changed anything.
  bool Include(const PointerFacts& other) {
    const PointerFacts old = *this;
    is_variable |= other.is_variable;
    in_matrix |= other.in_matrix;
    has_several_roots |=
        other.has_several_roots || (root && other.root && root != other.root);
    if (root == 0) root = other.root;
    return is_variable != old.is_variable || in_matrix != old.in_matrix ||
           root != old.root || has_several_roots != old.has_several_roots;
  }
};

class PointerRules {
 public:
  explicit PointerRules(const std::vector<uint32_t>& module)
      : module_(module), entries_(module[SPV_INDEX_BOUND]) {}

  MaybeError Check() {
    for (size_t at = kHeaderWords; at < module_.size();
         at += Inst{&module_[at]}.size()) {
      const Inst inst{&module_[at]};
      if (inst.opcode() == Op::OpMemoryModel && !HasLogicalPointers(inst))
        return std::nullopt;
      if (MaybeError error = Visit(inst)) return error;
    }
    for (const Inst call : calls_) {
      if (MaybeError error = CheckArguments(call)) return error;
    }
    return may_vary_buffers_ ? CheckVariablePointers() : std::nullopt;
  }

 private:
  struct Entry {
    Inst def;
    Id type = 0;  // Of a logical pointer.
    Id held_pointer =
        0;  // Of a type: a logical pointer type that it is or holds.
    bool holds_matrix = false;
    bool is_block = false;
  };

  static bool HasLogicalPointers(Inst memory_model) {
    const auto addressing = spv::AddressingModel(memory_model[1]);
    return addressing == spv::AddressingModel::Logical ||
           addressing == spv::AddressingModel::PhysicalStorageBuffer64;
  }

  bool IsPointerType(Id type) const {
    return type != 0 && entries_[type].held_pointer == type;
  }
  bool IsPointer(Id value) const { return IsPointerType(entries_[value].type); }
  StorageClass StorageOf(Id pointer_type) const {
    return StorageClass(entries_[pointer_type].def[2]);
  }
  // 0 for an untyped pointer.
  Id Pointee(Id pointer_type) const {
    const Inst type = entries_[pointer_type].def;
    return type.opcode() == Op::OpTypePointer ? type[3] : 0;
  }

  bool MayVary(Id pointer_type) const {
    const StorageClass storage = StorageOf(pointer_type);
    return (storage == StorageClass::StorageBuffer && may_vary_buffers_) ||
           (storage == StorageClass::Workgroup && may_vary_roots_);
  }

  std::string Illegal(Id id, const std::string& what) const {
    const auto name = names_.find(id);
    const std::string shown =
        name == names_.end()
            ? "%" + std::to_string(id)
            : "'" +
                  spvtools::utils::MakeString(name->second.words + 2,
                                              name->second.size() - 2, false) +
                  "'";
    return "illegal pointer: " + shown + " " + what;
  }

  MaybeError Visit(Inst inst) {
    const Op opcode = inst.opcode();
    if (opcode == Op::OpCapability) {
      may_vary_roots_ |=
          spv::Capability(inst[1]) == spv::Capability::VariablePointers;
      may_vary_buffers_ |=
          may_vary_roots_ || spv::Capability(inst[1]) ==
                                 spv::Capability::VariablePointersStorageBuffer;
    } else if (opcode == Op::OpName) {
      names_.emplace(inst[1], inst);
    } else if (opcode == Op::OpDecorate) {
      entries_[inst[1]].is_block |=
          spv::Decoration(inst[2]) == spv::Decoration::Block ||
          spv::Decoration(inst[2]) == spv::Decoration::BufferBlock;
    } else if (spvOpcodeGeneratesType(opcode)) {
      AddType(inst);
    } else if (opcode == Op::OpConstant) {
      entries_[inst[2]].def = inst;
    } else {
      return VisitCode(inst);
    }
    return std::nullopt;
  }

  void AddType(Inst inst) {
    Entry& type = entries_[inst[1]];
    type.def = inst;
    const auto include = [&](Id part) {
      // Of several, keep one that is illegal.
      const Id held = entries_[part].held_pointer;
      if (held != 0 && (type.held_pointer == 0 || !MayVary(held)))
        type.held_pointer = held;
      type.holds_matrix |= entries_[part].holds_matrix;
    };
    switch (inst.opcode()) {
      case Op::OpTypePointer:
      case Op::OpTypeUntypedPointerKHR:
        if (StorageClass(inst[2]) != StorageClass::PhysicalStorageBuffer)
          type.held_pointer = inst[1];
        break;
      case Op::OpTypeMatrix:
        type.holds_matrix = true;
        break;
      case Op::OpTypeArray:
      case Op::OpTypeRuntimeArray:
        include(inst[2]);
        break;
      case Op::OpTypeStruct:
        for (uint32_t i = 2; i < inst.size(); ++i) include(inst[i]);
        break;
      default:
        break;
    }
  }

  MaybeError VisitCode(Inst inst) {
    switch (inst.opcode()) {
      case Op::OpFunction:
        function_ = inst[2];
        break;
      case Op::OpFunctionParameter:
        parameters_[function_].push_back(inst[2]);
        break;
      case Op::OpFunctionCall:
        calls_.push_back(inst);
        break;
      case Op::OpStore:
        if (IsPointer(inst[2])) AddFlow(inst[2], ContentsOf(inst[1]));
        return std::nullopt;
      case Op::OpReturnValue:
        if (IsPointer(inst[1])) AddFlow(inst[1], function_);
        return std::nullopt;
      case Op::OpArrayLength:
        measured_.push_back(inst[3]);
        return std::nullopt;
      case Op::OpCompositeConstruct:
      case Op::OpCompositeInsert:
      case Op::OpConstantComposite:
      case Op::OpSpecConstantComposite:
        return CheckParts(inst);
      case Op::OpVariable:
      case Op::OpUntypedVariableKHR:
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
      case Op::OpPtrAccessChain:
      case Op::OpUntypedAccessChainKHR:
      case Op::OpUntypedInBoundsAccessChainKHR:
      case Op::OpUntypedPtrAccessChainKHR:
      case Op::OpCopyObject:
      case Op::OpCopyLogical:
      case Op::OpUndef:
      case Op::OpConstantNull:
      case Op::OpLoad:
      case Op::OpSelect:
      case Op::OpPhi:
      case Op::OpCompositeExtract:
      case Op::OpBitcast:
        break;
      default:
        return std::nullopt;
    }
    if (!IsPointerType(inst[1])) return std::nullopt;
    entries_[inst[2]].def = inst;
    entries_[inst[2]].type = inst[1];
    if (may_vary_buffers_) AddFacts(inst);
    return CheckResult(inst);
  }

  MaybeError CheckParts(Inst composite) const {
    const uint32_t end =
        composite.opcode() == Op::OpCompositeInsert ? 4 : composite.size();
    for (uint32_t i = 3; i < end; ++i) {
      if (IsPointer(composite[i]))
        return Illegal(composite[i], "is put into a struct or an array");
    }
    return std::nullopt;
  }

  static bool Varies(Op opcode) {
    return opcode == Op::OpSelect || opcode == Op::OpPhi ||
           opcode == Op::OpLoad || opcode == Op::OpFunction ||
           opcode == Op::OpFunctionCall || opcode == Op::OpConstantNull ||
           opcode == Op::OpPtrAccessChain ||
           opcode == Op::OpUntypedPtrAccessChainKHR;
  }

  MaybeError CheckResult(Inst inst) const {
    const Op opcode = inst.opcode();
    const std::string source =
        std::string("comes from an Op") + spvOpcodeString(opcode);
    if (opcode == Op::OpCompositeExtract || opcode == Op::OpCopyLogical ||
        opcode == Op::OpBitcast) {
      return Illegal(inst[2], source);
    }
    if (Varies(opcode) && !MayVary(inst[1])) {
      return Illegal(inst[2], source + kNeedsCapability);
    }
    const Id held =
        opcode == Op::OpVariable ? entries_[Pointee(inst[1])].held_pointer : 0;
    if (held != 0 && !MayVary(held)) {
      return Illegal(
          inst[2],
          std::string("is a variable that holds a pointer") + kNeedsCapability);
    }
    if (held != 0 && StorageOf(inst[1]) != StorageClass::Function &&
        StorageOf(inst[1]) != StorageClass::Private) {
      return Illegal(
          inst[2],
          "holds a pointer, and is neither a Function nor a Private variable");
    }
    return std::nullopt;
  }

  MaybeError CheckArguments(Inst call) {
    const std::vector<Id>& parameters = parameters_[call[3]];
    for (uint32_t i = 4; i < call.size() && i - 4 < parameters.size(); ++i) {
      const Id argument = call[i];
      if (!IsPointer(argument)) continue;
      if (!MayBePassed(entries_[argument])) {
        return Illegal(argument,
                       "is an argument, which only a whole Function, Private "
                       "or Workgroup variable, or a handle, may be");
      }
      AddFlow(argument, parameters[i - 4]);
    }
    return std::nullopt;
  }

  bool MayBePassed(const Entry& pointer) const {
    switch (StorageOf(pointer.type)) {
      case StorageClass::UniformConstant:
        return true;
      case StorageClass::Function:
      case StorageClass::Private:
      case StorageClass::Workgroup:
      case StorageClass::AtomicCounter:
      case StorageClass::TileImageEXT:
      case StorageClass::ShaderRecordBufferKHR:
        if (pointer.def.opcode() == Op::OpVariable ||
            pointer.def.opcode() == Op::OpUntypedVariableKHR ||
            pointer.def.opcode() == Op::OpFunctionParameter) {
          return true;
        }
        [[fallthrough]];
      default:
        return MayVary(pointer.type);
    }
  }

  // Stands for all the pointers that are kept in the variable behind `pointer`.
  Id ContentsOf(Id pointer) const {
    const Inst def = entries_[pointer].def;
    const bool is_part = def.opcode() == Op::OpAccessChain ||
                         def.opcode() == Op::OpInBoundsAccessChain;
    return static_cast<Id>(entries_.size()) + (is_part ? def[3] : pointer);
  }

  void AddFlow(Id from, Id to) {
    if (may_vary_buffers_) flows_.emplace(from, to);
  }

  bool EntersMatrix(Inst chain) const {
    Id type = IsPointer(chain[3]) ? Pointee(entries_[chain[3]].type) : 0;
    for (uint32_t i = chain.opcode() == Op::OpPtrAccessChain ? 5 : 4;
         i < chain.size() && entries_[type].holds_matrix; ++i) {
      const Inst whole = entries_[type].def;
      if (whole.opcode() == Op::OpTypeMatrix) return true;
      // The index of a member is an OpConstant, or else a null.
      const Inst index = entries_[chain[i]].def;
      const bool is_later_member = whole.opcode() == Op::OpTypeStruct &&
                                   index.opcode() == Op::OpConstant;
      type = whole[2 + (is_later_member ? index[3] : 0)];
    }
    return false;
  }

  void AddFacts(Inst inst) {
    const Id id = inst[2];
    PointerFacts& facts = facts_[id];
    facts.is_variable = Varies(inst.opcode());
    switch (inst.opcode()) {
      case Op::OpVariable:
      case Op::OpUntypedVariableKHR:
        facts.root = id;
        break;
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
      case Op::OpPtrAccessChain:
        facts.in_matrix = EntersMatrix(inst);
        [[fallthrough]];
      case Op::OpCopyObject:
      case Op::OpFunctionCall:
        AddFlow(inst[3], id);
        break;
      case Op::OpUntypedAccessChainKHR:
      case Op::OpUntypedInBoundsAccessChainKHR:
      case Op::OpUntypedPtrAccessChainKHR:
        AddFlow(inst[4], id);
        break;
      case Op::OpLoad:
        AddFlow(ContentsOf(inst[3]), id);
        break;
      case Op::OpSelect:
        AddFlow(inst[4], id);
        AddFlow(inst[5], id);
        break;
      case Op::OpPhi:
        for (uint32_t i = 3; i < inst.size(); i += 2) AddFlow(inst[i], id);
        break;
      default:
        break;
    }
  }

  void PropagateFacts() {
    std::vector<Id> work;
    for (const auto& entry : facts_) work.push_back(entry.first);
    while (!work.empty()) {
      const Id from = work.back();
      work.pop_back();
      for (auto [flow, end] = flows_.equal_range(from); flow != end; ++flow) {
        if (facts_[flow->second].Include(facts_[from]))
          work.push_back(flow->second);
      }
    }
  }

  MaybeError CheckVariablePointers() {
    PropagateFacts();
    for (const auto& [id, facts] : facts_) {
      if (id >= entries_.size() || !facts.is_variable) continue;
      const Op opcode = entries_[id].def.opcode();
      if (opcode == Op::OpFunction || !IsPointer(id)) continue;
      const Entry& pointee = entries_[Pointee(entries_[id].type)];
      if (facts.in_matrix || pointee.holds_matrix) {
        return Illegal(id, "is a variable pointer to a matrix, or into one");
      }
      if ((pointee.def.opcode() == Op::OpTypeArray ||
           pointee.def.opcode() == Op::OpTypeRuntimeArray) &&
          entries_[pointee.def[2]].is_block) {
        return Illegal(id, "is a variable pointer to an array of blocks");
      }
      if (facts.has_several_roots && !may_vary_roots_ &&
          (opcode == Op::OpSelect || opcode == Op::OpPhi)) {
        return Illegal(id,
                       "chooses between buffers, which takes the "
                       "VariablePointers capability");
      }
    }
    for (const Id pointer : measured_) {
      if (facts_[pointer].is_variable) {
        return Illegal(
            pointer,
            "is a variable pointer, which OpArrayLength does not take");
      }
    }
    return std::nullopt;
  }

  static constexpr char kNeedsCapability[] =
      ", which takes a variable pointers capability, and StorageBuffer or "
      "Workgroup memory";

  const std::vector<uint32_t>& module_;
  std::vector<Entry> entries_;
  std::map<Id, Inst> names_;
  bool may_vary_buffers_ = false;  // VariablePointersStorageBuffer
  bool may_vary_roots_ = false;    // VariablePointers
  Id function_ = 0;
  std::map<Id, std::vector<Id>> parameters_;
  std::vector<Inst> calls_;
  std::vector<Id> measured_;  // The operands of OpArrayLength.
  std::map<Id, PointerFacts> facts_;
  std::multimap<Id, Id> flows_;
};

}  // namespace

MaybeError CheckLogicalPointers(const std::vector<uint32_t>& module) {
  return PointerRules(module).Check();
}

}  // namespace spvdirect::tools
