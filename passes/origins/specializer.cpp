#include "passes/origins/specializer.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/ir/lineage.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

class Specializer {
 public:
  Specializer(Editor& editor, ModuleFacts& facts, Function& original,
              const Variant& variant)
      : editor_(editor),
        module_(editor.module()),
        facts_(facts),
        original_(original),
        variant_(variant),
        parameters_(Parameters(original)),
        dropped_(parameters_.size()) {
    for (const Binding& shape : variant.shapes) {
      dropped_[shape.parameter] = true;
    }
  }

  Function& Run(Cloner& cloner) {
    ChooseIndexType();
    const Cloner::Clone clone =
        cloner.Copy(original_, variant_.suffix, dropped_);
    DropControl(*clone.function, spv::FunctionControlMask::Const);
    if (ReadsNewMemory()) DropRestrict(*clone.function);
    Instruction* start = AfterVariables(*clone.function);
    Materializer materializer(editor_, nullptr,
                              AddSlotParameters(*clone.function, start));
    std::vector<std::pair<Id, Id>> rebuilt;
    rebuilt.reserve(variant_.shapes.size());
    for (const Binding& shape : variant_.shapes) {
      rebuilt.emplace_back(
          clone.parameters[shape.parameter],
          Rebuild(materializer, shape, *clone.function, start));
    }
    // Only now: `start` may be a debug instruction that this deletes.
    for (const auto& [parameter, value] : rebuilt)
      editor_.Replace(parameter, value);
    facts_.InheritParameters(original_, clone.parameters);
    for (uint32_t i : variant_.sites[0].plan->uniform_parameters) {
      facts_.uniform_parameters.insert(clone.parameters[i]);
    }
    for (const Variant::Site& site : variant_.sites) {
      Retarget(site, clone.function->result_id());
    }
    return *clone.function;
  }

 private:
  // Whether the clone reads a source where the original got a copy.
  bool ReadsNewMemory() const {
    return std::any_of(variant_.shapes.begin(), variant_.shapes.end(),
                       [](const Binding& shape) {
                         return shape.kind != Binding::kPointer &&
                                shape.origin->reads_memory;
                       });
  }

  // The clone now reads the source too, which a Restrict pointer may alias.
  void DropRestrict(Function& clone) {
    clone.ForEachInst([&](const Instruction* inst) {
      const Id id = inst->result_id();
      for (const auto promise :
           {spv::Decoration::Restrict, spv::Decoration::RestrictPointer}) {
        if (!module_.Decorated(id, promise)) continue;
        editor_.RemoveDecoration(id, promise);
        editor_.DecorateIfAddress(id);
      }
    });
  }

  // An index is never narrowed, so one wide index widens them all.
  void ChooseIndexType() {
    uint32_t width = 0;
    for (const Variant::Site& site : variant_.sites) {
      index_count_ = 0;
      for (const Slot& slot : site.slots) {
        if (slot.type == 0) {
          width = std::max(width, IndexWidth(module_, *slot.origin));
        }
        index_count_ += slot.role == Slot::kIndex;
      }
    }
    if (width != 0) index_type_ = editor_.declarations().Unsigned(width);
    if (index_count_ != 0) {
      array_type_ = editor_.declarations().Array(index_type_, index_count_);
    }
  }

  Id TypeOf(const Slot& slot) const {
    return slot.type ? slot.type : index_type_;
  }

