#include "passes/scalar/simplify.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/accesses.h"
#include "passes/analysis/memory_versions.h"
#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/ir/id_map.h"
#include "passes/ir/universal_limits.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/folding.h"
#include "passes/scalar/instruction_equality.h"

namespace spvdirect {
namespace {

using spv::Op;

// A rule may rewrite an instruction in place, and another then apply.
constexpr int kMaxFoldsPerInstruction = 8;

class Simplifier {
 public:
  Simplifier(Editor& editor, const ModuleFacts& facts, Function& function)
      : editor_(editor),
        module_(editor.module()),
        facts_(facts),
        function_(function),
        arithmetic_(module_),
        flow_(function),
        accesses_(facts, flow_, function.result_id()),
        versions_(facts, flow_, accesses_),
        runs_(flow_.blocks().size()),
        taken_(flow_.blocks().size()),
        available_(flow_.end() / 2),
        equality_(module_) {}

  Simplification Run() {
    std::vector<const Block*> preorder;
    for (const Block& block : flow_.blocks()) {
      if (block.reachable) preorder.push_back(&block);
    }
    std::sort(preorder.begin(), preorder.end(),
              [](const Block* a, const Block* b) {
                return a->tree_begin < b->tree_begin;
              });
    for (const Block* block : preorder) VisitBlock(*block);
    // Only now are the values on the back edges final.
    Simplification result;
    for (const Block* block : preorder) {
      for (Point at = block->begin;
           block->latch && runs_[flow_.IndexOf(block)] &&
           flow_.At(at)->opcode() == Op::OpPhi;
           ++at) {
        Instruction* phi = flow_.At(at);
        result.may_find_more |=
            phi->IsInAList() && Replace(phi, FoldPhi(phi, *block));
      }
    }
    result.may_find_more |= FoldConstantBranches(editor_, function_, flow_);
    result.changed = changed_ || result.may_find_more;
    return result;
  }

 private:
  // An earlier instruction that gives a value: its own result, or what it
  // stores.
  struct Available {
    const Instruction* inst = nullptr;
    Point at = 0;
  };

  // Back edges count as running, since the walk has not seen them yet.
  bool EdgeRuns(const Block* from, const Block* to) const {
    if (from >= to) return from->reachable;
    const Block* taken = taken_[flow_.IndexOf(from)];
    return runs_[flow_.IndexOf(from)] && (taken == nullptr || taken == to);
  }

  void VisitBlock(const Block& block) {
    const auto& sources = block.predecessors;
    const bool runs =
        block.dominator == nullptr ||
        std::any_of(sources.begin(), sources.end(), [&](const Block* from) {
          return from < &block && EdgeRuns(from, &block);
        });
    if (!runs) return;
    runs_[flow_.IndexOf(&block)] = true;
    for (Point at = block.begin; at <= block.last; ++at) {
      Instruction* inst = flow_.At(at);
      if (!inst->IsInAList() || module_.IsDebug(inst)) continue;
      if (inst->opcode() == Op::OpLoad || inst->opcode() == Op::OpStore) {
        VisitAccess(inst, at);
      } else if (inst->HasResultId() && !Fold(inst, block)) {
        ReuseEarlierValue(inst, at);
      }
    }
    DropNegation(block);
    taken_[flow_.IndexOf(&block)] = TakenSuccessor(module_, flow_, block);
  }

  bool Replace(Instruction* inst, Id value) {
    if (value == 0 || !ReplaceValue(editor_, inst, value)) return false;
    return changed_ = true;
  }

  // Returns whether `inst` is gone.
  bool Fold(Instruction* inst, const Block& block) {
    if (inst->opcode() == Op::OpPhi) return Replace(inst, FoldPhi(inst, block));
    if (IsAccessChain(inst->opcode()))
      return Replace(inst, FoldChain(inst, block));
    for (int i = 0; i < kMaxFoldsPerInstruction &&
                    BehaviorOf(module_, inst) == Behavior::kPure;
         ++i) {
      Id value = FoldComposites(editor_, inst);
      if (value == 0) value = FoldConstants(editor_, arithmetic_, inst);
      if (value == 0) value = FoldIdentities(editor_, arithmetic_, inst);
      if (value == 0) return false;
      Fired(Rewrite::kFoldInstruction);
      if (value != inst->result_id()) return Replace(inst, value);
      changed_ = true;
    }
    return false;
  }

