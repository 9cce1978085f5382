#include "passes/size/instruction_key.h"

namespace spvdirect {

void AppendWords(const Instruction& inst, const IdMap<Id>& renamed, Key& key,
                 uint32_t first) {
  key.insert(
      key.end(),
      {uint32_t(inst.opcode()), inst.NumInOperandWords(),
       inst.type_id() ? renamed.Get(inst.type_id(), inst.type_id()) : 0});
  for (uint32_t i = first; i < inst.NumInOperands(); ++i) {
    const spvtools::opt::Operand& operand = inst.GetInOperand(i);
    for (uint32_t word : operand.words)
      key.push_back(spvIsInIdType(operand.type) ? renamed.Get(word, word)
                                                : word);
  }
}

}  // namespace spvdirect
