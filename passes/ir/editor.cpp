#include "passes/ir/editor.h"

#include <cassert>

#include "passes/ir/access_path.h"
#include "passes/ir/control_flow.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/decorations.h"
#include "passes/ir/interfaces.h"
#include "passes/ir/memory_operands.h"
#include "passes/ir/universal_limits.h"
#include "source/opt/reflect.h"
#include "source/util/string_utils.h"

namespace spvdirect {

using spv::Op;

Operands IdOperands(const std::vector<Id>& ids) {
  Operands operands;
  operands.reserve(ids.size());
  for (Id id : ids) operands.push_back(IdOperand(id));
  return operands;
}

Operands InOperands(const Instruction* inst) {
  return {inst->end() - inst->NumInOperands(), inst->end()};
}

Instruction* AfterVariables(Function& function) {
  Instruction* after = &*function.begin()->begin();
  for (Instruction& inst : *function.begin()) {
    if (inst.opcode() == Op::OpVariable) {
      after = inst.NextNode();
    } else if (inst.opcode() != Op::OpExtInst) {
      break;
    }
  }
  return after;
}

Editor::Editor(IRContext* context)
    : module_(context),
      declarations_(*this),
      first_new_id_(context->module()->id_bound()),
      max_id_bound_(context->max_id_bound()) {
  context->InvalidateAnalysesExceptFor(IRContext::kAnalysisDecorations);
  context->set_max_id_bound(UINT32_MAX);
}

std::unique_ptr<Instruction> Editor::New(Op opcode, Id type,
                                         const Operands& operands) {
  return std::make_unique<Instruction>(context(), opcode, type,
                                       type ? NewId() : 0, operands);
}

Instruction* Editor::Insert(std::unique_ptr<Instruction> inst,
                            Instruction* before) {
  inst->UpdateDebugInfoFrom(before);
  return InsertAsIs(std::move(inst), before);
}

Instruction* Editor::InsertAfter(std::unique_ptr<Instruction> inst,
                                 Instruction* after) {
  assert(!after->IsBlockTerminator());
  inst->UpdateDebugInfoFrom(after);
  return InsertAsIs(std::move(inst), after->NextNode());
}

Instruction* Editor::InsertAsIs(std::unique_ptr<Instruction> inst,
                                Instruction* before) {
  assert(before->IsInAList() && "the insertion point was deleted");
  return Register(before->InsertBefore(std::move(inst)));
}

Instruction* Editor::Append(std::unique_ptr<Instruction> inst,
                            BasicBlock& block) {
  block.AddInstruction(std::move(inst));
  return Register(&*block.tail());
}

void Editor::MoveToEnd(Instruction* inst, BasicBlock& block) {
  inst->RemoveFromList();
  block.AddInstruction(std::unique_ptr<Instruction>(inst));
}

void Editor::SortBlocks(Function& function, const ControlFlow& flow) {
  // Function::ReorderBasicBlocks is private, and moving blocks singly is
  // quadratic.
  auto slot = function.begin().Get();
  assert(size_t(function.end().Get() - slot) == flow.blocks().size());
  for (const Block& block : flow.blocks()) {
    [[maybe_unused]] const BasicBlock* owned_by_another_slot = slot->release();
    slot++->reset(block.code);
  }
}

Instruction* Editor::Register(Instruction* inst) {
  module_.Add(inst);
  return inst;
}

Function& Editor::AddFunction(std::unique_ptr<Function> function) {
  Function& added = *function;
  context()->module()->AddFunction(std::move(function));
  module_.Add(added);
  return added;
}

BasicBlock& Editor::AddBlock(Function& function, Id label) {
  auto block = std::make_unique<BasicBlock>(std::make_unique<Instruction>(
      context(), Op::OpLabel, 0, label, Operands{}));
  BasicBlock& added = *block;
  added.SetParent(&function);
  Register(added.GetLabelInst());
  function.AddBasicBlock(std::move(block));
  return added;
}

Id Editor::AddLocal(Function& function, Id type, Id initializer) {
  constexpr auto kStorage = spv::StorageClass::Function;
  Operands operands{{SPV_OPERAND_TYPE_STORAGE_CLASS, {uint32_t(kStorage)}}};
  if (initializer) operands.push_back(IdOperand(initializer));
  const Id id = Register(function.begin()->begin()->InsertBefore(New(
                             Op::OpVariable,
                             declarations_.Pointer(kStorage, type), operands)))
                    ->result_id();
  DecorateIfAddress(id);
  return id;
}

void Editor::SetOperand(Instruction* inst, uint32_t operand, Id id) {
  MarkMaybeDead(In(inst, operand));
  inst->SetInOperand(operand, {id});
  module_.AddUse(inst, operand);
}

void Editor::SetOperands(Instruction* inst, Operands operands) {
  ReleaseOperands(inst);
  inst->SetInOperands(std::move(operands));
  module_.Add(inst);
}

void Editor::Morph(Instruction* inst, Op opcode, Operands operands) {
  inst->SetOpcode(opcode);
  SetOperands(inst, std::move(operands));
}

void Editor::SetTypeOfGlobal(Instruction* variable, Id type) {
  spvtools::opt::Module& code = *context()->module();
  // A debug set that SPIRV-Tools does not know stands among the globals, and
  // would name the variable too early.
  if (code.ext_inst_debuginfo().empty()) DropDebugUses(*this, variable);
  variable->SetResultType(type);
  variable->RemoveFromList();
  code.AddGlobalValue(std::unique_ptr<Instruction>(variable));
}

void Editor::SetInitializer(Instruction* variable, Id constant) {
  assert(variable->opcode() == Op::OpVariable);
  Operands operands{variable->GetInOperand(0)};
  if (constant) operands.push_back(IdOperand(constant));
  SetOperands(variable, std::move(operands));
}

void Editor::DropAlignment(Instruction* access) {
  const MemoryOperands operands = MemoryOperandsOf(access);
  if (operands.alignment == 0) return;
  const uint32_t mask = access->opcode() == Op::OpLoad ? 1 : 2;
  Operands kept = InOperands(access);
  kept[mask].words[0] = operands.mask;
  kept.erase(kept.begin() + mask + 1);
  SetOperands(access, std::move(kept));
}

void Editor::Replace(Id before, Id after) {
  assert(before != after && module_.Def(after) != nullptr);
  module_.MoveUses(before, after);
  MoveDebugUses(*this, before, after);
  replaced_[before] = after;
  MarkMaybeDead(before);
  MarkMaybeDead(after);
}

void Editor::ReplaceDeclarations(const IdMap<Id>& replacements) {
  spvtools::opt::Module& code = *context()->module();
  std::vector<Instruction*> replaced;
  code.ForEachInst(
      [&](Instruction* inst) {
        if (inst->HasResultId() && replacements.Find(inst->result_id()))
          return replaced.push_back(inst);
        if (const Id type = inst->type_id())
          inst->SetResultType(replacements.Get(type, type));
        // The names and decorations of a replaced id go with it.
        const bool has_target =
            spvtools::opt::IsAnnotationInst(inst->opcode()) ||
            spvtools::opt::IsDebug2Inst(inst->opcode());
        const bool is_indexed = inst->IsInAList() && !has_target &&
                                !spvtools::opt::IsTypeInst(inst->opcode());
        ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
          const Id* replacement = replacements.Find(id);
          if (replacement == nullptr || (has_target && operand == 0)) return;
          inst->SetInOperand(operand, {*replacement});
          if (is_indexed) module_.AddUse(inst, operand);
        });
      },
      /*run_on_debug_line_insts=*/true);
  for (Instruction* inst : replaced) Kill(inst);
  module_.ReplaceTypes(replacements);
  declarations_.Reindex();
}

