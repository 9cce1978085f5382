#include "passes/stock/hazards.h"

#include <algorithm>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/value_parts.h"
#include "passes/ir/access_path.h"
#include "passes/ir/call_graph.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr uint64_t kMaxInlinedGrowth = 4;

template <typename Predicate>
bool AnyInstruction(const Function& function, Predicate holds) {
  return !function.WhileEachInst(
      [&](const Instruction* inst) { return !holds(inst); });
}

template <typename Predicate>
bool AnyInstruction(IRContext& context, Predicate holds) {
  return std::any_of(context.module()->begin(), context.module()->end(),
                     [&](const Function& function) {
                       return AnyInstruction(function, holds);
                     });
}

const Instruction* DefinitionOf(IRContext& context, Id id) {
  return context.get_def_use_mgr()->GetDef(id);
}

bool HasSpecializedLength(IRContext& context) {
  const auto globals = context.types_values();
  return std::any_of(
      globals.begin(), globals.end(), [&](const Instruction& inst) {
        return inst.opcode() == Op::OpTypeArray &&
               DefinitionOf(context, In(&inst, 1))->opcode() != Op::OpConstant;
      });
}

bool ArmsMeetEarly(IRContext& context, const BasicBlock& header) {
  const Instruction* branch = header.terminator();
  const Id merge = header.MergeBlockIdIfAny();
  if (branch->opcode() != Op::OpBranchConditional || merge == 0 ||
      header.IsLoopHeader()) {
    return false;
  }
  const spvtools::opt::CFG& cfg = *context.cfg();
  const auto& dominators = *context.GetDominatorAnalysis(header.GetParent());
  const auto belongs_to = [&](Id block, Id arm) {
    const std::vector<Id>& ways = cfg.preds(arm);
    return dominators.Dominates(arm, block) &&
           std::all_of(ways.begin(), ways.end(), [&](Id from) {
             return from == header.id() || dominators.Dominates(arm, from);
           });
  };
  const std::vector<Id>& ways = cfg.preds(merge);
  return ways.size() == 2 && cfg.block(merge)->begin()->opcode() == Op::OpPhi &&
         !std::all_of(ways.begin(), ways.end(), [&](Id from) {
           return from == header.id() || belongs_to(from, In(branch, 1)) ||
                  belongs_to(from, In(branch, 2));
         });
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

bool HasUndefinedPointer(IRContext& context) {
  const auto is_one = [&](const Instruction* inst) {
    return inst->opcode() == Op::OpUndef &&
           context.get_def_use_mgr()->GetDef(inst->type_id())->opcode() ==
               Op::OpTypePointer;
  };
  const auto globals = context.types_values();
  return std::any_of(globals.begin(), globals.end(),
                     [&](const Instruction& inst) { return is_one(&inst); }) ||
         AnyInstruction(context, is_one);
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
  return AnyInstruction(context, loads_pointer);
}

bool HasWideSwitch(IRContext& context) {
  return AnyInstruction(context, [](const Instruction* inst) {
    constexpr uint32_t kFirstLiteral = 2;
    return inst->opcode() == Op::OpSwitch &&
           inst->NumInOperands() > kFirstLiteral &&
           inst->GetInOperand(kFirstLiteral).words.size() > 1;
  });
}

bool InsertsBuiltValueIntoArray(IRContext& context) {
  return AnyInstruction(context, [&](const Instruction* inst) {
    if (inst->opcode() != Op::OpCompositeInsert ||
        DefinitionOf(context, inst->type_id())->opcode() != Op::OpTypeArray) {
      return false;
    }
    const Instruction* value = DefinitionOf(context, In(inst, 0));
    return value->opcode() == Op::OpCompositeInsert ||
           (value->opcode() == Op::OpPhi &&
            spvOpcodeIsComposite(
                DefinitionOf(context, value->type_id())->opcode()));
  });
}

bool HasArmsThatMeetEarly(IRContext& context) {
  for (const Function& function : *context.module()) {
    for (const BasicBlock& block : function) {
      if (ArmsMeetEarly(context, block)) return true;
    }
  }
  return false;
}

bool ExtractsPastEndOfLoad(IRContext& context) {
  if (!HasSpecializedLength(context)) return false;
  const ModuleIndex module(&context);
  return AnyInstruction(context, [&](const Instruction* inst) {
    return MayExtractPastEnd(module, inst) &&
           module.OpcodeOf(In(inst, 0)) == Op::OpLoad;
  });
}

std::vector<Instruction*> LocalChainsPastEnd(IRContext& context) {
  if (!HasSpecializedLength(context)) return {};
  const ModuleIndex module(&context);
  std::vector<Instruction*> chains;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      if (!IsAccessChain(inst->opcode()) ||
          module.StorageOf(inst->result_id()) != spv::StorageClass::Function) {
        return;
      }
      const AccessPath path = TracePointer(module, inst->result_id());
      if (MayBePastEnd(module, module.Pointee(path.root), path.pattern)) {
        chains.push_back(inst);
      }
    });
  }
  return chains;
}

VolatileLoads FindVolatileLoads(const ModuleIndex& module) {
  VolatileLoads found;
  for (const Function* function : module.Functions()) {
    function->ForEachInst([&](const Instruction* inst) {
      if (inst->opcode() != Op::OpLoad) return;
      const MemoryOperands operands = MemoryOperandsOf(inst);
      const Type& type = module.type(inst->type_id());
      found.of_composite |=
          operands.mask != 0 && (type.is_array() || type.is_struct());
      found.of_input |=
          module.StorageOf(In(inst, 0)) == spv::StorageClass::Input &&
          (operands.is_volatile() ||
           module.IsVolatileOrCoherent(TracePointer(module, In(inst, 0)).root));
    });
  }
  return found;
}

}  // namespace spvdirect
