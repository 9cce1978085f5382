#include "passes/stock/hazards.h"

#include <algorithm>

#include "passes/analysis/access_path.h"
#include "passes/analysis/call_graph.h"
#include "passes/analysis/control_flow.h"
#include "passes/analysis/opcode_effects.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr uint64_t kMaxInlinedGrowth = 4;

template <typename Predicate>
bool AnyInstruction(const Function& function, Predicate holds) {
  return !function.WhileEachInst(
      [&](const Instruction* inst) { return !holds(inst); });
}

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

bool ReturnsEarly(Function& function) {
  return std::any_of(function.begin(), function.end(), [&](BasicBlock& block) {
    return block.terminator()->IsReturn() && &block != function.tail();
  });
}

bool HandleLeavesItsConstruct(const ModuleIndex& module, Function& function) {
  IRContext& context = *module.context();
  const auto construct_of = [&](Instruction* inst) {
    const Id block = context.get_instr_block(inst)->id();
    auto& structure = *context.GetStructuredCFGAnalysis();
    return std::pair(structure.ContainingLoop(block),
                     structure.ContainingSwitch(block));
  };
  const auto stays = [&](Instruction* inst) {
    const Id id = inst->result_id();
    // The stock pass repeats an access chain, without its decorations.
    if (!module.type(inst->type_id()).holds_handle ||
        inst->opcode() == Op::OpVariable ||
        (IsAccessChain(inst->opcode()) &&
         !module.Decorated(id, spv::Decoration::NonUniform))) {
      return true;
    }
    return module.AllUses(id, [&](const Use& use) {
      return construct_of(inst) == std::pair(0U, 0U) ||
             construct_of(inst) == construct_of(use.user);
    });
  };
  return !std::all_of(function.begin(), function.end(), [&](BasicBlock& block) {
    return std::all_of(block.begin(), block.end(),
                       [&](Instruction& inst) { return stays(&inst); });
  });
}

bool HasQualifierOfItsOwn(const ModuleIndex& module, Function& function) {
  const std::vector<Instruction*> parameters = Parameters(function);
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Id parameter = parameters[i]->result_id();
    if (!module.IsVolatileOrCoherent(parameter) ||
        module.PointsToOwnMemory(parameter)) {
      continue;
    }
    for (const Instruction* call : CallsTo(module, function.result_id())) {
      const Id root = TracePointer(module, In(call, i + 1)).root;
      if (!module.HasQualifiersOf(root, parameter)) return true;
    }
  }
  return false;
}

}  // namespace

bool InliningExplodes(const ModuleIndex& module) {
  const CallGraph graph(module);
  std::unordered_map<Id, uint64_t> inlined;
  uint64_t before = 0;
  uint64_t after = 0;
  for (const Function* function : graph.bottom_up()) {
    const Id id = function->result_id();
    uint64_t size = InstructionCount(module, *function);
    before += size;
    for (Id callee : graph.Callees(id)) size += inlined[callee];
    inlined[id] = std::min<uint64_t>(size, UINT32_MAX);
    if (IsExternal(module, id)) after += inlined[id];
  }
  return after > std::max(kMaxInlinedInstructions, kMaxInlinedGrowth * before);
}

std::vector<Function*> FunctionsNotToInline(const ModuleIndex& module) {
  std::vector<Function*> functions;
  for (Function* function : module.Functions()) {
    if (!(function->control_mask() &
          uint32_t(spv::FunctionControlMask::DontInline)) &&
        (ReturnsEarly(*function) || HasQualifierOfItsOwn(module, *function))) {
      functions.push_back(function);
    }
  }
  return functions;
}

bool MergingReturnsMergesHandles(IRContext& context) {
  std::optional<ModuleIndex> module;
  for (Function& function : *context.module()) {
    if (!ReturnsEarly(function)) continue;
    if (!module) module.emplace(&context);
    const Type& result = module->type(function.type_id());
    if ((result.holds_handle && !result.is_pointer() &&
         result.opcode != Op::OpTypeVoid) ||
        HandleLeavesItsConstruct(*module, function)) {
      return true;
    }
  }
  return false;
}

bool IsLinked(IRContext& context) {
  return context.get_feature_mgr()->HasCapability(spv::Capability::Linkage);
}

bool PrivateOutlivesFunction(IRContext& context) {
  if (IsLinked(context)) return true;
  // Inlining mostly leaves one function.
  if (std::distance(context.module()->begin(), context.module()->end()) < 2)
    return false;
  const ModuleIndex module(&context);
  const auto uses_private = [&](const Instruction* inst) {
    return !inst->WhileEachInId([&](const Id* operand) {
      return module.StorageOf(*operand) != spv::StorageClass::Private;
    });
  };
  const std::vector<Function*> functions = module.Functions();
  return std::any_of(functions.begin(), functions.end(),
                     [&](const Function* function) {
                       return module.HasUses(function->result_id()) &&
                              AnyInstruction(*function, uses_private);
                     });
}

bool KeepsPointersInVariables(IRContext& context) {
  if (!HasVariablePointers(context)) return false;
  const ModuleIndex module(&context);
  const auto loads_pointer = [&](const Instruction* inst) {
    return inst->opcode() == Op::OpLoad &&
           module.IsLogicalPointer(inst->result_id());
  };
  const std::vector<Function*> functions = module.Functions();
  return std::any_of(functions.begin(), functions.end(),
                     [&](const Function* function) {
                       return AnyInstruction(*function, loads_pointer);
                     });
}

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
    const ControlFlow flow(function);
    for (const Block& block : flow.blocks()) {
      if (AsksForUnrolling(*block.code) &&
          (NeedsLastTest(*module, flow, block) ||
           NeedsDecorations(*module, flow, block) ||
           HasWideCounter(*module, block))) {
        merges.push_back(block.code->GetLoopMergeInst());
      }
    }
  }
  return merges;
}

PinnedLoads FindPinnedLoads(const ModuleIndex& module) {
  PinnedLoads found;
  for (const Function* function : module.Functions()) {
    function->ForEachInst([&](const Instruction* inst) {
      if (inst->opcode() != Op::OpLoad) return;
      const MemoryOperands operands = MemoryOperandsOf(inst);
      const Type& type = module.type(inst->type_id());
      found.of_composite |=
          operands.mask != 0 && (type.is_array() || type.is_struct());
      found.of_input |=
          module.StorageOf(In(inst, 0)) == spv::StorageClass::Input &&
          (operands.pin_the_access() ||
           module.IsVolatileOrCoherent(TracePointer(module, In(inst, 0)).root));
    });
  }
  return found;
}

}  // namespace spvdirect