Id Editor::Current(Id id) const {
  while (const Id* next = replaced_.Find(id)) id = *next;
  return id;
}

void Editor::ReleaseOperands(const Instruction* inst) {
  ForEachIdOperand(inst,
                   [this](uint32_t, Id operand) { MarkMaybeDead(operand); });
}

void Editor::Kill(Instruction* inst) {
  assert(inst->IsInAList() && "it was deleted before");
  if (inst->HasResultId()) {
    DropDebugUses(*this, inst);
    dead_ids_.push_back(inst->result_id());
  }
  ReleaseOperands(inst);
  inst->RemoveFromList();
  graveyard_.emplace_back(inst);
}

void Editor::KillParameter(Function& function, Instruction* parameter) {
  const Id id = parameter->result_id();
  DropDebugUses(*this, parameter);
  dead_ids_.push_back(id);
  graveyard_.emplace_back(Register(parameter->Clone(context())));
  function.RemoveParameter(id);
}

void Editor::Kill(BasicBlock& block) {
  while (block.begin() != block.end()) Kill(&*block.tail());
  dead_ids_.push_back(block.id());
  graveyard_.emplace_back(Register(block.GetLabelInst()->Clone(context())));
  block.GetLabelInst()->ToNop();
}

void Editor::Kill(Function& function) {
  std::vector<Instruction*> body;
  function.ForEachInst([&](Instruction* inst) {
    if (inst->HasResultId()) dead_ids_.push_back(inst->result_id());
    if (inst->IsInAList()) body.push_back(inst);
  });
  for (Instruction* inst : body) {
    inst->ForEachInId([this](const Id* operand) {
      if (module_.OpcodeOf(*operand) == Op::OpFunction ||
          module_.IsGlobalVariable(*operand)) {
        MarkMaybeDead(*operand);
      }
    });
    inst->RemoveFromList();
    graveyard_.emplace_back(inst);
  }
  DropDebugUses(*this, &function.DefInst());
  module_.Remove(function);
}

