// -O without --copy-propagate-arrays, which makes wrong shaders, and without
// --combine-access-chains, whose work is done and which adds indices of
// different widths.

#include "passes/stock/recipe.h"

#include <set>

#include "passes/base/callback_pass.h"
#include "passes/base/editing_pass.h"
#include "passes/rewrite/debug_info.h"
#include "passes/stock/debug_version.h"
#include "passes/stock/folding_pass.h"
#include "passes/stock/guards.h"
#include "passes/stock/hazards.h"
#include "source/opt/ccp_pass.h"
#include "source/opt/dead_branch_elim_pass.h"
#include "source/opt/flatten_decoration_pass.h"
#include "source/opt/if_conversion.h"
#include "source/opt/inline_exhaustive_pass.h"
#include "source/opt/local_single_store_elim_pass.h"
#include "source/opt/loop_unroller.h"
#include "source/opt/private_to_local_pass.h"
#include "source/opt/reduce_load_size.h"
#include "source/opt/redundancy_elimination.h"
#include "source/opt/ssa_rewrite_pass.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;
using Token = spvtools::Optimizer::PassToken;

// Larger arrays would become as many variables.
constexpr uint32_t kMaxReplacedElements = 1024;
// As in -O.
constexpr double kReducedLoadThreshold = 0.9;

Pass::Status Run(Pass&& pass, IRContext& context) {
  pass.SetMessageConsumer(context.consumer());
  return pass.Run(&context);
}

// Runs `first`, and the others only if that changed something.
template <typename... Followers>
Pass::Status RunAndFollow(Pass&& first, IRContext& context) {
  const Pass::Status status = Run(std::move(first), context);
  if (status != Pass::Status::SuccessWithChange) return status;
  const bool failed =
      (... || (Run(Followers(), context) == Pass::Status::Failure));
  return failed ? Pass::Status::Failure : status;
}

class MendInliningPass : public EditingPass {
 public:
  const char* name() const override { return "mend-inlining"; }
  bool Edit(Workspace& workspace) override {
    return MendInlinedDeclares(workspace.editor);
  }
};

Token CreateBoundedInlinePass() {
  return CallbackPass::Create(
      "inline-entry-points-exhaustive", [](IRContext& context) {
        // Built half way through inlining, it would meet ids with no
        // definition.
        context.get_debug_info_mgr();
        if (!InliningExplodes(context)) {
          return RunAndFollow<MendInliningPass>(
              spvtools::opt::InlineExhaustivePass(), context);
        }
        Say(context, SPV_MSG_WARNING,
            "--direct-O: the functions stay, since inlining would make more "
            "than " +
                std::to_string(kMaxInlinedInstructions) + " instructions");
        return CallbackPass::Changed(false);
      });
}

// A table that `pass` reads at a constant index may decide a branch.
Token CreateWithFolding(const std::shared_ptr<Pass>& pass) {
  return CallbackPass::Create(pass->name(), [pass](IRContext& context) {
    return RunAndFollow<FoldingPass, spvtools::opt::DeadBranchElimPass>(
        std::move(*pass), context);
  });
}