  // The one value that reaches `phi`, if there is one.
  Id FoldPhi(const Instruction* phi, const Block& block) const {
    Id only = 0;
    Id undefined = 0;
    for (uint32_t i = 0; i < phi->NumInOperands(); i += 2) {
      const Id value = In(phi, i);
      if (value == phi->result_id() ||
          !EdgeRuns(flow_.BlockOf(In(phi, i + 1)), &block))
        continue;
      if (module_.IsUndefined(value)) {
        undefined = value;
      } else if (only == 0 || only == value) {
        only = value;
      } else {
        return 0;
      }
    }
    const auto dominates = [&](Id value) {
      const Instruction* def = module_.Def(value);
      if (!flow_.Contains(def)) return true;
      const Block* home = flow_.BlockAt(flow_.PointOf(def));
      return home != &block && home->Dominates(&block);
    };
    if (only && undefined && AwaitsSpecialization(module_, block)) return 0;
    const Id value = only ? only : undefined;
    return value != 0 && (undefined == 0 || dominates(value)) ? value : 0;
  }

  // Whether `chain` picks a descriptor by an index that may be uniform only
  // here.
  bool IsTiedToBlock(const Instruction* chain) const {
    return chain->NumInOperands() > 1 && !module_.IsConstant(In(chain, 1)) &&
           module_.IsGlobalVariable(In(chain, 0)) &&
           Refuses(Check::kSameBlock,
                   facts_.aliasing.Root(In(chain, 0)).descriptor_array);
  }

  //   (&a[i])[j]   =>   &a[i][j]
  Id FoldChain(Instruction* chain, const Block& block) {
    const Instruction* base = module_.Def(In(chain, 0));
    if (chain->NumInOperands() == 1)
      return base->type_id() == chain->type_id() ? base->result_id() : 0;
    if (!IsAccessChain(base->opcode()) ||
        base->NumInOperands() + chain->NumInOperands() - 2 > kMaxIndices ||
        (IsTiedToBlock(base) && flow_.BlockAt(flow_.PointOf(base)) != &block)) {
      return 0;
    }
    Operands operands = InOperands(base);
    operands.insert(operands.end(), chain->end() - (chain->NumInOperands() - 1),
                    chain->end());
    if (module_.Decorated(base->result_id(), spv::Decoration::NonUniform)) {
      editor_.Decorate(chain->result_id(), spv::Decoration::NonUniform);
    }
    editor_.Morph(
        chain,
        base->opcode() == chain->opcode() ? chain->opcode() : Op::OpAccessChain,
        std::move(operands));
    changed_ = true;
    return 0;
  }

  //   if (!c) a else b   =>   if (c) b else a
  // An if with no else keeps its negation, which a driver would put back. Mesa
  // also knows `a || b` only in that form.
  void DropNegation(const Block& block) {
    Instruction* branch = block.terminator();
    // Any further operands are the weights of the two targets.
    if (branch->opcode() != Op::OpBranchConditional ||
        branch->NumInOperands() != 3 ||
        (block.is_if() && In(branch, 2) == block.merge->id()))
      return;
    const Instruction* negation = module_.Def(In(branch, 0));
    if (negation->opcode() != Op::OpLogicalNot) return;
    editor_.SetOperands(
        branch, IdOperands({In(negation, 0), In(branch, 2), In(branch, 1)}));
    changed_ = true;
  }

