#include "passes/cross/statements.h"

#include <unordered_map>
#include <utility>

#include "passes/ir/access_path.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

// GLSL wants gl_InvocationID itself, not a copy, as the index of the outputs of
// a tessellation control shader.
bool LoadsInvocationId(const ModuleIndex& module, const Instruction& inst) {
  return inst.opcode() == spv::Op::OpLoad &&
         module.Decoration(In(&inst, 0), spv::Decoration::BuiltIn) ==
             static_cast<uint32_t>(spv::BuiltIn::InvocationId);
}

// Printed as a call, so that it can be a statement by itself.
bool IsPlainCall(const Instruction& inst) {
  return inst.opcode() == spv::Op::OpFunctionCall ||
         spvOpcodeIsAtomicOp(inst.opcode());
}

// Decides which values can be inlined into their user's expression without
// reordering loads, stores and calls. It walks each block backwards, and each
// expression from right to left. Such an instruction is inlined only if it is
// the last one not yet visited; otherwise it becomes a statement of its own.
class StatementFinder {
 public:
  StatementFinder(const ModuleIndex& module, const VariableTypes& types,
                  const ValueNames& names)
      : module_(module), types_(types), names_(names) {}

  std::vector<Instruction*> Run(Function& function) && {
    for (const BasicBlock& block : function) {
      for (const Instruction& inst : block) {
        if (inst.HasResultId()) {
          values_[inst.result_id()] = {&inst, &block};
        }
      }
      if (block.ctail()->opcode() == spv::Op::OpBranch) {
        edge_values_[block.id()];
      }
    }
    for (const BasicBlock& block : function) CountUses(block);
    for (BasicBlock& block : function) CutIntoStatements(block);
    return std::move(to_bind_);
  }

 private:
  struct Value {
    const Instruction* def = nullptr;
    const BasicBlock* block = nullptr;
    size_t uses = 0;
    bool used_elsewhere = false;
    bool inlined = false;
    uint32_t phi = 0;  // One that uses it.
  };

  void CountUse(uint32_t id, uint32_t block) {
    const auto value = values_.find(id);
    if (value == values_.end()) return;
    ++value->second.uses;
    value->second.used_elsewhere |= value->second.block->id() != block;
  }

  void CountUses(const BasicBlock& block) {
    for (const Instruction& inst : block) {
      if (inst.opcode() == spv::Op::OpPhi) {
        CountPhiUses(inst);
      } else if (!module_.IsDebug(&inst)) {
        inst.ForEachInId(
            [&](const uint32_t* id) { CountUse(*id, block.id()); });
      }
    }
  }

  // A phi is assigned at the end of a predecessor that just jumps, and
  // otherwise inside one arm of its `if` or `switch`.
  void CountPhiUses(const Instruction& phi) {
    for (uint32_t i = 0; i + 1 < phi.NumInOperands(); i += 2) {
      const uint32_t id = phi.GetSingleWordInOperand(i);
      if (values_.count(id) != 0) values_[id].phi = phi.result_id();
      const auto edge = edge_values_.find(phi.GetSingleWordInOperand(i + 1));
      if (edge == edge_values_.end()) {
        CountUse(id, 0);
      } else {
        CountUse(id, edge->first);
        edge->second.push_back(id);
      }
    }
  }

  bool CanBind(const Instruction& inst) const {
    return types_.Contains(inst.type_id()) &&
           inst.opcode() != spv::Op::OpUndef && !module_.IsNonSemantic(&inst) &&
           // Such a conversion may only be stored, and not copied.
           !module_.Decorated(inst.result_id(),
                              spv::Decoration::FPRoundingMode) &&
           !LoadsInvocationId(module_, inst);
  }

  bool HasValue(const Instruction& inst) const {
    return inst.type_id() != 0 &&
           module_.OpcodeOf(inst.type_id()) != spv::Op::OpTypeVoid;
  }

  // Whether `inst` is a load, a store, a call, or anything that acts as one.
  bool IsOrdered(const Instruction& inst) const {
    switch (inst.opcode()) {
      case spv::Op::OpLoad:  // Not of a handle, which never changes.
        return CanBind(inst);
      case spv::Op::OpImageRead:
      case spv::Op::OpImageSparseRead:
        return true;
      case spv::Op::OpCopyLogical:
      case spv::Op::OpPtrAccessChain:
      case spv::Op::OpUntypedAccessChainKHR:
      case spv::Op::OpLoopMerge:
      case spv::Op::OpSelectionMerge:
        return false;
      default:
        return !inst.IsBlockTerminator() && !module_.IsDebug(&inst) &&
               !module_.context()->IsCombinatorInstruction(&inst);
    }
  }

  void CutIntoStatements(BasicBlock& block) {
    std::vector<Instruction*> insts;
    ordered_.clear();
    for (Instruction& inst : block) {
      if (inst.opcode() == spv::Op::OpPhi || module_.IsDebug(&inst)) continue;
      insts.push_back(&inst);
      if (IsOrdered(inst)) ordered_.push_back(&inst);
    }
    const auto edge = edge_values_.find(block.id());
    // Phis are assigned one after the other.
    for (size_t i = edge == edge_values_.end() ? 0 : edge->second.size();
         i-- > 0;) {
      InlineOperands({edge->second[i]}, /*follows_phi=*/i > 0);
    }

    std::vector<Instruction*> bound;
    for (auto inst = insts.rbegin(); inst != insts.rend(); ++inst) {
      if (VisitBackwards(**inst)) bound.push_back(*inst);
    }
    to_bind_.insert(to_bind_.end(), bound.rbegin(), bound.rend());
  }

