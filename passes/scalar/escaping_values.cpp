#include "passes/scalar/escaping_values.h"

#include <utility>

#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/code_copier.h"
#include "passes/scalar/promote.h"
#include "passes/scalar/resources.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr int kMaxChainOfResources = 8;

bool FitsTemporary(const ModuleIndex& module, const Instruction* def) {
  const Type& type = module.type(def->type_id());
  return !type.holds_resource && !type.holds_storage_only &&
         type.depth < kMaxTypeDepth - 1;
}

}  // namespace

void DemotePhis(Editor& editor, Temporaries& temporaries,
                const ControlFlow& flow, const Block& block,
                BasicBlock& entry) {
  for (Instruction* phi = &*block.code->begin(); phi->opcode() == Op::OpPhi;
       phi = phi->NextNode()) {
    const Id variable = temporaries.Add(phi->type_id());
    std::vector<Id> inputs{Builder(editor, entry.terminator()).Load(variable),
                           entry.id()};
    for (uint32_t i = 0; i < phi->NumInOperands(); i += 2) {
      const Block* from = flow.BlockOf(In(phi, i + 1));
      if (from >= &block) {
        inputs.insert(inputs.end(), {In(phi, i), from->id()});
      } else if (from->reachable) {
        Builder(editor, from->terminator()).Store(variable, In(phi, i));
      }
    }
    editor.SetOperands(phi, IdOperands(inputs));
  }
}

bool CanDemotePhis(const ModuleIndex& module, const Block& block) {
  for (const Instruction* phi = &*block.code->begin();
       phi->opcode() == Op::OpPhi; phi = phi->NextNode()) {
    if (!FitsTemporary(module, phi)) return false;
  }
  return true;
}

void Temporaries::Promote() {
  RemoveUnreachableBlocks(editor_, function_);
  if (variables_.empty()) return;
  PromoteVariables(editor_, function_, [&](Id variable) {
    return variables_.count(variable) != 0;
  });
}

EscapingValues::EscapingValues(
    const ModuleIndex& module, const ControlFlow& flow, const Block* first,
    const Block* end, std::function<const Block*(const Block&)> scope_of)
    : module_(module), flow_(flow), scope_of_(std::move(scope_of)) {
  for (const Block* block = first; block != end; ++block) {
    const Block* scope = scope_of_(*block);
    for (Point at = block->begin; scope && at < block->last; ++at) {
      Instruction* def = flow.At(at);
      if (def->type_id() == 0 || def->opcode() == Op::OpVariable ||
          module.IsDebug(def))
        continue;
      for (const auto& uses : {module.Uses(def->result_id()),
                               module.DebugUses(def->result_id())}) {
        for (const Use& use : uses) {
          if (!flow.Contains(use.user)) continue;
          const Point needed_at =
              use.user->opcode() == Op::OpPhi
                  ? flow.BlockOf(In(use.user, use.operand + 1))->last
                  : flow.PointOf(use.user);
          if (scope->Encloses(needed_at)) continue;
          escapes_.push_back({def, use, flow.At(needed_at)});
          can_demote_ &= module.IsDebug(use.user) || CanMakeAgain(def, 0);
        }
      }
    }
  }
}

const Block* EscapingValues::ScopeOf(const Instruction* def) const {
  const bool is_code = def && def->type_id() != 0 &&
                       def->opcode() != Op::OpVariable && flow_.Contains(def);
  return is_code ? scope_of_(*flow_.BlockAt(flow_.PointOf(def))) : nullptr;
}

bool EscapingValues::CanMakeAgain(const Instruction* def, int depth) const {
  if (!ScopeOf(def) || FitsTemporary(module_, def)) return true;
  return depth < kMaxChainOfResources && CanRebuild(module_, def) &&
         def->WhileEachInId([&](const Id* operand) {
           return CanMakeAgain(module_.Def(*operand), depth + 1);
         });
}

Id EscapingValues::ValueOutside(Editor& editor, Temporaries& temporaries,
                                Instruction* def, Instruction* before) {
  if (!FitsTemporary(module_, def)) {
    Instruction* repeat = Repeat(editor, def, before);
    ForEachIdOperand(repeat, [&](uint32_t operand, Id id) {
      // The operand may have escaped from an earlier construct into that of
      // `def`.
      Instruction* source = module_.Def(original_of_.Get(id, id));
      if (ScopeOf(source))
        editor.SetOperand(repeat, operand,
                          ValueOutside(editor, temporaries, source, repeat));
    });
    original_of_[repeat->result_id()] = def->result_id();
    return repeat->result_id();
  }
  Id variable = variable_of_.Get(def->result_id());
  if (variable == 0) {
    variable = variable_of_[def->result_id()] = temporaries.Add(def->type_id());
    Instruction* after = SkipPhis(def->NextNode());
    Builder(editor, after).Store(variable, def->result_id());
  }
  const Id value = Builder(editor, before).Load(variable);
  original_of_[value] = def->result_id();
  if (module_.Decorated(def->result_id(), spv::Decoration::NonUniform))
    editor.Decorate(value, spv::Decoration::NonUniform);
  return value;
}

void EscapingValues::Demote(Editor& editor, Temporaries& temporaries) {
  assert(can_demote_);
  for (const Escape& escape : escapes_) {
    Instruction* user = escape.use.user;
    if (!user->IsInAList()) continue;
    if (module_.IsDebug(user) && !FitsTemporary(module_, escape.def)) {
      editor.Kill(user);
    } else {
      editor.SetOperand(
          user, escape.use.operand,
          ValueOutside(editor, temporaries, escape.def, escape.before));
    }
  }
}

}  // namespace spvdirect
