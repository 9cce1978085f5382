// Each invocation runs alone until the next barrier. That is the opposite of
// the evaluator's lockstep, and shows a read that has moved across one.

#include "tools/fuzz/interpreter/interpreter.h"

#include <algorithm>
#include <map>

#include "tools/fuzz/interpreter/pointer.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;
using spv::StorageClass;
using vulkan::Instruction;

constexpr uint32_t kMaxSteps = 4'000'000;

struct Loop {
  uint32_t header = 0;
  uint32_t merge = 0;
  uint32_t iteration = 0;
};

struct Frame {
  uint32_t position = 0;  // Of the next instruction.
  uint32_t block = 0;
  std::vector<Loop> loops;
};

// Nothing recurses, so each id needs one register and each variable one memory.
struct Invocation {
  std::vector<Cell> registers;
  std::map<uint32_t, Memory> variables;
  std::vector<Frame> stack;
  uint64_t volatile_trace = 0;
};

Memory Defined(const vulkan::Words& words) {
  Memory memory(words.size());
  std::transform(words.begin(), words.end(), memory.begin(), [](uint32_t word) {
    return Cell{word, true};
  });
  return memory;
}

class Interpreter {
 public:
  Interpreter(const Module& module, const vulkan::Job& job)
      : module_(module),
        job_(job),
        push_constants_(Defined(job.push_constants)),
        invocations_(module.invocations()) {}

  Execution Run() {
    Require(module_.LiteralIndicesAreInBounds(),
            "an extract or insert that is out of bounds");
    for (Invocation& invocation : invocations_) {
      current_ = &invocation;
      invocation.registers = module_.registers();
      for (const uint32_t global : module_.globals()) {
        Declare(module_.code()[module_[global].position]);
      }
      invocation.stack.push_back({module_[module_.entry_point()].position + 1});
    }
    while (!invocations_[0].stack.empty() && result_.fault.empty()) {
      RunToBarrier();
    }
    CollectResults();
    return result_;
  }

 private:
  bool Require(bool condition, const char* fault) {
    if (!condition && result_.fault.empty()) result_.fault = fault;
    return condition;
  }

  void RunToBarrier() {
    uint64_t barrier = 0;
    for (Invocation& invocation : invocations_) {
      current_ = &invocation;
      bool waits = false;
      while (!waits && !invocation.stack.empty() && result_.fault.empty()) {
        Require(++steps_ < kMaxSteps, "an endless loop");
        const Instruction& next =
            module_.code()[invocation.stack.back().position++];
        waits = next.opcode == Op::OpControlBarrier;
        if (!waits) Step(next);
      }
      if (current_ == invocations_.data()) barrier = DynamicInstance();
      Require(barrier == DynamicInstance(),
              "invocations at different barriers");
    }
  }

  void CollectResults() {
    for (const auto& [slot, memory] : buffers_) {
      vulkan::Words words;
      for (const Cell& cell : memory) {
        Require(cell.defined, "an undefined value in a buffer");
        words.push_back(static_cast<uint32_t>(cell.bits));
      }
      if (words != job_.InitialContents(slot)) result_.changed[slot] = words;
    }
    for (const Invocation& invocation : invocations_) {
      result_.volatile_traces.push_back(invocation.volatile_trace);
    }
  }

  // The same for invocations that are at one instruction together.
  uint64_t DynamicInstance() const {
    uint64_t hash = 0;
    for (const Frame& frame : current_->stack) {
      hash = Mix(hash, frame.position);
      for (const Loop& loop : frame.loops) hash = Mix(hash, loop.iteration);
    }
    return hash;
  }

  Cell* Value(uint32_t id) {
    return current_->registers.data() + module_[id].first_cell;
  }

  void Copy(uint32_t from, uint32_t to) {
    std::copy_n(Value(from), module_.TypeOf(to).cells, Value(to));
  }

  // A pointer's cell holds its number in `pointers_`.
  Pointer PointerIn(uint32_t id) {
    const Cell cell = *Value(id);
    return Require(cell.defined && cell.bits != 0, "an undefined pointer")
               ? pointers_[cell.bits - 1]
               : Pointer{};
  }

  void Define(uint32_t id, const Pointer& pointer) {
    pointers_.push_back(pointer);
    *Value(id) = {pointers_.size(), true};
  }

  void BindBuffer(Pointer& pointer) {
    if (pointer.memory || module_[pointer.type].opcode != Op::OpTypeStruct) {
      return;
    }
    const auto alias = job_.aliases.find(pointer.slot);
    const vulkan::Slot slot =
        alias != job_.aliases.end() ? alias->second : pointer.slot;
    pointer.memory = &buffers_[slot];
    if (pointer.memory->empty()) {
      *pointer.memory = Defined(job_.InitialContents(slot));
    }
  }

