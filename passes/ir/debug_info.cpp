#include "passes/ir/debug_info.h"

#include "passes/ir/access_path.h"
#include "passes/ir/call_graph.h"
#include "source/common_debug_info.h"

namespace spvdirect {
namespace {

using spv::Op;

// In-operands of DebugDeclare and DebugValue.
constexpr uint32_t kSet = 0;
constexpr uint32_t kNumber = 1;
constexpr uint32_t kDescribedValue = 3;
constexpr uint32_t kExpression = 4;

// The first in-operand of its own in DebugExpression and DebugOperation.
constexpr uint32_t kOperation = 2;
constexpr uint32_t kDeref = 0;

bool DescribesVariable(const ModuleIndex& module, const Instruction* inst) {
  return module.IsDebug(inst, CommonDebugInfoDebugDeclare) ||
         module.IsDebug(inst, CommonDebugInfoDebugValue);
}

// The set of `inst` takes numbers either as constants or as literals.
spvtools::opt::Operand NumberOperand(Editor& editor, const Instruction* inst,
                                     uint32_t number) {
  Declarations& declarations = editor.declarations();
  return editor.module().IsNonSemantic(inst)
             ? IdOperand(declarations.Integer(declarations.Unsigned(), number))
             : LiteralOperand(number);
}

void SetScope(Instruction& inst, const spvtools::opt::DebugScope& scope) {
  for (Instruction& line : inst.dbg_line_insts()) line.SetDebugScope(scope);
  inst.SetDebugScope(scope);
}

// Makes `inst` a DebugValue: the variable is what `pointer` points to.
void PointAt(Editor& editor, Instruction* inst, Id pointer) {
  Declarations& declarations = editor.declarations();
  const Id set = In(inst, kSet);
  const Id deref = declarations.Debug(set, CommonDebugInfoDebugOperation,
                                      {NumberOperand(editor, inst, kDeref)});
  inst->SetInOperand(kNumber, {CommonDebugInfoDebugValue});
  editor.SetOperand(inst, kDescribedValue, pointer);
  editor.SetOperand(inst, kExpression,
                    declarations.Debug(set, CommonDebugInfoDebugExpression,
                                       {IdOperand(deref)}));
}

// A DebugDeclare takes only a variable or a parameter. One of a by-value
// parameter names the value itself.
void DescribeWithoutVariable(Editor& editor, Instruction* declare, Id id) {
  if (editor.module().IsLogicalPointer(id)) {
    PointAt(editor, declare, id);
  } else {
    declare->SetInOperand(kNumber, {CommonDebugInfoDebugValue});
    editor.SetOperand(declare, kDescribedValue, id);
  }
}

bool Dereferences(const ModuleIndex& module, const Instruction* value) {
  const auto has_one_operand = [&](const Instruction* inst, uint32_t number) {
    return inst != nullptr && module.IsDebug(inst, number) &&
           inst->NumInOperands() == kOperation + 1;
  };
  const Instruction* expression = module.Def(In(value, kExpression));
  if (!has_one_operand(expression, CommonDebugInfoDebugExpression))
    return false;
  const Instruction* operation = module.Def(In(expression, kOperation));
  if (!has_one_operand(operation, CommonDebugInfoDebugOperation)) return false;
  const uint32_t code = In(operation, kOperation);
  return module.IsNonSemantic(operation) ? module.Integer(code) == kDeref
                                         : code == kDeref;
}

void SayValueIsGone(Editor& editor, Instruction* inst, Id type) {
  const ModuleIndex& module = editor.module();
  const Type& shape = module.type(type);
  // Handles, runtime arrays and storage-only types have no undefined value.
  const Id pointer = In(inst, kDescribedValue);
  const bool in_buffer =
      module.IsLogicalPointer(pointer) &&
      module.StorageOf(pointer) != spv::StorageClass::Function;
  if (shape.holds_handle || shape.bytes == 0 || in_buffer) {
    type = editor.declarations().Unsigned();
  }
  Declarations& declarations = editor.declarations();
  inst->SetInOperand(kNumber, {CommonDebugInfoDebugValue});
  editor.SetOperand(inst, kDescribedValue, declarations.Undefined(type));
  editor.SetOperand(
      inst, kExpression,
      declarations.Debug(In(inst, kSet), CommonDebugInfoDebugExpression, {}));
}

// Whether `inst` is a DebugDeclare that names more than its variable at run
// time. As a DebugValue, or in another place, it would be invalid.
bool IsComputedDeclaration(const ModuleIndex& module, const Instruction* inst) {
  if (!module.IsDebug(inst, CommonDebugInfoDebugDeclare)) return false;
  for (uint32_t i = kNumber + 1; i < inst->NumInOperands(); ++i) {
    const Instruction* def = module.Def(In(inst, i));
    if (i != kDescribedValue &&
        (def == nullptr ||
         !(module.IsConstant(def->result_id()) ||
           module.IsDebug(def, CommonDebugInfoDebugLocalVariable) ||
           module.IsDebug(def, CommonDebugInfoDebugExpression)))) {
      return true;
    }
  }
  return false;
}

bool IsScoped(const ModuleIndex& module, const Instruction* inst) {
  return module.IsDebug(inst, CommonDebugInfoDebugLexicalBlock) ||
         module.IsDebug(inst, CommonDebugInfoDebugLexicalBlockDiscriminator) ||
         module.IsDebug(inst, CommonDebugInfoDebugLocalVariable) ||
         module.IsDebug(inst, CommonDebugInfoDebugInlinedAt);
}

}  // namespace

void MoveDebugUses(Editor& editor, Id before, Id after) {
  const ModuleIndex& module = editor.module();
  for (const Use& use : module.DebugUses(before)) {
    if (!use.user->IsInAList()) continue;
    if (IsComputedDeclaration(module, use.user)) {
      editor.Kill(use.user);
    } else if (module.IsDebug(use.user, CommonDebugInfoDebugDeclare) &&
               use.operand == kDescribedValue && !module.IsDeclaration(after)) {
      DescribeWithoutVariable(editor, use.user, after);
    } else if (DescribesVariable(module, use.user)) {
      editor.SetOperand(use.user, use.operand, after);
    }
  }
}

void DropDebugUses(Editor& editor, const Instruction* dying) {
  const ModuleIndex& module = editor.module();
  const Id id = dying->result_id();
  for (const Use& use : module.DebugUses(id)) {
    Instruction* user = use.user;
    if (!user->IsInAList()) continue;
    if (!DescribesVariable(module, user)) {
      // It has to stand before its user, so it cannot be shared.
      const Id none =
          editor
              .Insert(
                  editor.New(Op::OpExtInst, user->type_id(),
                             {user->GetInOperand(kSet),
                              {SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER,
                               {CommonDebugInfoDebugInfoNone}}}),
                  user)
              ->result_id();
      editor.SetOperand(user, use.operand, none);
    } else if (use.operand != kDescribedValue ||
               IsComputedDeclaration(module, user)) {
      editor.Kill(user);
    } else if (dying->opcode() == Op::OpCopyObject ||
               dying->opcode() == Op::OpCopyLogical) {
      editor.SetOperand(user, kDescribedValue, In(dying, 0));
    } else if (dying->opcode() == Op::OpLoad &&
               module.Def(In(dying, 0))->IsInAList() &&
               LocatesDebugValue(module, module.Def(In(dying, 0)))) {
      PointAt(editor, user, In(dying, 0));
    } else {
      SayValueIsGone(
          editor, user,
          module.IsLogicalPointer(id) ? module.Pointee(id) : dying->type_id());
    }
  }
}

void DescribeStoredValue(Editor& editor, Instruction* store) {
  for (const Instruction* declare : DeclaresOf(editor.module(), In(store, 0))) {
    DescribeValue(editor, declare, In(store, 1), {}, store);
  }
}

bool LocatesDebugValue(const ModuleIndex& module, const Instruction* chain) {
  if (!module.IsLogicalPointer(chain->result_id()) ||
      (IsAccessChain(chain->opcode()) &&
       !module.IsGlobalVariable(In(chain, 0)))) {
    return false;
  }
  const AccessPath path = TracePointer(module, chain->result_id());
  // A Private variable may be a copy itself, and about to go.
  const spv::StorageClass storage = module.StorageOf(path.root);
  return module.IsGlobalVariable(path.root) &&
         storage != spv::StorageClass::Private &&
         KnownPrefix(path.pattern) == path.pattern;
}

bool MakeDebugValuesInlinable(Editor& editor) {
  const ModuleIndex& module = editor.module();
  if (!module.has_debug_set()) return false;
  std::vector<Instruction*> values;
  for (Function* function : module.Functions()) {
    if (IsEntryPoint(module, function->result_id())) continue;
    function->ForEachInst([&](Instruction* inst) {
      if (module.IsDebug(inst, CommonDebugInfoDebugValue) &&
          (module.IsLogicalPointer(In(inst, kDescribedValue)) ||
           Dereferences(module, inst))) {
        values.push_back(inst);
      }
    });
  }
  for (Instruction* value : values) {
    const Id described = In(value, kDescribedValue);
    SayValueIsGone(editor, value,
                   module.IsLogicalPointer(described)
                       ? module.Pointee(described)
                       : editor.declarations().Unsigned());
  }
  return !values.empty();
}

std::vector<Instruction*> DeclaresOf(const ModuleIndex& module, Id variable) {
  std::vector<Instruction*> declares;
  for (const Use& use : module.DebugUses(variable)) {
    if (module.IsDebug(use.user, CommonDebugInfoDebugDeclare) &&
        use.operand == kDescribedValue &&
        !IsComputedDeclaration(module, use.user)) {
      declares.push_back(use.user);
    }
  }
  return declares;
}

void DescribeValue(Editor& editor, const Instruction* declare, Id value,
                   const std::vector<uint32_t>& path, Instruction* before) {
  Declarations& declarations = editor.declarations();
  Operands operands = InOperands(declare);
  operands[kNumber].words[0] = CommonDebugInfoDebugValue;
  operands[kDescribedValue].words[0] = value;
  for (uint32_t index : path)
    operands.push_back(
        IdOperand(declarations.Integer(declarations.Unsigned(), index)));
  Instruction* added = editor.Insert(
      editor.New(Op::OpExtInst, declare->type_id(), operands), before);
  SetScope(*added, declare->GetDebugScope());
}

void MendInlinedDeclare(Editor& editor, Instruction* inst) {
  const ModuleIndex& module = editor.module();
  if (!module.IsDebug(inst, CommonDebugInfoDebugDeclare) ||
      module.IsDeclaration(In(inst, kDescribedValue)))
    return;
  if (IsComputedDeclaration(module, inst)) return editor.Kill(inst);
  DescribeWithoutVariable(editor, inst, In(inst, kDescribedValue));
}

void InlinedScopes::Apply(Instruction& copy) {
  // A merge instruction has no scope, but its line has one.
  const auto& lines = copy.dbg_line_insts();
  const bool is_merge =
      copy.opcode() == Op::OpLoopMerge || copy.opcode() == Op::OpSelectionMerge;
  const spvtools::opt::DebugScope scope = is_merge && !lines.empty()
                                              ? lines.back().GetDebugScope()
                                              : copy.GetDebugScope();
  // The writer can start no scope before these.
  if (copy.opcode() == Op::OpVariable || copy.opcode() == Op::OpPhi) {
    copy.ClearDbgLineInsts();
    SetScope(copy, {0, 0});
  } else if (scope.GetLexicalScope() != 0) {
    SetScope(copy,
             {scope.GetLexicalScope(), ChainThroughCall(scope.GetInlinedAt())});
  }
}

Id InlinedScopes::DescribeCall() {
  const ModuleIndex& module = editor_.module();
  const spvtools::opt::DebugScope& scope = call_->GetDebugScope();
  const Instruction* lexical = module.Def(scope.GetLexicalScope());
  if (lexical == nullptr || !module.IsDebug(lexical)) return 0;
  uint32_t line = 0;
  if (!call_->dbg_line_insts().empty()) {
    const Instruction& last = call_->dbg_line_insts().back();
    if (last.opcode() == Op::OpLine) line = In(&last, 1);
    if (last.IsDebugLineInst() && last.NumInOperands() > 3)
      line = static_cast<uint32_t>(module.Integer(In(&last, 3)).value_or(0));
  }
  Operands operands{NumberOperand(editor_, lexical, line),
                    IdOperand(scope.GetLexicalScope())};
  if (scope.GetInlinedAt() != 0)
    operands.push_back(IdOperand(scope.GetInlinedAt()));
  return editor_.declarations().Debug(In(lexical, kSet),
                                      CommonDebugInfoDebugInlinedAt, operands,
                                      /*is_distinct=*/true);
}

// A chain runs from the innermost call outwards, so the new call goes at its
// end.
Id InlinedScopes::ChainThroughCall(Id inlined_at) {
  constexpr uint32_t kLine = 2;
  constexpr uint32_t kScope = 3;
  constexpr uint32_t kOuterCall = 4;
  const ModuleIndex& module = editor_.module();
  if (chains_.empty()) chains_[0] = DescribeCall();
  std::vector<const Instruction*> links;
  while (!chains_.count(inlined_at)) {
    const Instruction* link = module.Def(inlined_at);
    // The mark ends a chain that is malformed or circular.
    chains_[inlined_at] = chains_[0];
    if (!link || !module.IsDebug(link, CommonDebugInfoDebugInlinedAt) ||
        link->NumInOperands() <= kScope)
      break;
    links.push_back(link);
    inlined_at = link->NumInOperands() > kOuterCall ? In(link, kOuterCall) : 0;
  }
  Id outer = chains_[inlined_at];
  for (auto link = links.rbegin(); link != links.rend(); ++link) {
    Operands operands{(*link)->GetInOperand(kLine),
                      (*link)->GetInOperand(kScope)};
    if (outer != 0) operands.push_back(IdOperand(outer));
    outer = chains_[(*link)->result_id()] = editor_.declarations().Debug(
        In(*link, kSet), CommonDebugInfoDebugInlinedAt, operands,
        /*is_distinct=*/true);
  }
  return outer;
}

void CloneDebugScopes(Editor& editor, Function& function,
                      std::unordered_map<Id, Id>& new_ids) {
  const ModuleIndex& module = editor.module();
  std::vector<Instruction*> scopes;
  const auto add = [&](Instruction* scope) {
    if (scope == nullptr || new_ids.count(scope->result_id())) return;
    new_ids[scope->result_id()] = editor.NewId();
    scopes.push_back(scope);
  };
  for (const Use& use : module.DebugUses(function.result_id())) {
    add(module.IsDebug(use.user, kDebugFunctionDefinition)
            ? module.Def(In(use.user, 2))
            : use.user);
  }
  for (size_t next = 0; next < scopes.size(); ++next) {
    for (const Use& use : module.DebugUses(scopes[next]->result_id())) {
      if (IsScoped(module, use.user)) add(use.user);
    }
  }
  for (Instruction* scope : scopes) {
    Instruction* clone = scope->Clone(editor.context());
    clone->ForEachId([&](Id* id) {
      const auto found = new_ids.find(*id);
      if (found != new_ids.end()) *id = found->second;
    });
    clone->InsertAfter(scope);
    editor.Register(clone);
  }
}

}  // namespace spvdirect
