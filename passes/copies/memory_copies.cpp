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

bool NeedsSplitting(const ModuleIndex& module, const Instruction* copy) {
  if (copy->opcode() != Op::OpCopyMemory || copy->NumInOperands() != 2 ||
      module.Pointee(In(copy, 0)) != module.Pointee(In(copy, 1)) ||
      IsReadOnly(module, In(copy, 0))) {
    return false;
  }
  const Type& type = module.type(module.Pointee(In(copy, 0)));
  return type.holds_array || (type.bytes != 0 && !type.holds_handle &&
                              (IsInLocalWithArray(module, In(copy, 0)) ||
                               IsInLocalWithArray(module, In(copy, 1))));
}

}  // namespace

std::vector<Id> SplitMemoryCopies(Editor& editor) {
  const ModuleIndex& module = editor.module();
  std::vector<Id> loads;
  for (Instruction* copy : module.Copies()) {
    if (!NeedsSplitting(module, copy)) continue;
    loads.push_back(Builder(editor, copy).Load(In(copy, 1)));
    editor.Morph(copy, Op::OpStore, IdOperands({In(copy, 0), loads.back()}));
  }
  return loads;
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