  void Declare(const Instruction& variable) {
    const uint32_t id = variable.result;
    const Decorations& decorations = module_[id].decorations;
    Pointer pointer{nullptr,
                    module_[variable.type].Part(0),
                    StorageClass(variable.operands[0]),
                    {decorations.set, decorations.binding}};
    pointer.is_volatile = decorations.is_volatile;
    if (pointer.storage == StorageClass::PushConstant) {
      pointer.memory = &push_constants_;
    } else if (pointer.HasLayout()) {
      BindBuffer(pointer);
    } else {
      Memory& memory = pointer.storage == StorageClass::Workgroup
                           ? workgroup_[id]
                           : current_->variables[id];
      pointer.memory = &memory;
      memory.assign(module_[pointer.type].cells, {});
      if (variable.operands.size() > 1) {
        std::copy_n(Value(variable.operands[1]), memory.size(), memory.begin());
      }
      if (decorations.built_in == spv::BuiltIn::LocalInvocationIndex) {
        memory[0] = {static_cast<uint64_t>(current_ - invocations_.data()),
                     true};
      }
    }
    Define(id, pointer);
  }

  void AccessChain(const Instruction& chain) {
    Pointer pointer = PointerIn(chain.operands[0]);
    if (!result_.fault.empty()) return;
    for (size_t i = 1; i < chain.operands.size(); ++i) {
      const Cell index = *Value(chain.operands[i]);
      const int64_t number =
          SignExtend(index.bits, module_.TypeOf(chain.operands[i]).width);
      pointer = pointer.Part(
          module_, static_cast<uint64_t>(index.defined ? number : -1));
      BindBuffer(pointer);
    }
    Define(chain.result, pointer);
  }

  // There is at most one addressed buffer, and every address is its start.
  void FollowAddress(const Instruction& cast) {
    Pointer pointer{nullptr,
                    module_[cast.type].Part(0),
                    StorageClass::PhysicalStorageBuffer,
                    {vulkan::Slot::kAddressed}};
    BindBuffer(pointer);
    Define(cast.result, pointer);
  }

  // `mask` is the position of a load's or a store's memory operands.
  void CheckAlignment(const vulkan::Words& operands, size_t mask) {
    constexpr auto kAligned =
        static_cast<uint32_t>(spv::MemoryAccessMask::Aligned);
    if (operands.size() <= mask || (operands[mask] & kAligned) == 0) return;
    const Pointer pointer = PointerIn(operands[0]);
    const uint32_t alignment = operands[mask + 1];
    result_.breaks_alignment |=
        alignment == 0 ||
        (pointer.HasLayout() && pointer.offset * 4 % alignment != 0);
  }

  // Loads into `cells`, or stores from them.
  void Access(uint32_t pointer_id, Cell* cells, bool stores) {
    const Pointer pointer = PointerIn(pointer_id);
    if (!Require(pointer.memory && pointer.in_bounds,
                 "an index that is out of bounds or undefined")) {
      return;
    }
    if (pointer.uniform_indices != 0 &&
        (pointer.storage == StorageClass::PushConstant ||
         !module_[pointer_id].decorations.non_uniform)) {
      const auto first = uniform_indices_
                             .emplace(Mix(DynamicInstance(), pointer_id),
                                      pointer.uniform_indices)
                             .first;
      result_.breaks_uniformity |= first->second != pointer.uniform_indices;
    }
    pointer.ForEachScalar(module_, [&](const Pointer& scalar) {
      if (!Require(scalar.offset < scalar.memory->size(),
                   "an access past a buffer")) {
        return;
      }
      Cell& cell = (*scalar.memory)[scalar.offset];
      if (stores) {
        cell = *cells++;
        if (scalar.HasLayout() || scalar.storage == StorageClass::Workgroup) {
          ++result_.shared_stores;
        }
      } else {
        *cells++ = cell;
      }
      if (!scalar.is_volatile) return;
      uint64_t& trace = current_->volatile_trace;
      trace = Mix(Mix(trace, scalar.slot.binding), scalar.offset * 2 + stores);
    });
  }

  void Jump(uint32_t target) {
    Frame& frame = current_->stack.back();
    const uint32_t from = frame.block;
    frame.block = target;
    frame.position = module_[target].position + 1;
    if (!frame.loops.empty() && frame.loops.back().merge == target) {
      frame.loops.pop_back();
    }
    if (!frame.loops.empty() && frame.loops.back().header == target) {
      ++frame.loops.back().iteration;
    }

    // All phis read before any writes.
    std::vector<std::pair<Cell*, Cell>> writes;
    for (;; ++frame.position) {
      const Instruction& phi = module_.code()[frame.position];
      if (phi.opcode == Op::OpLine || phi.opcode == Op::OpNoLine) continue;
      if (phi.opcode != Op::OpPhi) break;
      size_t pair = 0;
      while (phi.operands[pair + 1] != from) pair += 2;
      for (uint32_t i = 0; i < module_[phi.type].cells; ++i) {
        writes.emplace_back(Value(phi.result) + i,
                            Value(phi.operands[pair])[i]);
      }
    }
    for (const auto& [cell, value] : writes) *cell = value;
  }