  void ReuseEarlierValue(Instruction* inst, Point at) {
    Reuse reuse = ReuseOf(module_, inst);
    if (reuse == Reuse::kNever) return;
    if (IsAccessChain(inst->opcode()) && IsTiedToBlock(inst))
      reuse = Reuse::kInBlock;
    Available& earlier = available_[equality_.Hash(inst)];
    if (!earlier.inst || !flow_.Dominates(earlier.at, at) ||
        !equality_.AreEqual(earlier.inst, inst) ||
        !ReuseValue(inst, at, earlier.inst->result_id(), earlier.at, reuse)) {
      earlier = {inst, at};
    }
  }

  // Returns whether `inst` is gone.
  bool ReuseValue(Instruction* inst, Point at, Id value, Point made_at,
                  Reuse reuse) {
    if (reuse == Reuse::kInBlock &&
        flow_.BlockAt(at) != flow_.BlockAt(made_at) &&
        Refuse(Check::kSameBlock)) {
      if (module_.type(inst->type_id()).holds_resource &&
          !module_.type(inst->type_id()).is_pointer()) {
        // They stay apart, and still count as one operand.
        equality_.Equate(inst->result_id(), value);
      }
      return false;
    }
    Fired(inst->opcode() == Op::OpLoad ? Rewrite::kReuseLoad
                                       : Rewrite::kReuseValue);
    return Replace(inst, value);
  }

  void VisitAccess(Instruction* inst, Point at) {
    const Access* access = accesses_.At(at);
    if (access == nullptr || accesses_.IsVolatile(*access)) return;
    const Id pointer = In(inst, 0);
    Available& earlier =
        available_[InstructionEquality::HashOfContents(pointer)];
    const bool is_known = inst->opcode() == Op::OpLoad && earlier.inst &&
                          In(earlier.inst, 0) == pointer &&
                          flow_.Dominates(earlier.at, at) &&
                          ReuseMemory(inst, *access, earlier);
    if (!is_known) earlier = {inst, at};
  }

  bool ReuseMemory(Instruction* load, const Access& access,
                   const Available& earlier) {
    const bool was_stored = earlier.inst->opcode() == Op::OpStore;
    const Id value =
        was_stored ? In(earlier.inst, 1) : earlier.inst->result_id();
    const Type& type = module_.type(load->type_id());
    if (module_.TypeOf(value) != load->type_id() ||
        (was_stored ? type.holds_storage_only || type.holds_resource
                    : !equality_.HaveSameDecorations(earlier.inst, load)) ||
        module_.Decorated(value, spv::Decoration::FPRoundingMode) ||
        (MayPollWorkgroupMemory(module_, load) &&
         flow_.InLoopWithout(access.point, earlier.at)) ||
        versions_.FindClobber(access.path, earlier.at + 1, access.point)) {
      return false;
    }
    return ReuseValue(
        load, access.point, value, earlier.at,
        type.holds_resource ? Reuse::kInBlock : Reuse::kWhereDominated);
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const ModuleFacts& facts_;
  Function& function_;
  const ConstantArithmetic arithmetic_;
  const ControlFlow flow_;
  const Accesses accesses_;
  MemoryVersions versions_;
  // For each block: whether it can run, and the successor that it is known to
  // take.
  std::vector<bool> runs_;
  std::vector<const Block*> taken_;
  IdMap<Available, uint64_t>
      available_;  // The latest instruction with each hash.
  InstructionEquality equality_;
  bool changed_ = false;
};

}  // namespace

Simplification Simplify(Editor& editor, const ModuleFacts& facts,
                        Function& function) {
  return Simplifier(editor, facts, function).Run();
}

bool ReplaceValue(Editor& editor, Instruction* inst, Id value) {
  const ModuleIndex& module = editor.module();
  assert(module.TypeOf(value) == inst->type_id());
  const bool is_constant =
      module.IsConstant(value) || module.IsUndefined(value);
  if (is_constant && module.IsLogicalPointer(value)) return false;
  if (module.Decorated(inst->result_id(), spv::Decoration::NonUniform) &&
      !is_constant && module.OpcodeOf(value) != Op::OpVariable) {
    editor.Decorate(value, spv::Decoration::NonUniform);
  }
  editor.Replace(inst->result_id(), value);
  editor.Kill(inst);
  return true;
}

}  // namespace spvdirect
