#include "passes/copies/memory_copies.h"

#include <algorithm>
#include <cassert>

#include "passes/analysis/aliasing.h"
#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

using spv::Op;

bool IsInLocalWithArray(const ModuleIndex& module, Id pointer) {
  const Id root = TracePointer(module, pointer).root;
  return module.PointsToOwnMemory(root) &&
         module.type(module.Pointee(root)).holds_array;
}

// The validator accepts an OpCopyMemory to such memory, but no OpStore.
bool IsReadOnly(const ModuleIndex& module, Id pointer) {
  using spv::StorageClass;
  switch (module.StorageOf(pointer)) {
    case StorageClass::HitAttributeKHR:
    case StorageClass::Input:
    case StorageClass::PushConstant:
    case StorageClass::ShaderRecordBufferKHR:
    case StorageClass::UniformConstant:
      return true;
    case StorageClass::Uniform:
      return module.Decorated(
          BlockType(module, TracePointer(module, pointer).root),
          spv::Decoration::Block);
    default:
      return false;
  }
}

bool CanSplit(const ModuleIndex& module, const Instruction* copy) {
  return copy->opcode() == Op::OpCopyMemory && copy->NumInOperands() == 2 &&
         module.Pointee(In(copy, 0)) == module.Pointee(In(copy, 1)) &&
         !IsReadOnly(module, In(copy, 0));
}

bool IsPlainData(const Type& type) {
  return type.bytes != 0 && !type.holds_handle;
}

bool ConcernsArray(const ModuleIndex& module, const Instruction* copy) {
  const Type& type = module.type(module.Pointee(In(copy, 0)));
  return type.holds_array ||
         (IsPlainData(type) && (IsInLocalWithArray(module, In(copy, 0)) ||
                                IsInLocalWithArray(module, In(copy, 1))));
}

// Returns the id of the load.
Id Split(Editor& editor, Instruction* copy) {
  const Id load = Builder(editor, copy).Load(In(copy, 1));
  editor.Morph(copy, Op::OpStore, IdOperands({In(copy, 0), load}));
  return load;
}

}  // namespace

std::vector<Id> SplitMemoryCopies(Editor& editor) {
  const ModuleIndex& module = editor.module();
  const size_t maybe_dead = editor.maybe_dead().size();
  std::vector<Id> loads;
  for (Instruction* copy : module.Copies()) {
    if (CanSplit(module, copy) && ConcernsArray(module, copy))
      loads.push_back(Split(editor, copy));
  }
  // Splitting makes nothing dead. If it marked the targets, a second run could
  // delete more than the first, which saw a load and a store there.
  editor.maybe_dead().resize(maybe_dead);
  return loads;
}

bool SplitLocalMemoryCopies(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool changed = false;
  for (Instruction* copy : module.Copies()) {
    if (CanSplit(module, copy) &&
        IsPlainData(module.type(module.Pointee(In(copy, 0)))) &&
        (module.PointsToOwnMemory(In(copy, 0)) ||
         module.PointsToOwnMemory(In(copy, 1)))) {
      Split(editor, copy);
      changed = true;
    }
  }
  return changed;
}

void JoinMemoryCopies(Editor& editor, const std::vector<Id>& loads) {
  assert(std::is_sorted(loads.begin(), loads.end()));
  if (loads.empty()) return;
  const ModuleIndex& module = editor.module();
  for (Id id = loads.front(); id < module.context()->module()->id_bound();
       ++id) {
    Instruction* load = module.Def(id);
    if (module.OpcodeOf(id) != Op::OpLoad || !load->IsInAList() ||
        load->NumInOperands() != 1 || module.IsUntypedPointer(In(load, 0)) ||
        (id > loads.back() && !module.type(load->type_id()).holds_array)) {
      continue;
    }
    Instruction* store = load->NextNode();
    if (store->opcode() != Op::OpStore || store->NumInOperands() != 2 ||
        In(store, 1) != id || module.Uses(id).size() != 1) {
      continue;
    }
    editor.Morph(store, Op::OpCopyMemory,
                 IdOperands({In(store, 0), In(load, 0)}));
    editor.Kill(load);
  }
}

}  // namespace spvdirect
