#include "passes/utils/redirect.h"

#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "source/operand.h"

namespace spvdirect {
namespace {

using spv::Op;

bool IsDerived(const ModuleIndex& module, Id pointer) {
  return IsAccessChain(module.OpcodeOf(pointer)) ||
         module.OpcodeOf(pointer) == Op::OpCopyObject;
}

bool IsFlat(const ModuleIndex& module, const Instruction* chain) {
  const Id base = In(chain, 0);
  return IsAccessChain(chain->opcode()) && chain->NumInOperands() > 1 &&
         !IsDerived(module, base) &&
         module.StorageOf(base) == module.StorageOf(chain->result_id());
}

// A module may declare one pointer type twice. Whether `use` requires the exact
// type id of its operand, and `root` has the duplicate.
bool NeedsOtherType(const ModuleIndex& module, const Use& use, Id root) {
  const Id pointer = In(use.user, use.operand);
  return PointerUseOf(module, use) == PointerUse::kEscapes &&
         use.user->opcode() != Op::OpFunctionCall &&
         module.TypeOf(pointer) != module.TypeOf(root) &&
         module.Pointee(pointer) == module.Pointee(root) &&
         module.StorageOf(pointer) == module.StorageOf(root);
}

bool IsRetypedRoot(const ModuleIndex& module, const Use& use, Id root) {
  const Instruction* chain = module.Def(In(use.user, use.operand));
  return IsAccessChain(chain->opcode()) && chain->NumInOperands() == 1 &&
         In(chain, 0) == root && NeedsOtherType(module, use, root);
}

// The validator accepts an access through an OpCopyObject of an undefined
// pointer, but not through the OpUndef itself.
bool IsCopyOfUndefined(const ModuleIndex& module, const AccessPath& path) {
  return path.pattern.empty() && module.OpcodeOf(path.root) == Op::OpUndef;
}

void ConvertLoad(Editor& editor, Instruction* load) {
  const Id wanted = load->type_id();
  const std::vector<Use> uses = editor.module().Uses(load->result_id());
  editor.SetResultType(load, editor.module().Pointee(In(load, 0)));
  const Id converted =
      Builder(editor, load->NextNode()).Convert(load->result_id(), wanted);
  for (const Use& use : uses) {
    editor.SetOperand(use.user, use.operand, converted);
  }
  editor.MarkMaybeDead(converted);
}

// Appends the memory operands that an OpCopyMemory has for one of its sides.
// One set of them is for both; a second is for the source.
Operands WithOperandsOfSide(Operands operands, const Instruction* copy,
                            bool is_source) {
  using Mask = spv::MemoryAccessMask;
  uint32_t at = 2;
  if (at == copy->NumInOperands()) return operands;
  const auto starts_set = [&](uint32_t i) {
    const spv_operand_type_t type = copy->GetInOperand(i).type;
    return type == SPV_OPERAND_TYPE_MEMORY_ACCESS ||
           type == SPV_OPERAND_TYPE_OPTIONAL_MEMORY_ACCESS;
  };
  for (uint32_t i = at + 1; is_source && i < copy->NumInOperands(); ++i) {
    if (starts_set(i)) at = i;
  }
  const uint32_t mask = In(copy, at++);
  const Mask other_side =
      is_source ? Mask::MakePointerAvailable : Mask::MakePointerVisible;
  operands.push_back(
      {SPV_OPERAND_TYPE_MEMORY_ACCESS, {mask & ~uint32_t(other_side)}});
  for (const Mask bit :
       {Mask::Aligned, Mask::MakePointerAvailable, Mask::MakePointerVisible,
        Mask::AliasScopeINTELMask, Mask::NoAliasINTELMask}) {
    if ((mask & uint32_t(bit)) == 0) continue;
    if (bit != other_side) operands.push_back(copy->GetInOperand(at));
    ++at;
  }
  return operands;
}

void ConvertCopy(Editor& editor, Instruction* copy) {
  const ModuleIndex& module = editor.module();
  const Id target = In(copy, 0);
  const Id source = In(copy, 1);
  Builder builder(editor, copy);
  const Id loaded =
      builder.Emit(Op::OpLoad, module.Pointee(source),
                   WithOperandsOfSide({IdOperand(source)}, copy, true));
  const Id value = builder.Convert(loaded, module.Pointee(target));
  builder.Emit(Op::OpStore, 0,
               WithOperandsOfSide(IdOperands({target, value}), copy, false));
  editor.Kill(copy);
}

void FixTypes(Editor& editor, Instruction* user) {
  const ModuleIndex& module = editor.module();
  const Op opcode = user->opcode();
  if (opcode != Op::OpLoad && opcode != Op::OpStore &&
      opcode != Op::OpCopyMemory) {
    return;
  }
  const Id pointee = module.Pointee(In(user, 0));
  if (pointee == 0) return;
  if (opcode == Op::OpLoad) {
    if (user->type_id() != pointee) ConvertLoad(editor, user);
  } else if (opcode == Op::OpStore) {
    if (module.TypeOf(In(user, 1)) == pointee) return;
    editor.SetOperand(user, 1,
                      Builder(editor, user).Convert(In(user, 1), pointee));
  } else if (module.Pointee(In(user, 1)) != pointee &&
             module.Pointee(In(user, 1)) != 0) {
    ConvertCopy(editor, user);
  }
}

void SetPointer(Editor& editor, const Use& use, const AccessPath& path) {
  const ModuleIndex& module = editor.module();
  const bool takes_root =
      path.pattern.empty() && !NeedsOtherType(module, use, path.root);
  const Id type = takes_root ? 0 : module.TypeOf(In(use.user, use.operand));
  editor.SetOperand(use.user, use.operand,
                    Builder(editor, use.user).Pointer(path, type));
  if (path.non_uniform && use.user->opcode() == Op::OpLoad) {
    SpreadNonUniform(editor, use.user->result_id());
  }
  if (path.non_uniform && use.user->opcode() == Op::OpImageTexelPointer) {
    editor.Decorate(use.user->result_id(), spv::Decoration::NonUniform);
  }
}

}  // namespace

void Redirect(Editor& editor, const Use& use, const AccessPath& path) {
  Instruction* access = use.user;
  // The old alignment says nothing about the new place.
  if (access->opcode() == Op::OpLoad || access->opcode() == Op::OpStore)
    editor.DropAlignment(access);
  SetPointer(editor, use, path);
  FixTypes(editor, access);
}

bool FlattenPointers(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  std::vector<Use> uses;
  bool changed = false;
  for (BasicBlock& block : function) {
    for (Instruction& inst : block) {
      if (IsDerived(module, inst.result_id())) {
        // An unused chain is not flattened below, and would keep a stale type
        // if its base changes. Delete it.
        if (module.IsLogicalPointer(inst.result_id()) &&
            !IsFlat(module, &inst) && !module.HasUses(inst.result_id())) {
          editor.MarkMaybeDead(inst.result_id());
          changed = true;
        }
        continue;
      }
      if (inst.opcode() == Op::OpPhi) continue;
      for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
        if (!spvIsInIdType(inst.GetInOperand(i).type)) continue;
        const Id pointer = In(&inst, i);
        if (IsDerived(module, pointer) && module.IsLogicalPointer(pointer) &&
            !IsFlat(module, module.Def(pointer)) && !module.IsDebug(&inst)) {
          uses.push_back({&inst, i});
        }
      }
    }
  }
  for (size_t i = 0; i < uses.size(); ++i) {
    const Use& use = uses[i];
    const AccessPath path = TracePointer(module, In(use.user, use.operand));
    if (!IsDerived(module, path.root) && !IsCopyOfUndefined(module, path) &&
        !IsRetypedRoot(module, use, path.root) &&
        TypeAt(module, module.Pointee(path.root), path.pattern) != 0) {
      Fired(Rewrite::kFlattenPointer);
      SetPointer(editor, use, path);
      changed = true;
    }
    if (i + 1 == uses.size() || uses[i + 1].user != use.user) {
      FixTypes(editor, use.user);
    }
  }
  return changed;
}

}  // namespace spvdirect
