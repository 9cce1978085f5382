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

// Makes `inst` a DebugValue: the variable is what `pointer` points to.
void PointAt(Editor& editor, Instruction* inst, Id pointer) {
  Declarations& declarations = editor.declarations();
  const Id set = In(inst, kSet);
  const Id deref = declarations.Debug(
      set, CommonDebugInfoDebugOperation,
      {editor.module().IsNonSemantic(inst)
           ? IdOperand(declarations.Integer(declarations.Unsigned(), kDeref))
           : LiteralOperand(kDeref)});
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
  const ModuleIndex& module = editor.module();
  for (const Use& use : module.DebugUses(In(store, 0))) {
    if (!module.IsDebug(use.user, CommonDebugInfoDebugDeclare) ||
        use.operand != kDescribedValue ||
        IsComputedDeclaration(module, use.user)) {
      continue;
    }
    std::unique_ptr<Instruction> value(use.user->Clone(editor.context()));
    value->SetResultId(editor.NewId());
    value->SetInOperand(kNumber, {CommonDebugInfoDebugValue});
    value->SetInOperand(kDescribedValue, {In(store, 1)});
    editor.Insert(std::move(value), store);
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

bool MendInlinedDeclares(Editor& editor) {
  const ModuleIndex& module = editor.module();
  if (!module.has_debug_set()) return false;
  std::vector<Instruction*> declares;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      if (module.IsDebug(inst, CommonDebugInfoDebugDeclare) &&
          !module.IsDeclaration(In(inst, kDescribedValue))) {
        declares.push_back(inst);
      }
    });
  }
  for (Instruction* declare : declares) {
    const Id argument = In(declare, kDescribedValue);
    if (module.IsLogicalPointer(argument)) {
      SayValueIsGone(editor, declare, module.Pointee(argument));
    } else {
      declare->SetInOperand(kNumber, {CommonDebugInfoDebugValue});
    }
  }
  return !declares.empty();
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
