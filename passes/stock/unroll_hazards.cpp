#include "passes/stock/unroll_hazards.h"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/control_flow.h"
#include "source/opt/loop_descriptor.h"

namespace spvdirect {
namespace {

using spv::Op;
using spvtools::opt::Loop;

// Of the innermost bodies of one nest of loops.
constexpr size_t kMaxUnrolledCopies = 1024;

bool NeedsLastTest(const ModuleIndex& module, const ControlFlow& flow,
                   const Block& header) {
  // The unroller takes no other loop.
  if (header.merge->predecessors.size() != 1) return false;
  const Block& test = *header.merge->predecessors[0];
  const Instruction* branch = flow.At(test.last);
  if (branch->opcode() != Op::OpBranchConditional) return false;
  // It also takes for granted that the loop goes on while the test holds.
  if (In(branch, 1) == header.merge->code->id()) return true;

  for (Point at = header.begin; at < test.last; ++at) {
    const Instruction* inst = flow.At(at);
    if ((inst->opcode() == Op::OpPhi && at < header.last) || inst->IsBranch() ||
        inst->opcode() == Op::OpLoopMerge ||
        inst->opcode() == Op::OpSelectionMerge || module.IsDebug(inst)) {
      continue;
    }
    if (BehaviorOf(module, inst) > Behavior::kReadsImage ||
        !module.AllUses(inst->result_id(), [&](const Use& use) {
          return header.Encloses(flow.PointOf(use.user));
        })) {
      return true;
    }
  }
  return false;
}

bool HasWideCounter(const ModuleIndex& module, const Block& header) {
  return !header.code->WhileEachPhiInst([&](const Instruction* phi) {
    const Type& type = module.type(phi->type_id());
    return !type.is_integer() || type.width <= 32;
  });
}

// To lose RelaxedPrecision changes no result.
bool NeedsDecorations(const ModuleIndex& module, const ControlFlow& flow,
                      const Block& header) {
  for (Point at = header.begin; at < header.merge->begin; ++at) {
    for (const Instruction* decoration :
         module.context()->get_decoration_mgr()->GetDecorationsFor(
             flow.At(at)->result_id(), false)) {
      if (spv::Decoration(In(decoration, 1)) !=
          spv::Decoration::RelaxedPrecision)
        return true;
    }
  }
  return false;
}

// What the ordering `test` gives for two numbers, cut to `width` bits.
bool Compare(Op test, uint64_t left, uint64_t right, uint32_t width) {
  // At the top of a word, the bits order as they do in their own width.
  left <<= 64 - width;
  right <<= 64 - width;
  switch (test) {
    case Op::OpULessThan:
      return left < right;
    case Op::OpULessThanEqual:
      return left <= right;
    case Op::OpUGreaterThan:
      return left > right;
    case Op::OpUGreaterThanEqual:
      return left >= right;
    case Op::OpSLessThan:
      return int64_t(left) < int64_t(right);
    case Op::OpSLessThanEqual:
      return int64_t(left) <= int64_t(right);
    case Op::OpSGreaterThan:
      return int64_t(left) > int64_t(right);
    default:
      return int64_t(left) >= int64_t(right);
  }
}

// The unroller's count of iterations, if it is small and running the counter
// confirms it; else 0.
size_t ConfirmedIterations(const ModuleIndex& module, const Loop& loop) {
  const BasicBlock* block = loop.FindConditionBlock();
  const Instruction* counter =
      block ? loop.FindConditionVariable(block) : nullptr;
  size_t count = 0;
  int64_t step = 0;
  int64_t value = 0;
  if (counter == nullptr ||
      !loop.FindNumberOfIterations(counter, block->terminator(), &count, &step,
                                   &value) ||
      count > kMaxUnrolledCopies) {
    return 0;
  }
  const Instruction* test = module.Def(In(block->terminator(), 0));
  const int64_t bound = module.Integer(In(test, 1)).value_or(0);
  const uint32_t width = module.type(counter->type_id()).width;
  for (size_t done = 0; done <= count; ++done, value += step) {
    if (Compare(test->opcode(), value, bound, width) != (done < count))
      return 0;
  }
  return count;
}

void AddLoopsNotToUnroll(const ModuleIndex& module, Function& function,
                         std::vector<Instruction*>& merges) {
  const ControlFlow flow(function);
  std::unordered_map<const Loop*, size_t> inner_copies;
  // Inner loops come first.
  for (Loop& loop : *module.context()->GetLoopDescriptor(&function)) {
    if (!AsksForUnrolling(*loop.GetHeaderBlock())) continue;
    const Block& header = *flow.BlockOf(loop.GetHeaderBlock()->id());
    const bool is_safe = !NeedsLastTest(module, flow, header) &&
                         !NeedsDecorations(module, flow, header) &&
                         !HasWideCounter(module, header);
    const size_t copies = (is_safe ? ConfirmedIterations(module, loop) : 0) *
                          std::max<size_t>(inner_copies[&loop], 1);
    if (copies == 0 || copies > kMaxUnrolledCopies) {
      merges.push_back(header.code->GetLoopMergeInst());
    } else {
      inner_copies[loop.GetParent()] += copies;
    }
  }
}

}  // namespace

bool AsksForUnrolling(const BasicBlock& block) {
  const Instruction* merge = block.GetLoopMergeInst();
  return merge && (In(merge, 2) & uint32_t(spv::LoopControlMask::Unroll));
}

std::vector<Instruction*> LoopsNotToUnroll(IRContext& context) {
  std::optional<ModuleIndex> module;
  std::vector<Instruction*> merges;
  for (Function& function : *context.module()) {
    if (std::none_of(function.begin(), function.end(), AsksForUnrolling))
      continue;
    if (!module) module.emplace(&context);
    AddLoopsNotToUnroll(*module, function, merges);
  }
  return merges;
}

}  // namespace spvdirect
