//   p = c ? &a[i] : &a[j]   =>   k = c ? i : j;  p = &a[k]
//
// A phi becomes phis of indices, and a variable becomes variables of indices,
// so each index keeps the value that it had where the pointer was formed.

#include <cassert>
#include <unordered_map>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/verifier.h"
#include "passes/pointers/merge_plan.h"
#include "passes/pointers/pointers.h"
#include "passes/utils/safety_limit.h"

namespace spvdirect {
namespace {

using spv::Op;

// Each round deletes a select, a phi or a variable of pointers, and adds none.
constexpr int kMergeRoundLimit = 1024;

class IndexMerger {
 public:
  IndexMerger(Editor& editor, Function& function)
      : editor_(editor), module_(editor.module()), function_(function) {
    for (BasicBlock& block : function) blocks_[block.id()] = &block;
  }

  // Merges may feed each other in a cycle, so all get their new pointer before
  // any gets its inputs.
  void Run(const std::vector<PointerMerge>& merges) {
    std::vector<std::vector<Id>> merged_indices;
    merged_indices.reserve(merges.size());
    for (const PointerMerge& merge : merges) {
      merged_indices.push_back(ReplacePointer(merge));
    }
    for (size_t i = 0; i < merges.size(); ++i) {
      for (const Use& input : merges[i].inputs) {
        FeedIndices(merges[i], input, merged_indices[i]);
      }
      Fired(Rewrite::kMergePointerIndices);
    }
  }

 private:
  Id IndexType(const PointerMerge& merge) {
    return editor_.declarations().Unsigned(merge.wide ? 64 : 32);
  }

  // Returns the select, phi or variable for each index that differs, else 0.
  std::vector<Id> ReplacePointer(const PointerMerge& merge) {
    Instruction* inst = merge.inst;
    std::vector<Id> merged_indices(merge.path.indices.size());
    for (size_t i = 0; i < merged_indices.size(); ++i) {
      if (merge.path.indices[i] != 0) continue;
      if (inst->opcode() == Op::OpVariable) {
        merged_indices[i] = editor_.AddLocal(function_, IndexType(merge));
        continue;
      }
      merged_indices[i] =
          editor_
              .Insert(editor_.New(inst->opcode(), IndexType(merge),
                                  InOperands(inst)),
                      inst)
              ->result_id();
    }
    for (Instruction* user :
         inst->opcode() == Op::OpVariable ? merge.loads : std::vector{inst}) {
      Instruction* before = SkipPhis(user);
      Builder builder(editor_, before);
      AccessPath path = merge.path;
      for (size_t i = 0; i < merged_indices.size(); ++i) {
        if (merged_indices[i]) {
          path.indices[i] = user == inst ? merged_indices[i]
                                         : builder.Load(merged_indices[i]);
        }
      }
      path.non_uniform |=
          module_.Decorated(user->result_id(), spv::Decoration::NonUniform);
      // The copy keeps the old type until the pointers are flattened.
      editor_.Replace(
          user->result_id(),
          builder.Emit(Op::OpCopyObject, user->type_id(),
                       {IdOperand(builder.Pointer(path, user->type_id()))}));
    }
    editor_.MarkMaybeDead(inst->result_id());
    return merged_indices;
  }

  void FeedIndices(const PointerMerge& merge, const Use& input,
                   const std::vector<Id>& merged_indices) {
    const AccessPath path =
        TracePointer(module_, In(input.user, input.operand));
    const Op opcode = input.user->opcode();
    for (size_t i = 0; i < merged_indices.size(); ++i) {
      if (merged_indices[i] == 0) continue;
      assert(path.indices.size() == merged_indices.size() &&
             "inputs have one shape");
      Instruction* merged = module_.Def(merged_indices[i]);
      Builder builder(
          editor_, opcode == Op::OpPhi
                       ? blocks_.at(In(merged, input.operand + 1))->terminator()
                   : opcode == Op::OpSelect ? merged
                                            : input.user);
      const Id index = builder.Convert(path.indices[i], IndexType(merge));
      if (opcode == Op::OpStore) {
        builder.Store(merged_indices[i], index);
      } else {
        editor_.SetOperand(merged, input.operand, index);
      }
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Function& function_;
  std::unordered_map<Id, BasicBlock*> blocks_;
};

}  // namespace

bool MergePointerIndices(Workspace& workspace, Function& function) {
  // Merging a select may enable merging the variable that it is stored to.
  bool changed = false;
  SafetyLimit limit(*workspace.editor.context(), "rounds of merging pointers",
                    kMergeRoundLimit);
  while (limit.Allows()) {
    const std::vector<PointerMerge> merges =
        PlanPointerMerges(workspace.facts, function);
    if (merges.empty()) break;
    IndexMerger(workspace.editor, function).Run(merges);
    workspace.Flatten(function);
    workspace.RemoveDeadCode();
    VerifyIfDebugging(workspace.module(), function, "merge-pointer-indices");
    changed = true;
  }
  return changed;
}

}  // namespace spvdirect
