#include "passes/size/hoist.h"

#include <map>
#include <utility>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/scalar/simplify.h"
#include "passes/size/instruction_key.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: how far up the dominator tree a value moves in one step.
constexpr int kMaxHoistLevels = 64;

class Hoister {
 public:
  Hoister(Editor& editor, const ModuleFacts& facts, Function& function)
      : editor_(editor),
        module_(editor.module()),
        facts_(facts),
        flow_(function) {}

  bool Run() {
    for (const Block& block : flow_.blocks()) {
      if (!block.reachable) continue;
      const Block* home = OnlyLoads(block) ? block.dominator : &block;
      for (Point at = block.begin; at < block.last; ++at) {
        Instruction* inst = flow_.At(at);
        if (!CanHoist(inst)) continue;
        is_invariant_[inst->result_id()] = true;
        if (home != &block) MoveToEnd(inst, *home);
        Share(inst, home);
      }
    }
    return changed_;
  }

 private:
  struct Value {
    Instruction* inst;
    const Block* home;
  };

  bool IsInvariant(Id id) const {
    return module_.IsConstant(id) || is_invariant_.Get(id);
  }

  // Unlike a buffer, a push constant can be read where the shader does not read
  // it.
  bool IsPushConstant(Id pointer) const {
    if (module_.StorageOf(pointer) != spv::StorageClass::PushConstant)
      return false;
    const AccessPath path = TracePointer(module_, pointer);
    if (!module_.IsGlobalVariable(path.root) ||
        facts_.aliasing.IsVolatile(path))
      return false;
    Id type = module_.Pointee(path.root);
    for (int32_t index : path.pattern) {
      if (!module_.type(type).surely_has(index)) return false;
      type = module_.PartType(type, index);
    }
    return true;
  }

  bool CanHoist(const Instruction* inst) const {
    if (inst->type_id() == 0 || module_.IsDebug(inst)) return false;
    if (inst->opcode() == Op::OpLoad || IsAccessChain(inst->opcode())) {
      const Id base = In(inst, 0);
      return (module_.IsGlobalVariable(base) || is_invariant_.Get(base)) &&
             module_.DecorationsOf(inst->result_id()).empty() &&
             (inst->opcode() == Op::OpLoad
                  ? inst->NumInOperands() == 1 && IsPushConstant(base)
                  : IsPushConstant(inst->result_id()));
    }
    bool all_invariant = true;
    ForEachIdOperand(inst, [&](uint32_t, Id id) {
      all_invariant &= id == module_.glsl_set() || IsInvariant(id);
    });
    return all_invariant && BehaviorOf(module_, inst) == Behavior::kPure &&
           !Refuses(Check::kSpeculation, !CanSpeculate(module_, inst));
  }

  // Whether `block` is an arm that only loads a push constant. Without the
  // load, its if becomes a select.
  bool OnlyLoads(const Block& block) const {
    if (!block.dominator || !block.dominator->is_if() || block.is_merge)
      return false;
    int count = 0;
    for (Point at = block.begin; at < block.last; ++at) {
      const Instruction* inst = flow_.At(at);
      if (module_.IsDebug(inst)) continue;
      if (++count > 2 ||
          (inst->opcode() != Op::OpLoad && !IsAccessChain(inst->opcode())))
        return false;
    }
    return true;
  }

  void MoveToEnd(Instruction* inst, const Block& block) {
    editor_.MoveBefore(
        inst, block.merge ? block.code->GetMergeInst() : block.terminator());
    changed_ = true;
  }

  // Equal instructions have the same operands, which thus dominate both.
  void Share(Instruction* inst, const Block* block) {
    Key key;
    AppendWords(*inst, no_renaming_, key);
    Value& earlier =
        values_.try_emplace(std::move(key), Value{inst, block}).first->second;
    if (earlier.inst == inst) return;
    const Block* common = earlier.home;
    for (int level = 0; level < kMaxHoistLevels && !common->Dominates(block);
         ++level)
      common = common->dominator;
    if (!common->Dominates(block) ||
        !module_.context()->get_decoration_mgr()->HaveTheSameDecorations(
            earlier.inst->result_id(), inst->result_id())) {
      earlier = {inst, block};
      return;
    }
    if (std::exchange(earlier.home, common) != common)
      MoveToEnd(earlier.inst, *common);
    Fired(Rewrite::kReuseValue);
    changed_ |= ReplaceValue(editor_, inst, earlier.inst->result_id());
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const ModuleFacts& facts_;
  const ControlFlow flow_;
  const IdMap<Id> no_renaming_;
  IdMap<bool> is_invariant_;
  std::map<Key, Value> values_;
  bool changed_ = false;
};

}  // namespace

bool HoistRepeatedValues(Editor& editor, const ModuleFacts& facts,
                         Function& function) {
  return function.end() - function.begin() > 1 &&
         Hoister(editor, facts, function).Run();
}

}  // namespace spvdirect
