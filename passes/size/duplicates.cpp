#include "passes/size/duplicates.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/call_graph.h"
#include "passes/ir/newer_spirv.h"
#include "passes/size/instruction_key.h"
#include "passes/size/signatures.h"
#include "source/opt/reflect.h"

namespace spvdirect {
namespace {

using spv::Op;

// The first of each kind among the things that it is offered.
class Originals {
 public:
  // Returns an earlier id with the same code and decorations, or else `id`.
  Id Offer(Id id, Key code, std::vector<Key> decorations) {
    std::sort(decorations.begin(), decorations.end());
    auto& variants = by_code_[std::move(code)];
    if (!variants.empty() && !variants.count(decorations) &&
        !Refuse(Check::kDecorationsDiffer))
      return variants.begin()->second;
    return variants.try_emplace(std::move(decorations), id).first->second;
  }

 private:
  std::map<Key, std::map<std::vector<Key>, Id>> by_code_;
};

Id OfferFunction(const ModuleIndex& module, const Function& function,
                 Originals& originals) {
  // The function's own ids are numbered downwards, from above all others.
  IdMap<Id> numbers;
  Id next = UINT32_MAX;
  std::vector<const Instruction*> body;
  function.ForEachInst([&](const Instruction* inst) {
    if (module.IsDebug(inst)) return;
    body.push_back(inst);
    if (inst->HasResultId()) numbers[inst->result_id()] = next--;
  });
  Key code;
  std::vector<Key> decorations;
  for (const Instruction* inst : body) {
    AppendWords(*inst, numbers, code);
    for (const Instruction* decoration :
         module.DecorationsOf(inst->result_id())) {
      AppendWords(*decoration, numbers,
                  decorations.emplace_back(1, numbers.Get(inst->result_id())),
                  1);
    }
  }
  return originals.Offer(function.result_id(), std::move(code),
                         std::move(decorations));
}

class DeclarationMerger {
 public:
  explicit DeclarationMerger(Editor& editor)
      : editor_(editor),
        module_(editor.module()),
        code_(*editor.context()->module()) {}

  bool Run() {
    ReadAnnotations();
    FixTypesThatHostSees();
    Originals originals;
    bool changed = false;
    // A declaration follows its operands, so these are merged already.
    for (const Instruction& inst : code_.types_values()) {
      if (!CanMerge(inst)) continue;
      const Id id = inst.result_id();
      Key code;
      AppendWords(inst, replacements_, code);
      const auto decorations = decorations_.extract(id);
      const Id original = originals.Offer(
          id, std::move(code),
          decorations ? decorations.mapped() : std::vector<Key>{});
      if (original == id) continue;
      Fired(Rewrite::kMergeDeclarations);
      replacements_[id] = original;
      changed = true;
    }
    if (!changed) return false;
    editor_.ReplaceDeclarations(replacements_);
    // OpCopyLogical must change the type.
    for (Instruction* copy : module_.Copies()) {
      if (copy->opcode() == Op::OpCopyLogical &&
          copy->type_id() == module_.TypeOf(In(copy, 0)))
        editor_.Morph(copy, Op::OpCopyObject, InOperands(copy));
    }
    return true;
  }

 private:
  void ReadAnnotations() {
    for (const Instruction& inst : code_.annotations()) {
      if (inst.opcode() == Op::OpGroupDecorate ||
          inst.opcode() == Op::OpGroupMemberDecorate) {
        ForEachIdOperand(&inst, [&](uint32_t, Id id) { fixed_.insert(id); });
      } else if (inst.opcode() != Op::OpDecorationGroup &&
                 module_.OpcodeOf(In(&inst, 0)) != Op::OpVariable) {
        AppendWords(inst, replacements_,
                    decorations_[In(&inst, 0)].emplace_back(), 1);
      }
    }
  }

  void FixTypesThatHostSees() {
    std::vector<Id> work;
    for (const Instruction& inst : code_.types_values()) {
      const Id id = inst.result_id();
      if (inst.opcode() == Op::OpTypeForwardPointer)
        fixed_.insert(In(&inst, 0));
      if (inst.opcode() == Op::OpVariable && !module_.PointsToOwnMemory(id))
        work.push_back(inst.type_id());
      if (inst.opcode() == Op::OpUntypedVariableKHR && inst.NumInOperands() > 1)
        work.push_back(In(&inst, 1));
    }
    for (std::unordered_set<Id> seen; !work.empty();) {
      const Id id = work.back();
      work.pop_back();
      if (module_.type(id).opcode == Op::OpNop || !seen.insert(id).second)
        continue;
      if (module_.type(id).is_struct()) fixed_.insert(id);
      ForEachIdOperand(module_.Def(id),
                       [&](uint32_t, Id part) { work.push_back(part); });
    }
  }

  bool CanMerge(const Instruction& inst) const {
    if (!inst.HasResultId() || fixed_.count(inst.result_id())) return false;
    // A long declaration goes on in instructions that have no result.
    const Instruction* next = inst.NextNode();
    if (next && !next->HasResultId() &&
        next->opcode() != Op::OpTypeForwardPointer)
      return false;
    switch (inst.opcode()) {
      case Op::OpConstantTrue:
      case Op::OpConstantFalse:
      case Op::OpConstant:
      case Op::OpConstantComposite:
      case Op::OpConstantNull:
      case Op::OpSpecConstantComposite:
      case Op::OpSpecConstantOp:
      case Op::OpUndef:
        return true;
      default:
        return spvtools::opt::IsTypeInst(inst.opcode());
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  spvtools::opt::Module& code_;
  std::unordered_set<Id> fixed_;
  std::unordered_map<Id, std::vector<Key>>
      decorations_;  // With those of members.
  IdMap<Id> replacements_;
};

}  // namespace

bool MergeFunctions(Editor& editor) {
  const ModuleIndex& module = editor.module();
  const CallGraph graph(module);
  Originals originals;
  bool changed = false;
  // Callees first, since merging them can make their callers identical.
  for (Function* function : graph.bottom_up()) {
    if (!CanChangeSignature(module, graph, *function)) continue;
    const Id original = OfferFunction(module, *function, originals);
    if (original == function->result_id()) continue;
    Fired(Rewrite::kMergeFunctions);
    for (Instruction* call : CallsTo(module, function->result_id()))
      editor.SetOperand(call, 0, original);
    editor.Kill(*function);
    changed = true;
  }
  return changed;
}

bool MergeDeclarations(Editor& editor) {
  // Graphs are not indexed.
  return !editor.module().Has(kCapabilityGraphARM) &&
         DeclarationMerger(editor).Run();
}

}  // namespace spvdirect
