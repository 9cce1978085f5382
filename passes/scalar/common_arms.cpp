#include "passes/scalar/common_arms.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/scalar/driver_costs.h"
#include "passes/scalar/if_conversion.h"
#include "passes/scalar/instruction_equality.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rules. With more values waiting in registers, real shaders lose more
// occupancy than they save work. So one register for each if may hold a cheap
// result, and each further one must save much more.
constexpr size_t kMinWorkForOneRegister = 2;
constexpr size_t kMinWorkPerRegister = 16;

// Whether `inst` gives the same result with more invocations active.
bool CanHoist(const ModuleFacts& facts, const Instruction* inst) {
  const ModuleIndex& module = facts.module;
  const Op opcode = inst->opcode();
  if (opcode != Op::OpLoad && !IsAccessChain(opcode)) {
    return CanSpeculate(module, inst) ||
           (MayTrap(opcode) && module.DecorationsOf(inst->result_id()).empty());
  }
  const bool is_load = opcode == Op::OpLoad;
  const AccessPath path =
      TracePointer(module, is_load ? In(inst, 0) : inst->result_id());
  const RootInfo& root = facts.aliasing.Root(path.root);
  // Such an index may be uniform only within each arm.
  const bool needs_uniform_index =
      (root.descriptor_array ||
       root.storage == spv::StorageClass::PushConstant) &&
      std::count(path.pattern.begin(), path.pattern.end(), kAnyIndex) != 0;
  if (Refuses(Check::kIndexUniformInArm, needs_uniform_index) ||
      !module.IsGlobalVariable(path.root) ||
      !module.DecorationsOf(inst->result_id()).empty())
    return false;
  return !is_load || (root.read_only() && !facts.aliasing.IsVolatile(path) &&
                      inst->NumInOperands() == 1 &&
                      !module.type(inst->type_id()).holds_handle);
}

class Hoister {
 public:
  Hoister(Editor& editor, const ModuleFacts& facts, const Block& header)
      : editor_(editor),
        module_(editor.module()),
        facts_(facts),
        header_(header),
        equality_(module_) {}

  bool Run() {
    FindTwins();
    if (twins_.empty()) return false;
    for (size_t i = 0; i < twins_.size(); ++i) Weigh(i);
    bool changed = false;
    for (size_t i = 0; i < twins_.size(); ++i) {
      Twins& group = twins_[GroupOf(i)];
      if (&group == &twins_[i]) group.moves = Pays(group);
      if (!group.moves) continue;
      Fired(Rewrite::kHoistFromArms);
      editor_.MoveBefore(twins_[i].kept, header_.code->GetMergeInst());
      ReplaceValue(editor_, twins_[i].other, twins_[i].kept->result_id());
      changed = true;
    }
    return changed;
  }

 private:
  // Equal instructions, one from each arm. Those that use one another form a
  // group, which moves as a whole. Its first member holds the totals.
  struct Twins {
    Instruction* kept;
    Instruction* other;
    size_t group;
    size_t work = 0;
    size_t held_registers = 0;  // By results that the arms still use.
    bool moves = false;
  };

  // Up to a call, which may not return.
  template <typename Visitor>
  void ForEachValue(const Block& arm, Visitor visit) const {
    for (Instruction& inst : *arm.code) {
      if (inst.opcode() == Op::OpFunctionCall) break;
      if (inst.type_id() != 0 && inst.opcode() != Op::OpPhi &&
          !module_.IsDebug(&inst))
        visit(&inst);
    }
  }

  // An operand from inside an arm can only be equal to its twin, so all that a
  // pair needs either is above the if or is a pair too.
  void FindTwins() {
    IdMap<Instruction*, uint64_t> by_hash;
    ForEachValue(*header_.successors[0], [&](Instruction* inst) {
      by_hash[equality_.Hash(inst)] = inst;
    });
    ForEachValue(*header_.successors[1], [&](Instruction* inst) {
      Instruction* first = by_hash.Get(equality_.Hash(inst));
      if (!first || index_of_.Find(first->result_id()) ||
          !equality_.AreEqual(first, inst) || !CanHoist(facts_, inst))
        return;
      const size_t index = twins_.size();
      twins_.push_back({first, inst, index});
      equality_.Equate(inst->result_id(), first->result_id());
      index_of_[first->result_id()] = index;
      index_of_[inst->result_id()] = index;
      ForEachIdOperand(inst, [&](uint32_t, Id operand) {
        if (const size_t* used = index_of_.Find(operand)) Unite(*used, index);
      });
    });
  }

  size_t GroupOf(size_t index) {
    while (twins_[index].group != index)
      index = twins_[index].group = twins_[twins_[index].group].group;
    return index;
  }

  void Unite(size_t a, size_t b) {
    const size_t first = std::min(GroupOf(a), GroupOf(b));
    twins_[std::max(GroupOf(a), GroupOf(b))].group = first;
  }

  bool IsOnlyUsedByTwins(Id value) const {
    return module_.AllUses(value, [&](const Use& use) {
      return use.user->HasResultId() && index_of_.Find(use.user->result_id());
    });
  }

  void Weigh(size_t index) {
    const Twins& twins = twins_[index];
    Twins& group = twins_[GroupOf(index)];
    group.work += WorkOf(module_, twins.kept);
    if (!IsOnlyUsedByTwins(twins.kept->result_id()) ||
        !IsOnlyUsedByTwins(twins.other->result_id()))
      group.held_registers += RegistersOf(module_, twins.kept->result_id());
  }

  bool Pays(const Twins& group) {
    return group.work >= group.held_registers * kMinWorkPerRegister ||
           (group.held_registers == 1 && group.work >= kMinWorkForOneRegister &&
            !std::exchange(holds_cheap_result_, true));
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const ModuleFacts& facts_;
  const Block& header_;
  InstructionEquality equality_;
  std::vector<Twins> twins_;
  IdMap<size_t> index_of_;  // Into twins_, by either result.
  bool holds_cheap_result_ = false;
};

// Whether `header` only repeats the test of the if just before it. A driver
// joins the two, as long as no code stands between them.
bool RepeatsTest(const Block& header) {
  const Block* before = header.dominator;
  return before && before->merge == &header && before->is_if() &&
         In(before->terminator(), 0) == In(header.terminator(), 0);
}

bool HasTwoArms(const Block& header) {
  const auto& arms = header.successors;
  return header.is_if() && arms.size() == 2 &&
         std::all_of(arms.begin(), arms.end(), [&](const Block* arm) {
           return arm->parent == &header && HasOneEntry(*arm);
         });
}

}  // namespace

bool HoistCommonCode(Editor& editor, const ModuleFacts& facts,
                     const ControlFlow& flow) {
  bool changed = false;
  // Inner ifs first, so that code can rise through a chain of `else if`.
  for (auto block = flow.blocks().rbegin(); block != flow.blocks().rend();
       ++block)
    changed |= HasTwoArms(*block) && !RepeatsTest(*block) &&
               Hoister(editor, facts, *block).Run();
  return changed;
}

}  // namespace spvdirect