void Editor::DropDependencyHints(Instruction* loop_merge) {
  constexpr uint32_t kControl = 2;
  constexpr auto kInfinite = uint32_t(spv::LoopControlMask::DependencyInfinite);
  constexpr auto kLength = uint32_t(spv::LoopControlMask::DependencyLength);
  const uint32_t control = In(loop_merge, kControl);
  // No lower bit of the mask takes an operand.
  if (control & kLength) loop_merge->RemoveInOperand(kControl + 1);
  loop_merge->SetInOperand(kControl, {control & ~(kInfinite | kLength)});
}

void Editor::SetName(Id id, const std::string& name) {
  if (name.empty()) return;
  const std::string cut = TruncateName(name);
  module_.SetName(id, cut);
  context()->AddDebug2Inst(New(
      Op::OpName, 0,
      {IdOperand(id),
       {SPV_OPERAND_TYPE_LITERAL_STRING, spvtools::utils::MakeVector(cut)}}));
}

void Editor::Rename(
    const std::unordered_map<NameTarget, std::string>& new_names) {
  for (Instruction& inst : context()->debugs2()) {
    const auto found = new_names.find(TargetOf(inst));
    if (found == new_names.end()) continue;
    inst.SetInOperand(inst.NumInOperands() - 1,
                      spvtools::utils::MakeVector(found->second));
    module_.SetName(found->first, found->second);
  }
}

void Editor::MoveNames(const std::unordered_map<Id, Id>& new_targets) {
  for (Instruction& inst : context()->debugs2()) {
    const auto found = new_targets.find(In(&inst, 0));
    if (found == new_targets.end()) continue;
    inst.SetInOperand(0, {found->second});
    module_.SetName(found->first, "");
    module_.SetName(found->second, inst.GetInOperand(1).AsString());
  }
}

void Editor::Decorate(Id id, spv::Decoration decoration) {
  if (module_.Decorated(id, decoration)) return;
  module_.AddDecorated(id);
  context()->AddAnnotationInst(New(
      Op::OpDecorate, 0,
      {IdOperand(id), {SPV_OPERAND_TYPE_DECORATION, {uint32_t(decoration)}}}));
}

