// Whether two instructions do the same to the same operands. Whether one may
// stand in for the other is for the caller to say.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_INSTRUCTION_EQUALITY_H_
#define SPIRV_DIRECT_PASSES_SCALAR_INSTRUCTION_EQUALITY_H_

#include <algorithm>
#include <cstdint>

#include "passes/ir/id_map.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

class InstructionEquality {
 public:
  explicit InstructionEquality(const ModuleIndex& module) : module_(module) {}

  // From now on, `id` counts as the same operand as `equal`.
  void Equate(Id id, Id equal) {
    const Id first = Canonical(equal);
    first_equal_[id] = first;
  }
  Id Canonical(Id id) const { return first_equal_.Get(id, id); }

  // No hash is 0, so each can be the key of an IdMap.
  uint64_t Hash(const Instruction* inst) const {
    uint64_t hash = Mix(uint64_t(inst->opcode()) << 32, inst->type_id());
    if (IsCommutative(inst)) {
      const Id x = Canonical(In(inst, 0));
      const Id y = Canonical(In(inst, 1));
      return Mix(Mix(hash, std::min(x, y)), std::max(x, y)) | 1;
    }
    for (auto operand = inst->end() - inst->NumInOperands();
         operand != inst->end(); ++operand)
      hash = Mix(hash, Word(*operand));
    return hash | 1;
  }
  // For the loads and stores through `pointer`.
  static uint64_t HashOfContents(Id pointer) {
    return Mix(uint64_t(spv::Op::OpLoad) << 32, pointer) | 1;
  }

  bool HaveSameDecorations(const Instruction* a, const Instruction* b) const {
    return (module_.DecorationsOf(a->result_id()).empty() &&
            module_.DecorationsOf(b->result_id()).empty()) ||
           module_.context()->get_decoration_mgr()->HaveTheSameDecorations(
               a->result_id(), b->result_id());
  }

  bool AreEqual(const Instruction* a, const Instruction* b) const {
    if (a->opcode() != b->opcode() || a->type_id() != b->type_id() ||
        a->NumInOperands() != b->NumInOperands())
      return false;
    const uint32_t count = a->NumInOperands();
    const bool are_swapped = IsCommutative(a) &&
                             Canonical(In(a, 0)) == Canonical(In(b, 1)) &&
                             Canonical(In(a, 1)) == Canonical(In(b, 0));
    return (are_swapped ||
            std::equal(a->end() - count, a->end(), b->end() - count,
                       [&](const auto& x, const auto& y) {
                         return Word(x) == Word(y);
                       })) &&
           HaveSameDecorations(a, b);
  }

 private:
  static uint64_t Mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * uint64_t{0xFF51AFD7ED558CCD};
    return hash ^ hash >> 32;
  }

  static bool IsCommutative(const Instruction* inst) {
    return spvOpcodeIsCommutativeBinaryOperator(inst->opcode()) &&
           inst->NumInOperands() == 2;
  }

  uint32_t Word(const spvtools::opt::Operand& operand) const {
    return operand.type == SPV_OPERAND_TYPE_ID ? Canonical(operand.words[0])
                                               : operand.words[0];
  }

  const ModuleIndex& module_;
  IdMap<Id> first_equal_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_INSTRUCTION_EQUALITY_H_