// It waits for the value of an extended instruction's set, and meanwhile takes
// the instruction for unreachable. Among the globals, a set has a value.
Token CreateGuardedCcpPass() {
  return CallbackPass::Create("ccp", [](IRContext& context) {
    context.get_def_use_mgr();  // It must not see an id twice.
    std::vector<Instruction*> stand_ins;
    for (const Instruction& set : context.ext_inst_imports()) {
      stand_ins.push_back(set.Clone(&context));
      context.module()->AddGlobalValue(
          std::unique_ptr<Instruction>(stand_ins.back()));
    }
    const Pass::Status status = Run(spvtools::opt::CCPPass(), context);
    for (Instruction* stand_in : stand_ins) {
      stand_in->RemoveFromList();
      delete stand_in;
    }
    return status;
  });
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

// The loops that it must leave keep their hint, for the driver.
Token CreateGuardedUnrollPass() {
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

template <typename StockPass, typename... Arguments>
Token CreateUnless(const std::function<bool(IRContext&)>& is_unsafe,
                   Arguments... arguments) {
  return CallbackPass::Create(
      StockPass(arguments...).name(),
      [is_unsafe, arguments...](IRContext& context) {
        return is_unsafe(context) ? CallbackPass::Changed(false)
                                  : Run(StockPass(arguments...), context);
      });
}

// Groups may repeat a decoration, which plain decorations may not.
Token CreateFlattenGroupsPass() {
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

class GuardPass : public EditingPass {
 public:
  using Step = bool (StockGuards::*)(Workspace&);

  GuardPass(std::shared_ptr<StockGuards> guards, Step step)
      : guards_(std::move(guards)), step_(step) {}
  const char* name() const override { return "guard-stock-passes"; }
  bool Edit(Workspace& workspace) override {
    return std::invoke(step_, *guards_, workspace);
  }

 private:
  std::shared_ptr<StockGuards> guards_;
  Step step_;
};

class SingleDebugDefinitionPass : public EditingPass {
 public:
  const char* name() const override { return "single-debug-definition"; }
  bool Edit(Workspace& workspace) override {
    return DropRepeatedDebugDefinitions(workspace.editor);
  }
};

bool LacksDebugInfo(IRContext& context) {
  return context.module()->ext_inst_debuginfo().empty();
}

bool LacksAddresses(IRContext& context) {
  return !context.get_feature_mgr()->HasCapability(
      spv::Capability::PhysicalStorageBufferAddresses);
}

}  // namespace

void RegisterStockRecipe(
    spvtools::Optimizer& optimizer, const Options& options,
    const std::function<std::unique_ptr<Pass>(Turn)>& direct) {
  const auto add = [&](auto... passes) {
    (optimizer.RegisterPass(Token(std::move(passes))), ...);
  };
  const auto dead_code = [&] {
    return spvtools::CreateAggressiveDCEPass(options.preserve_interface);
  };
  const auto locals_to_values = [&] {
    add(spvtools::CreateScalarReplacementPass(kMaxReplacedElements),
        spvtools::CreateLocalAccessChainConvertPass(),
        spvtools::CreateLocalSingleBlockLoadStoreElimPass(),
        CreateUnless<spvtools::opt::LocalSingleStoreElimPass>(IsLinked),
        dead_code(),
        CreateUnless<spvtools::opt::SSARewritePass>(KeepsPointersInVariables),
        dead_code());
  };
  const auto debug = std::make_shared<DebugVersion>();
  const auto guards = std::make_shared<StockGuards>();
  const auto has_volatile_input = [guards](IRContext&) {
    return guards->pinned_loads().of_input;
  };
  const auto has_pinned_composite = [guards](IRContext&) {
    return guards->pinned_loads().of_composite;
  };

  add(CallbackPass::Create(
          "hide-debug-version",
          [debug](IRContext& context) { return debug->Hide(context); }),
      CreateUnless<SingleDebugDefinitionPass>(LacksDebugInfo),
      // Several passes, and the guards, do not look into groups.
      CreateFlattenGroupsPass(), spvtools::CreateWrapOpKillPass(),
      spvtools::CreateDeadBranchElimPass(), spvtools::CreateMergeReturnPass(),
      CreateBoundedInlinePass(), spvtools::CreateEliminateDeadFunctionsPass(),
      CreateUnless<GuardPass>(LacksAddresses, guards,
                              &StockGuards::ShieldAddresses),
      dead_code(),
      CreateUnless<spvtools::opt::PrivateToLocalPass>(PrivateOutlivesFunction),
      direct(Turn::kEarly),
      std::make_unique<GuardPass>(guards, &StockGuards::Raise),
      spvtools::CreateLocalSingleBlockLoadStoreElimPass(),
      CreateUnless<spvtools::opt::LocalSingleStoreElimPass>(IsLinked),
      dead_code());
  locals_to_values();
  // Scalar replacement leaves whole loads that are only taken apart, which
  // current releases narrow here too.
  add(direct(Turn::kEarly), CreateGuardedCcpPass(), dead_code(),
      CreateGuardedUnrollPass(), spvtools::CreateDeadBranchElimPass(),
      CreateUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      std::make_unique<FoldingPass>());
  locals_to_values();
  add(spvtools::CreateVectorDCEPass(), spvtools::CreateDeadInsertElimPass(),
      spvtools::CreateDeadBranchElimPass(), std::make_unique<FoldingPass>(),
      CreateUnless<spvtools::opt::IfConversion>(has_volatile_input),
      CreateWithFolding(direct(Turn::kLast)),
      CreateUnless<spvtools::opt::ReduceLoadSize>(has_pinned_composite,
                                                  kReducedLoadThreshold),
      dead_code(), spvtools::CreateBlockMergePass(),
      CreateUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      spvtools::CreateDeadBranchElimPass(), spvtools::CreateBlockMergePass(),
      std::make_unique<FoldingPass>(),
      std::make_unique<GuardPass>(guards, &StockGuards::Lower),
      CallbackPass::Create(
          "restore-debug-version",
          [debug](IRContext& context) { return debug->Restore(context); }));
}

}  // namespace spvdirect