void Editor::CopyDecoration(const Instruction* decoration, Id to) {
  std::unique_ptr<Instruction> copy(decoration->Clone(context()));
  copy->SetInOperand(0, {to});
  module_.AddDecorated(to);
  context()->AddAnnotationInst(std::move(copy));
}

void Editor::CopyDecorations(Id from, Id to) {
  for (const Instruction* decoration : module_.DecorationsOf(from)) {
    CopyDecoration(decoration, to);
  }
}

void Editor::CopyDecorationsToRepeat(Id from, Id to) {
  for (const Instruction* decoration : module_.DecorationsOf(from)) {
    if (RoleOf(spv::Decoration(In(decoration, 1))) != DecorationRole::kFact) {
      CopyDecoration(decoration, to);
    }
  }
}

void Editor::RemoveDecoration(Id id, spv::Decoration decoration) {
  context()->get_decoration_mgr()->RemoveDecorationsFrom(
      id, [&](const Instruction& inst) {
        return inst.NumInOperands() > 1 &&
               spv::Decoration(In(&inst, 1)) == decoration;
      });
}

void Editor::DecorateIfAddress(Id declaration) {
  const bool indirect = module_.IsLogicalPointer(declaration);
  Id type =
      indirect ? module_.Pointee(declaration) : module_.TypeOf(declaration);
  while (module_.type(type).is_array()) type = module_.PartType(type, 0);
  if (module_.StorageOf(type) == spv::StorageClass::PhysicalStorageBuffer) {
    Decorate(declaration, indirect ? spv::Decoration::AliasedPointer
                                   : spv::Decoration::Aliased);
  }
}

void Editor::EraseKilledFunctions() {
  spvtools::opt::Module& module = *context()->module();
  for (auto function = module.end(); function != module.begin();) {
    --function;
    if (module_.FunctionOf(function->result_id())) continue;
    // The index still points into it.
    dead_functions_.push_back(std::move(*function.Get()));
    function = function.Erase();
  }
}

void Editor::SweepAnnotations() {
  if (dead_ids_.empty()) return;
  spvtools::opt::Module& module = *context()->module();
  std::vector<bool> dead(module.id_bound());
  for (Id id : dead_ids_) dead[id] = true;
  context()->InvalidateAnalyses(IRContext::kAnalysisDecorations);
  for (const auto& section : {module.debugs2(), module.annotations()}) {
    for (auto inst = section.begin(); inst != section.end();) {
      if (inst->opcode() == Op::OpGroupDecorate ||
          inst->opcode() == Op::OpGroupMemberDecorate) {
        const uint32_t stride = inst->opcode() == Op::OpGroupDecorate ? 1 : 2;
        Operands operands{inst->GetInOperand(0)};
        for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
          if (!dead[In(&*inst, i - (i - 1) % stride)])
            operands.push_back(inst->GetInOperand(i));
        }
        inst->SetInOperands(std::move(operands));
      }
      const bool is_live = inst->WhileEachInId([&](const Id* id) {
        return !dead[*id];
      }) && (inst->opcode() == Op::OpDecorationGroup ||
             inst->NumInOperands() > 1);
      if (is_live) {
        ++inst;
      } else {
        inst = inst.Erase();
      }
    }
  }
}

void Editor::Finish(bool changed) {
  spvtools::opt::Module& module = *context()->module();
  context()->set_max_id_bound(max_id_bound_);
  if (changed) {
    UpdateEntryPointInterfaces(module_, declarations_.used_tables());
    DropConstFromTableReaders(module_, declarations_.used_tables());
  }
  SweepAnnotations();
  if (!changed) return module.SetIdBound(first_new_id_);
  if (const auto limit = FindExceededLimit(module_)) Fail(*limit);
  EraseKilledFunctions();
  if (module.id_bound() > max_id_bound_) {
    Fail("ran out of ids; try --compact-ids first, or raise --max-id-bound");
  }
}

}  // namespace spvdirect