  void Branch(const Instruction& branch) {
    const vulkan::Words& operands = branch.operands;
    const Cell selector = *Value(operands[0]);
    Require(selector.defined, "a branch on an undefined value");
    if (branch.opcode == Op::OpBranchConditional) {
      return Jump(operands[selector.bits != 0 ? 1 : 2]);
    }
    for (size_t i = 2; i < operands.size(); i += 2) {
      if (operands[i] == selector.bits) return Jump(operands[i + 1]);
    }
    Jump(operands[1]);
  }

  void Call(const Instruction& call) {
    uint32_t position = module_[call.operands[0]].position + 1;
    for (size_t i = 1; i < call.operands.size(); ++position) {
      const Instruction& parameter = module_.code()[position];
      if (parameter.opcode == Op::OpFunctionParameter) {
        Copy(call.operands[i++], parameter.result);
      }
    }
    current_->stack.push_back({position});
  }

  void Step(const Instruction& instruction) {
    const vulkan::Words& operands = instruction.operands;
    Frame& frame = current_->stack.back();
    switch (instruction.opcode) {
      case Op::OpNop:
      case Op::OpLine:
      case Op::OpNoLine:
      case Op::OpSelectionMerge:
      case Op::OpMemoryBarrier:
        return;
      case Op::OpLabel:
        frame.block = instruction.result;
        return;
      case Op::OpLoopMerge:
        if (frame.loops.empty() || frame.loops.back().header != frame.block) {
          frame.loops.push_back({frame.block, operands[0]});
        }
        return;
      case Op::OpBranch:
        return Jump(operands[0]);
      case Op::OpBranchConditional:
      case Op::OpSwitch:
        return Branch(instruction);
      case Op::OpFunctionCall:
        return Call(instruction);
      case Op::OpReturn:
        return current_->stack.pop_back();
      case Op::OpReturnValue:
        current_->stack.pop_back();
        return Copy(operands[0],
                    module_.code()[current_->stack.back().position - 1].result);
      case Op::OpVariable:
        return Declare(instruction);
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
        return AccessChain(instruction);
      case Op::OpLoad:
        CheckAlignment(operands, 1);
        return Access(operands[0], Value(instruction.result), false);
      case Op::OpStore:
        CheckAlignment(operands, 2);
        return Access(operands[0], Value(operands[1]), true);
      case Op::OpCopyMemory: {
        Memory value(module_[module_.TypeOf(operands[1]).Part(0)].cells);
        Access(operands[1], value.data(), false);
        return Access(operands[0], value.data(), true);
      }
      case Op::OpAtomicIAdd: {
        Cell& old = *Value(instruction.result);
        Access(operands[0], &old, false);
        const Cell addend = *Value(operands[3]);
        Cell sum{(old.bits + addend.bits) & 0xffffffff,
                 old.defined && addend.defined};
        return Access(operands[0], &sum, true);
      }
      case Op::OpArrayLength: {
        const Pointer block = PointerIn(operands[0]);
        if (!Require(block.memory && block.in_bounds,
                     "the length of no buffer")) {
          return;
        }
        *Value(instruction.result) = {
            block.Part(module_, operands[1]).Length(module_), true};
        return;
      }
      default:
        if (instruction.opcode == Op::OpBitcast &&
            module_[instruction.type].opcode == Op::OpTypePointer) {
          return FollowAddress(instruction);
        }
        if (module_.Compute(instruction, current_->registers)) return;
        result_.fault =
            "cannot run opcode " +
            std::to_string(static_cast<uint32_t>(instruction.opcode));
    }
  }

  const Module& module_;
  const vulkan::Job& job_;
  Memory push_constants_;
  std::map<vulkan::Slot, Memory> buffers_;
  std::map<uint32_t, Memory> workgroup_;
  std::vector<Invocation> invocations_;
  std::vector<Pointer> pointers_;
  std::map<uint64_t, uint64_t> uniform_indices_;  // By dynamic instance.
  Invocation* current_ = nullptr;
  uint32_t steps_ = 0;
  Execution result_;
};

}  // namespace

Execution Interpret(const Module& module, const vulkan::Job& job) {
  return Interpreter(module, job).Run();
}

}  // namespace spvdirect::fuzz
