#include "passes/stock/wrapped_passes.h"

#include <set>

#include "passes/ir/debug_info.h"
#include "passes/stock/folder.h"
#include "passes/stock/hazards.h"
#include "passes/stock/unroll_hazards.h"
#include "passes/utils/callback_pass.h"
#include "passes/utils/editing_pass.h"
#include "source/opt/ccp_pass.h"
#include "source/opt/dead_branch_elim_pass.h"
#include "source/opt/flatten_decoration_pass.h"
#include "source/opt/inline_exhaustive_pass.h"
#include "source/opt/ir_builder.h"
#include "source/opt/local_access_chain_convert_pass.h"
#include "source/opt/loop_unroller.h"
#include "source/opt/simplification_pass.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;

Pass::Status Run(Pass&& pass, IRContext& context) {
  pass.SetMessageConsumer(context.consumer());
  return pass.Run(&context);
}

// Runs `followers` if `status` says that the pass before changed something.
template <typename... Followers>
Pass::Status Follow(Pass::Status status, IRContext& context,
                    Followers... followers) {
  if (status != Pass::Status::SuccessWithChange) return status;
  const bool failed =
      (... || (Run(std::move(followers), context) == Pass::Status::Failure));
  return failed ? Pass::Status::Failure : status;
}

class ConditionalPass : public Pass {
 public:
  ConditionalPass(std::function<bool(IRContext&)> skips,
                  std::unique_ptr<Pass> pass)
      : skips_(std::move(skips)), pass_(std::move(pass)) {}
  const char* name() const override { return pass_->name(); }
  IRContext::Analysis GetPreservedAnalyses() override {
    return pass_->GetPreservedAnalyses();
  }
  Status Process() override {
    return skips_(*context()) ? Status::SuccessWithoutChange
                              : spvdirect::Run(std::move(*pass_), *context());
  }

 private:
  std::function<bool(IRContext&)> skips_;
  std::unique_ptr<Pass> pass_;
};

class GuardedSimplificationPass : public spvtools::opt::SimplificationPass {
 public:
  Status Process() override {
    const ScopedRightFolder folder(*context());
    return SimplificationPass::Process();
  }
};

// It waits for the value of an extended instruction's set, and meanwhile takes
// the instruction for unreachable. Among the globals, a set has a value. The
// copies go before Pass::Run, in a debug build, checks the analyses.
class GuardedCcpPass : public spvtools::opt::CCPPass {
 public:
  Status Process() override {
    const ScopedRightFolder folder(*context());
    get_def_use_mgr();  // It must not see an id twice.
    std::vector<Instruction*> set_copys;
    for (const Instruction& set : context()->ext_inst_imports()) {
      set_copys.push_back(set.Clone(context()));
      get_module()->AddGlobalValue(
          std::unique_ptr<Instruction>(set_copys.back()));
    }
    const Status status = CCPPass::Process();
    for (Instruction* set_copy : set_copys) {
      set_copy->RemoveFromList();
      delete set_copy;
    }
    return status;
  }
};

Pass::Status InlineWhatIsSafe(IRContext& context) {
  const ModuleIndex module(&context);
  if (InliningExplodes(module)) {
    Say(context, SPV_MSG_WARNING,
        "--direct-O: the functions stay, since inlining would make more than " +
            std::to_string(kMaxInlinedInstructions) + " instructions");
    return CallbackPass::Changed(false);
  }
  // The hint is only for the stock pass: a driver may inline them.
  const auto toggle_hints = [functions = FunctionsNotToInline(module)] {
    for (Function* function : functions) {
      function->DefInst().SetInOperand(
          0, {function->control_mask() ^
              uint32_t(spv::FunctionControlMask::DontInline)});
    }
  };
  // Built half way through inlining, it would meet ids with no definition.
  context.get_debug_info_mgr();
  toggle_hints();
  const Pass::Status status =
      Run(spvtools::opt::InlineExhaustivePass(), context);
  toggle_hints();
  return Follow(status, context,
                CallbackShaderPass("mend-inlining", [](Workspace& workspace) {
                  return MendInlinedDeclares(workspace.editor);
                }));
}

