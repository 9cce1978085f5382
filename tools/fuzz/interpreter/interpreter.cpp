// Each invocation runs alone until the next barrier or subgroup operation. That
// is the opposite of the evaluator's lockstep, and shows a read that has moved
// across a barrier.

#include "tools/fuzz/interpreter/interpreter.h"

#include <algorithm>
#include <map>

#include "tools/fuzz/interpreter/pointer.h"
#include "tools/fuzz/interpreter/progress.h"
#include "tools/fuzz/interpreter/subgroup.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;
using spv::StorageClass;
using vulkan::Instruction;

constexpr uint32_t kMaxSteps = 4'000'000;

struct Frame {
  uint32_t position = 0;  // Of the next instruction.
  uint32_t block = 0;
};

// Nothing recurses, so each id needs one register and each variable one memory.
struct Invocation {
  std::vector<Cell> registers;
  std::map<uint32_t, Memory> variables;
  std::vector<Frame> stack;
  Progress progress;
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
    do {
      for (Invocation& invocation : invocations_) RunAlone(invocation);
    } while (result_.fault.empty() && RunTogether());
    CollectResults();
    return result_;
  }

 private:
  bool Require(bool condition, const char* fault) {
    if (!condition && result_.fault.empty()) result_.fault = fault;
    return condition;
  }

  void CannotRun(const Instruction& instruction) {
    result_.fault = "cannot run opcode " +
                    std::to_string(static_cast<uint32_t>(instruction.opcode));
  }

  const Instruction& Next(const Invocation& invocation) const {
    return module_.code()[invocation.stack.back().position];
  }

  // Runs until the invocation ends, or needs the others.
  void RunAlone(Invocation& invocation) {
    current_ = &invocation;
    while (!invocation.stack.empty() && result_.fault.empty()) {
      const Instruction& next = Next(invocation);
      if (next.opcode == Op::OpControlBarrier ||
          IsSubgroupOperation(next.opcode)) {
        return;
      }
      Require(++steps_ < kMaxSteps, "an endless loop");
      ++invocation.stack.back().position;
      if (!module_.IsDebug(next)) Step(next);
    }
  }

  // Runs one instruction for the invocations that are furthest behind, since no
  // other can still join those. Returns false if all have ended.
  bool RunTogether() {
    const Invocation* last = nullptr;
    for (const Invocation& invocation : invocations_) {
      if (invocation.stack.empty()) continue;
      if (!last || invocation.progress < last->progress) last = &invocation;
    }
    if (!last) return false;

    const Instruction& instruction = Next(*last);
    ActiveRegisters active;
    for (uint32_t lane = 0; lane < invocations_.size(); ++lane) {
      Invocation& invocation = invocations_[lane];
      if (!invocation.stack.empty() && &Next(invocation) == &instruction &&
          !(last->progress < invocation.progress)) {
        active[lane] = &invocation.registers;
      }
    }
    if (instruction.opcode == Op::OpControlBarrier) {
      Require(active.size() == invocations_.size(),
              "invocations at different barriers");
    } else if (!RunSubgroupOperation(module_, instruction, active)) {
      CannotRun(instruction);
    }
    for (const auto& [lane, registers] : active) {
      ++invocations_[lane].stack.back().position;
      invocations_[lane].progress.Advance();
    }
    return true;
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
    return Mix(current_->progress.Hash(), current_->stack.back().position);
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
    const Op pointee = module_[pointer.type].opcode;
    if (pointer.memory ||
        (pointee != Op::OpTypeStruct && pointee != Op::OpTypeImage)) {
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

  // The only images are texel buffers of words. The handle of one is a pointer
  // to its first texel.
  void LoadHandles(const Pointer& pointer, Cell* cells) {
    pointer.ForEachScalar(module_, [&](Pointer handle) {
      BindBuffer(handle);
      pointers_.push_back(handle);
      *cells++ = {pointers_.size(), true};
    });
  }

  void Fetch(const Instruction& fetch) {
    Pointer texel = PointerIn(fetch.operands[0]);
    const Cell position = *Value(fetch.operands[1]);
    texel.offset = position.bits;
    texel.in_bounds &= position.defined;
    Cell* channels = Value(fetch.result);
    channels[1] = channels[2] = {0, true};
    channels[3] = {1, true};
    Access(fetch.operands[0], texel, channels, false);
  }

  // Loads into `cells`, or stores from them.
  void Access(uint32_t pointer_id, Cell* cells, bool stores) {
    const Pointer pointer = PointerIn(pointer_id);
    if (pointer.storage == StorageClass::UniformConstant)
      return LoadHandles(pointer, cells);
    Access(pointer_id, pointer, cells, stores);
  }

  void Access(uint32_t pointer_id, const Pointer& pointer, Cell* cells,
              bool stores) {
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
    current_->progress.Jump(from, target);

    // All phis read before any writes.
    std::vector<std::pair<Cell*, Cell>> writes;
    for (;; ++frame.position) {
      const Instruction& phi = module_.code()[frame.position];
      if (module_.IsDebug(phi)) continue;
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
    const uint32_t width = module_.TypeOf(operands[0]).width;
    const size_t words = width > 32 ? 2 : 1;
    for (size_t i = 2; i < operands.size(); i += words + 1) {
      const uint64_t high = words == 2 ? operands[i + 1] : 0;
      if (Truncate(high << 32 | operands[i], width) == selector.bits) {
        return Jump(operands[i + words]);
      }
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
    current_->progress.EnterCall();
  }

  void Step(const Instruction& instruction) {
    const vulkan::Words& operands = instruction.operands;
    Frame& frame = current_->stack.back();
    Progress& progress = current_->progress;
    switch (instruction.opcode) {
      case Op::OpNop:
      case Op::OpMemoryBarrier:
        return;
      case Op::OpLabel:
        frame.block = instruction.result;
        return;
      case Op::OpLoopMerge:
        return progress.EnterLoop(frame.block, operands[0], operands[1]);
      case Op::OpSelectionMerge:
        return progress.EnterSelection(frame.block, operands[0]);
      case Op::OpUnreachable:
        Require(false, "a path to OpUnreachable");
        return;
      case Op::OpBranch:
        return Jump(operands[0]);
      case Op::OpBranchConditional:
      case Op::OpSwitch:
        return Branch(instruction);
      case Op::OpFunctionCall:
        return Call(instruction);
      case Op::OpReturn:
        progress.Return();
        return current_->stack.pop_back();
      case Op::OpReturnValue:
        progress.Return();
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
      case Op::OpImageFetch:
        return Fetch(instruction);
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
      case Op::OpBitcast:
        if (module_[instruction.type].opcode == Op::OpTypePointer) {
          return FollowAddress(instruction);
        }
        break;
      case Op::OpUDiv:
      case Op::OpUMod:
      case Op::OpSDiv:
      case Op::OpSRem:
      case Op::OpSMod:
        Require(module_.DivisionIsDefined(instruction, current_->registers),
                "a division by zero, or one that overflows");
        break;
      default:
        break;
    }
    if (!module_.Compute(instruction, current_->registers))
      CannotRun(instruction);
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
