#include "passes/scalar/lower_switches.h"

#include <algorithm>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/universal_limits.h"
#include "passes/scalar/constant_branches.h"
#include "passes/scalar/escaping_values.h"
#include "passes/scalar/nest_jumps.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rule: a longer switch may be worth a jump table.
constexpr uint32_t kMaxLabels = 16;

struct Case {
  const Block* target;
  std::vector<uint64_t> labels;
};

struct Chain {
  const Block* header;
  std::vector<Case> cases;  // Without the default.
};

std::vector<Case> CasesOf(const ControlFlow& flow, const Instruction* branch) {
  std::vector<Case> cases;
  for (uint32_t i = 2; i < branch->NumInOperands(); i += 2) {
    if (In(branch, i + 1) == In(branch, 1)) continue;
    const Block* target = flow.BlockOf(In(branch, i + 1));
    auto found = std::find_if(cases.begin(), cases.end(), [&](const Case& one) {
      return one.target == target;
    });
    if (found == cases.end()) found = cases.insert(found, {target, {}});
    found->labels.push_back(branch->GetInOperand(i).AsLiteralUint64());
  }
  return cases;
}

bool CanLower(const ModuleIndex& module, const Block& header) {
  const Block& merge = *header.merge;
  return header.successors.size() > 1 &&
         !module.IsConstant(In(header.terminator(), 0)) &&
         header.terminator()->NumInOperands() <= 2 + 2 * kMaxLabels &&
         !module.TypeOfValue(In(header.terminator(), 0)).holds_storage_only &&
         !merge.is_continue_target &&
         !Refuses(Check::kFallThrough, FallsThrough(header)) &&
         IsReachedPlainly(&merge, header) && CanDemotePhis(module, merge);
}

class ChainWriter {
 public:
  ChainWriter(Editor& editor, Function& function, const Chain& chain)
      : editor_(editor),
        function_(function),
        chain_(chain),
        header_(*chain.header),
        merge_(*header_.merge),
        selector_(In(header_.terminator(), 0)) {}

  void Run(const ControlFlow& flow, Temporaries& temporaries) {
    Fired(Rewrite::kLowerSwitch);
    const Block& otherwise = *flow.BlockOf(In(header_.terminator(), 1));
    const uint32_t control = In(header_.code->GetMergeInst(), 1);
    BasicBlock* join = &AddBranchTo(merge_.id());
    DemotePhis(editor_, temporaries, flow, merge_, *join);
    // All tests come first, where they have the line of the switch.
    std::vector<Id> conditions;
    conditions.reserve(chain_.cases.size());
    for (const Case& one : chain_.cases) conditions.push_back(Test(one));
    BasicBlock* test = header_.code;
    for (size_t i = 0;; ++i) {
      const bool is_last = i + 1 == conditions.size();
      const Id taken = Attach(*chain_.cases[i].target, *test, *join);
      BasicBlock* next = is_last ? nullptr : &AddBranchTo(join->id());
      SetIf(editor_, *test, conditions[i], taken,
            next ? next->id() : Attach(otherwise, *test, *join), join->id(),
            control);
      if (is_last) return;
      test = next;
      join = &AddBranchTo(join->id());
    }
  }

 private:
  BasicBlock& AddBranchTo(Id target) {
    BasicBlock& block = editor_.AddBlock(function_, editor_.NewId());
    SetBranch(editor_, block, target);
    return block;
  }

  Id Test(const Case& one) {
    Declarations& declarations = editor_.declarations();
    Builder builder(editor_, header_.terminator());
    Id any = 0;
    for (const uint64_t label : one.labels) {
      const Id value = declarations.Integer(editor_.module().TypeOf(selector_),
                                            static_cast<int64_t>(label));
      const Id equal = builder.Emit(Op::OpIEqual, declarations.Bool(),
                                    IdOperands({selector_, value}));
      any = any ? builder.Emit(Op::OpLogicalOr, declarations.Bool(),
                               IdOperands({any, equal}))
                : equal;
    }
    return any;
  }

  // Makes the case at `target` an arm of the if in `test`. Returns the label
  // that the arm starts with.
  Id Attach(const Block& target, const BasicBlock& test,
            const BasicBlock& join) {
    if (&target == &merge_) return join.id();
    for (Instruction* phi = &*target.code->begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      for (uint32_t i = 1; i < phi->NumInOperands(); i += 2) {
        if (In(phi, i) == header_.id()) editor_.SetOperand(phi, i, test.id());
      }
    }
    for (const Block* from : merge_.predecessors) {
      if (from < &merge_ && target.Dominates(from))
        Retarget(editor_, *from->code, merge_.id(), join.id());
    }
    return target.id();
  }

  Editor& editor_;
  Function& function_;
  const Chain& chain_;
  const Block& header_;
  const Block& merge_;
  Id selector_;
};

}  // namespace

bool LowerSwitches(Editor& editor, Function& function) {
  if (std::none_of(function.begin(), function.end(), [](BasicBlock& block) {
        return block.terminator()->opcode() == Op::OpSwitch;
      }))
    return false;
  const ControlFlow flow(function);
  uint32_t deepest = 0;
  for (const Block& block : flow.blocks())
    deepest = std::max(deepest, block.depth);
  std::vector<Chain> chains;
  // For each header, the levels that the chains add inside its construct.
  std::vector<size_t> added_depth(flow.blocks().size());
  for (const Block& block : flow.blocks()) {
    size_t& added = added_depth[flow.IndexOf(&block)];
    if (block.parent) added = added_depth[flow.IndexOf(block.parent)];
    if (!block.reachable || !block.is_switch() ||
        deepest + added + kMaxLabels >= kMaxConstructDepth ||
        !CanLower(editor.module(), block))
      continue;
    chains.push_back({&block, CasesOf(flow, block.terminator())});
    added += chains.back().cases.size();
  }
  if (chains.empty()) return false;
  Temporaries temporaries(editor, function);
  for (const Chain& chain : chains)
    ChainWriter(editor, function, chain).Run(flow, temporaries);
  temporaries.Promote();
  return true;
}

}  // namespace spvdirect