  // Returns the value of each slot in the clone.
  std::vector<Id> AddSlotParameters(Function& clone, Instruction* start) {
    const std::vector<Slot>& slots = variant_.sites[0].slots;
    std::vector<Id> values(slots.size());
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i].role == Slot::kIndex) continue;
      values[i] = AddParameter(editor_, clone, TypeOf(slots[i]),
                               slots[i].role == Slot::kBase ? "base" : "part");
      if (slots[i].role == Slot::kUniformIndex) {
        facts_.uniform_parameters.insert(values[i]);
      }
    }
    const Id array =
        array_type_ ? AddParameter(editor_, clone, array_type_, "indices") : 0;
    int32_t next = 0;
    for (Id& value : values) {
      if (value == 0) value = Builder(editor_, start).Extract(array, {next++});
      editor_.MarkMaybeDead(value);
    }
    SetSignature(editor_, clone, original_.type_id());
    return values;
  }

  // Returns the value that replaces the parameter in the clone.
  Id Rebuild(Materializer& materializer, const Binding& shape, Function& clone,
             Instruction* start) {
    const Id old = parameters_[shape.parameter]->result_id();
    Builder builder(editor_, start);
    Id value = 0;
    if (shape.kind == Binding::kPointer) {
      // The copy keeps the parameter's type until the pointers are flattened.
      value = builder.Emit(Op::OpCopyObject, module_.TypeOf(old),
                           {IdOperand(materializer.Pointer(
                               shape.origin, start, module_.TypeOf(old)))});
      if (module_.Decorated(old, spv::Decoration::NonUniform)) {
        editor_.Decorate(value, spv::Decoration::NonUniform);
      }
    } else if (module_.IsLogicalPointer(old)) {
      value = editor_.AddLocal(clone, module_.Pointee(old));
      // A module may declare one pointer type twice, and calls tell them apart.
      editor_.SetResultType(module_.Def(value), module_.TypeOf(old));
      editor_.SetName(value, module_.Name(old));
      NoteDerived(module_, {old, {}}, value);
      builder.Store(
          value, materializer.Value(shape.origin, module_.Pointee(old), start));
      if (shape.kind == Binding::kInOut)
        WriteBack(materializer, *shape.origin, value, clone);
    } else {
      value = materializer.Value(shape.origin, module_.TypeOf(old), start);
    }
    return value;
  }

  void WriteBack(Materializer& materializer, const Origin& place, Id variable,
                 Function& clone) {
    Fired(Rewrite::kMoveInOut);
    DropControl(clone, spv::FunctionControlMask::Pure);
    for (BasicBlock& block : clone) {
      Instruction* end = block.terminator();
      if (!end->IsReturn()) continue;
      const Id pointer = materializer.Pointer(&place, end);
      Builder builder(editor_, end);
      builder.Store(pointer, builder.Load(variable), place.read.operands);
    }
  }

  void Retarget(const Variant::Site& site, Id clone) {
    Instruction* call = site.plan->call;
    assert(In(call, 0) == original_.result_id());
    assert(site.slots.size() == variant_.sites[0].slots.size());
    std::vector<Id> operands{clone};
    for (uint32_t i = 0; i < parameters_.size(); ++i) {
      if (!dropped_[i]) operands.push_back(In(call, i + 1));
    }
    Materializer materializer(editor_, site.plan->flow);
    std::vector<Id> indices;
    for (const Slot& slot : site.slots) {
      (slot.role == Slot::kIndex ? indices : operands)
          .push_back(materializer.Value(slot.origin, TypeOf(slot), call));
    }
    if (!indices.empty()) {
      operands.push_back(
          Builder(editor_, call).Construct(array_type_, indices));
    }
    for (Instruction* store : site.plan->write_back) editor_.Kill(store);
    editor_.SetOperands(call, IdOperands(operands));
  }

  Editor& editor_;
  const ModuleIndex& module_;
  ModuleFacts& facts_;
  Function& original_;
  const Variant& variant_;
  const std::vector<Instruction*> parameters_;
  std::vector<bool> dropped_;
  uint32_t index_count_ = 0;
  Id index_type_ = 0;
  Id array_type_ = 0;
};

}  // namespace

Function& Specialize(Editor& editor, ModuleFacts& facts, Cloner& cloner,
                     Function& original, const Variant& variant) {
  assert(!variant.sites.empty() && !original.IsDeclaration());
  return Specializer(editor, facts, original, variant).Run(cloner);
}

}  // namespace spvdirect