// The unroller gives the decorations of a phi to its last value.
void StripPhisOfUnrolledLoops(IRContext& context) {
  for (Function& function : *context.module()) {
    for (BasicBlock& block : function) {
      if (!AsksForUnrolling(block)) continue;
      block.ForEachPhiInst([&](Instruction* phi) {
        context.get_decoration_mgr()->RemoveDecorationsFrom(phi->result_id());
      });
    }
  }
}

}  // namespace

PassToken CreateGuardedInlinePass() {
  return CallbackPass::Create("inline-entry-points-exhaustive",
                              InlineWhatIsSafe);
}

PassToken CreateGuardedSimplificationPass() {
  return {std::make_unique<GuardedSimplificationPass>()};
}

PassToken CreateGuardedCcpPass() {
  return CreateUnless(HasWideSwitch, std::make_unique<GuardedCcpPass>());
}

// It leaves a variable alone that has a use other than a load or a store.
PassToken CreateGuardedChainConvertPass() {
  return CallbackPass::Create(
      "convert-local-access-chains", [](IRContext& context) {
        std::vector<Instruction*> other_uses;
        for (Instruction* chain : LocalChainsPastEnd(context)) {
          spvtools::opt::InstructionBuilder builder(
              &context, chain,
              IRContext::kAnalysisDefUse |
                  IRContext::kAnalysisInstrToBlockMapping);
          other_uses.push_back(builder.AddNaryOp(0, spv::Op::OpCopyMemory,
                                                 {In(chain, 0), In(chain, 0)}));
        }
        const Pass::Status status =
            Run(spvtools::opt::LocalAccessChainConvertPass(), context);
        for (Instruction* use : other_uses) context.KillInst(use);
        return status;
      });
}

// The loops that it must leave keep their hint, for the driver.
PassToken CreateGuardedUnrollPass() {
  return CallbackPass::Create("loop-unroll", [](IRContext& context) {
    const std::vector<Instruction*> merges = LoopsNotToUnroll(context);
    const auto toggle_hints = [&] {
      for (Instruction* merge : merges) {
        merge->SetInOperand(
            2, {In(merge, 2) ^ uint32_t(spv::LoopControlMask::Unroll)});
      }
    };
    toggle_hints();
    StripPhisOfUnrolledLoops(context);
    const Pass::Status status = Run(spvtools::opt::LoopUnroller(), context);
    toggle_hints();
    return status;
  });
}

// Groups may repeat a decoration, which plain decorations may not.
PassToken CreateFlattenGroupsPass() {
  return CallbackPass::Create("flatten-groups", [](IRContext& context) {
    const auto status = Run(spvtools::opt::FlattenDecorationPass(), context);
    if (status != CallbackPass::Changed(true)) return status;
    std::set<std::vector<uint32_t>> seen;
    std::vector<Instruction*> repeated;
    for (Instruction& decoration : context.annotations()) {
      std::vector<uint32_t> words;
      decoration.ToBinaryWithoutAttachedDebugInsts(&words);
      if (!seen.insert(std::move(words)).second) {
        repeated.push_back(&decoration);
      }
    }
    for (Instruction* decoration : repeated) context.KillInst(decoration);
    return status;
  });
}

PassToken CreateUnless(std::function<bool(IRContext&)> skips,
                       std::unique_ptr<Pass> pass) {
  return {std::make_unique<ConditionalPass>(std::move(skips), std::move(pass))};
}

// A table that `pass` reads at a constant index may decide a branch.
PassToken CreateWithFolding(std::shared_ptr<Pass> pass) {
  const char* name = pass->name();
  return CallbackPass::Create(
      name, [pass = std::move(pass)](IRContext& context) {
        return Follow(Run(std::move(*pass), context), context,
                      GuardedSimplificationPass(),
                      spvtools::opt::DeadBranchElimPass());
      });
}

}  // namespace spvdirect