  // Returns whether `inst` needs a binding.
  bool VisitBackwards(const Instruction& inst) {
    const Value* value =
        HasValue(inst) ? &values_.at(inst.result_id()) : nullptr;
    if (value != nullptr && value->inlined) return false;
    TakeIfLast(inst);
    const bool bindable = CanBind(inst);
    // A pointer or handle is printed again at each use, so what it is made of
    // needs variables.
    if (value != nullptr && !bindable && !IsPlainCall(inst)) return false;

    std::vector<uint32_t> operands;
    AppendOperands(inst, operands);
    InlineOperands(std::move(operands));
    if (value == nullptr || !bindable || types_.IsBinding(inst)) return false;
    return value->uses != 0 || !IsPlainCall(inst) || IsNamed(inst);
  }

  // Phis are assigned in sequence, and SPIRV-Cross does not notice if the index
  // of such a load is a phi that has already been assigned its next value.
  bool LoadsAtRunTimeIndex(const Instruction& inst) const {
    if (inst.opcode() != spv::Op::OpLoad || !CanBind(inst)) return false;
    const Pattern pattern = TracePointer(module_, In(&inst, 0)).pattern;
    return KnownPrefix(pattern) != pattern;
  }

  void InlineOperands(std::vector<uint32_t> pending, bool follows_phi = false) {
    while (!pending.empty()) {
      const auto found = values_.find(pending.back());
      pending.pop_back();
      if (found == values_.end()) continue;
      Value& value = found->second;
      const Instruction& def = *value.def;
      if (value.uses != 1 || value.used_elsewhere ||
          def.opcode() == spv::Op::OpPhi || types_.IsBinding(def) ||
          (IsNamed(def) && CanBind(def)) ||
          (follows_phi && LoadsAtRunTimeIndex(def)) ||
          (IsOrdered(def) && !TakeIfLast(def))) {
        continue;
      }
      value.inlined = true;
      AppendOperands(def, pending);
    }
  }

  static void AppendOperands(const Instruction& inst,
                             std::vector<uint32_t>& ids) {
    inst.ForEachInId([&](const uint32_t* id) { ids.push_back(*id); });
  }

  bool TakeIfLast(const Instruction& inst) {
    if (ordered_.empty() || ordered_.back() != &inst) return false;
    ordered_.pop_back();
    return true;
  }

  bool IsNamed(const Instruction& inst) const {
    const Value& value = values_.at(inst.result_id());
    // The next value of a loop's variable goes straight into that variable.
    if (value.uses == 1 && names_.IsNewValueOf(inst.result_id(), value.phi))
      return false;
    return !names_.AuthorsName(inst.result_id()).empty();
  }

  const ModuleIndex& module_;
  const VariableTypes& types_;
  const ValueNames& names_;
  std::unordered_map<uint32_t, Value> values_;
  // For each block that ends in OpBranch, the values that it hands to phis.
  std::unordered_map<uint32_t, std::vector<uint32_t>> edge_values_;
  // The ordered instructions of this block that the walk has not visited yet.
  std::vector<const Instruction*> ordered_;
  std::vector<Instruction*> to_bind_;
};

}  // namespace

VariableTypes::VariableTypes(const ModuleIndex& module) {
  // A buffer reference is data when it is part of something larger.
  const auto is_data = [&](const uint32_t* id) {
    return Contains(*id) ||
           module.StorageOf(*id) == spv::StorageClass::PhysicalStorageBuffer;
  };
  const auto qualifies = [&](const Instruction& type) {
    const uint32_t id = type.result_id();
    switch (type.opcode()) {
      case spv::Op::OpTypeBool:
        return true;
      case spv::Op::OpTypeInt:
      case spv::Op::OpTypeFloat:
        return !module.type(id).holds_storage_only;
      case spv::Op::OpTypeVector:
      case spv::Op::OpTypeMatrix:
      case spv::Op::OpTypeArray:
      case spv::Op::OpTypeCooperativeMatrixKHR:
      case spv::Op::OpTypeCooperativeMatrixNV: {
        const uint32_t element = type.GetSingleWordInOperand(0);
        return is_data(&element);
      }
      case spv::Op::OpTypeStruct:
        return type.WhileEachInId(is_data) &&
               !module.Decorated(id, spv::Decoration::Block) &&
               !module.Decorated(id, spv::Decoration::BufferBlock);
      default:
        return false;
    }
  };
  for (const Instruction& type : module.context()->types_values()) {
    if (qualifies(type)) types_.insert(type.result_id());
  }
}

bool VariableTypes::IsBinding(const Instruction& inst) const {
  return (inst.opcode() == spv::Op::OpCopyObject ||
          inst.opcode() == spv::Op::OpPhi) &&
         Contains(inst.type_id());
}

std::vector<Instruction*> FindValuesToBind(const ModuleIndex& module,
                                           Function& function,
                                           const VariableTypes& types,
                                           const ValueNames& names) {
  return StatementFinder(module, types, names).Run(function);
}

}  // namespace spvdirect
