#include "test/cross/buffer_arrays.h"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "tools/fuzz/emit/words.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::test {
namespace {

using fuzz::Word;
using spv::Op;
using vulkan::Instruction;

// Splits the outermost dimension, and OpCopyMemory into a load and a store.
class Splitter {
 public:
  explicit Splitter(const Words& module)
      : bound_(module[fuzz::kBoundWord]),
        globals_(module.begin(), module.begin() + fuzz::kHeaderWords) {
    for (const Instruction& inst : vulkan::ParseInstructions(module)) {
      defs_[inst.result] = inst;
      if (inst.opcode == Op::OpDecorate &&
          inst.operands[1] == Word(spv::Decoration::BufferBlock)) {
        buffer_blocks_.insert(inst.operands[0]);
      }
      if (inst.opcode != Op::OpFunction && code_.empty()) {
        fuzz::Append(globals_, inst);
      } else if (inst.opcode == Op::OpCopyMemory) {
        const uint32_t source = inst.operands[1];
        const uint32_t value =
            Add(code_, Op::OpLoad, PointeeOf(source).result, {source});
        fuzz::Append(code_,
                     Instruction{Op::OpStore, 0, 0, {inst.operands[0], value}});
      } else if (IsBufferArrayAccess(inst)) {
        Split(inst);
      } else {
        fuzz::Append(code_, inst);
      }
    }
  }

  Words Result() && {
    globals_[fuzz::kBoundWord] = bound_;
    fuzz::Append(globals_, code_);
    return std::move(globals_);
  }

 private:
  const Instruction& TypeOf(uint32_t id) const {
    return defs_.at(defs_.at(id).type);
  }

  const Instruction& PointeeOf(uint32_t pointer) const {
    return defs_.at(TypeOf(pointer).operands[1]);
  }

  bool IsBufferArrayAccess(const Instruction& inst) const {
    if ((inst.opcode != Op::OpLoad && inst.opcode != Op::OpStore) ||
        PointeeOf(inst.operands[0]).opcode != Op::OpTypeArray) {
      return false;
    }
    uint32_t root = inst.operands[0];
    while (defs_.at(root).opcode == Op::OpAccessChain ||
           defs_.at(root).opcode == Op::OpInBoundsAccessChain) {
      root = defs_.at(root).operands[0];
    }
    return TypeOf(root).operands[0] == Word(spv::StorageClass::StorageBuffer) ||
           buffer_blocks_.count(PointeeOf(root).result) != 0;
  }

  uint32_t Add(Words& section, Op opcode, uint32_t type, Words operands) {
    fuzz::Append(section,
                 Instruction{opcode, type, bound_, std::move(operands)});
    return bound_++;
  }

  void Split(const Instruction& access) {
    const uint32_t base = access.operands[0];
    const uint32_t element_type = PointeeOf(base).operands[0];
    const Instruction& length = defs_.at(PointeeOf(base).operands[1]);
    const uint32_t pointer_type = Add(globals_, Op::OpTypePointer, 0,
                                      {TypeOf(base).operands[0], element_type});
    Instruction whole = {Op::OpCompositeConstruct, access.type, access.result};
    for (uint32_t i = 0; i < length.operands[0]; ++i) {
      const uint32_t index = Add(globals_, Op::OpConstant, length.type, {i});
      const uint32_t pointer =
          Add(code_, Op::OpAccessChain, pointer_type, {base, index});
      if (access.opcode == Op::OpLoad) {
        whole.operands.push_back(
            Add(code_, Op::OpLoad, element_type, {pointer}));
      } else {
        const uint32_t element = Add(code_, Op::OpCompositeExtract,
                                     element_type, {access.operands[1], i});
        fuzz::Append(code_, Instruction{Op::OpStore, 0, 0, {pointer, element}});
      }
    }
    if (access.opcode == Op::OpLoad) fuzz::Append(code_, whole);
  }

  uint32_t bound_;
  Words globals_;
  Words code_;
  std::map<uint32_t, Instruction> defs_;
  std::set<uint32_t> buffer_blocks_;
};

}  // namespace

Words SplitBufferArrays(Words module) {
  while (true) {
    Words split = Splitter(module).Result();
    if (split == module) return split;
    module = std::move(split);
  }
}

}  // namespace spvdirect::test
