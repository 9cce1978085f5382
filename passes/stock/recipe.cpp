// -O without --copy-propagate-arrays, which makes wrong shaders, and without
// --combine-access-chains, whose work is done and which adds indices of
// different widths.

#include "passes/stock/recipe.h"

#include "passes/callback_pass.h"
#include "passes/editing_pass.h"
#include "passes/rewrite/debug_info.h"
#include "passes/stock/debug_version.h"
#include "passes/stock/guards.h"
#include "source/opt/dead_branch_elim_pass.h"
#include "source/opt/if_conversion.h"
#include "source/opt/inline_exhaustive_pass.h"
#include "source/opt/local_single_store_elim_pass.h"
#include "source/opt/private_to_local_pass.h"
#include "source/opt/redundancy_elimination.h"
#include "source/opt/simplification_pass.h"
#include "source/opt/ssa_rewrite_pass.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;
using Token = spvtools::Optimizer::PassToken;

// A tree of calls can grow without bound when it is inlined.
constexpr uint64_t kMaxInlinedInstructions = 200000;
constexpr uint64_t kMaxInlinedGrowth = 4;
// Larger arrays would become as many variables.
constexpr uint32_t kMaxReplacedElements = 1024;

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

class MendDeclaresPass : public EditingPass {
 public:
  const char* name() const override { return "mend-debug-declares"; }
  bool Edit(Workspace& workspace) override {
    return MendInlinedDeclares(workspace.editor);
  }
};

bool InliningExplodes(IRContext& context) {
  const ModuleIndex module(&context);
  const CallGraph graph(module);
  std::unordered_map<Id, uint64_t> inlined;
  uint64_t before = 0;
  uint64_t after = 0;
  for (const Function* function : graph.bottom_up()) {
    const Id id = function->result_id();
    uint64_t size = InstructionCount(module, *function);
    before += size;
    for (Id callee : graph.Callees(id)) size += inlined[callee];
    inlined[id] = std::min<uint64_t>(size, UINT32_MAX);
    if (IsExternal(module, id)) after += inlined[id];
  }
  return after > std::max(kMaxInlinedInstructions, kMaxInlinedGrowth * before);
}

Token CreateBoundedInlinePass() {
  return CallbackPass::Create(
      "inline-entry-points-exhaustive", [](IRContext& context) {
        // Built half way through inlining, it would meet ids with no
        // definition.
        context.get_debug_info_mgr();
        if (!InliningExplodes(context)) {
          return RunAndFollow<MendDeclaresPass>(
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
    return RunAndFollow<spvtools::opt::SimplificationPass,
                        spvtools::opt::DeadBranchElimPass>(std::move(*pass),
                                                           context);
  });
}

// Single-store elimination crashes on an imported function, and
// private-to-local takes an exported variable for its own.
bool IsLinked(IRContext& context) {
  return context.get_feature_mgr()->HasCapability(spv::Capability::Linkage);
}

// The SSA rewrite mistakes a load through a loaded pointer for that pointer.
bool KeepsPointersInVariables(IRContext& context) {
  if (!context.get_feature_mgr()->HasCapability(
          spv::Capability::VariablePointersStorageBuffer)) {
    return false;
  }
  const ModuleIndex module(&context);
  for (Function* function : module.Functions()) {
    if (!function->WhileEachInst([&](const Instruction* inst) {
          return inst->opcode() != spv::Op::OpLoad ||
                 !module.IsLogicalPointer(inst->result_id());
        })) {
      return true;
    }
  }
  return false;
}

template <typename StockPass>
Token CreateUnless(const std::function<bool(IRContext&)>& is_unsafe) {
  return CallbackPass::Create(
      StockPass().name(), [is_unsafe](IRContext& context) {
        return is_unsafe(context) ? CallbackPass::Changed(false)
                                  : Run(StockPass(), context);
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
    return guards->has_volatile_input();
  };

  add(CallbackPass::Create(
          "hide-debug-version",
          [debug](IRContext& context) { return debug->Hide(context); }),
      spvtools::CreateWrapOpKillPass(), spvtools::CreateDeadBranchElimPass(),
      spvtools::CreateMergeReturnPass(), CreateBoundedInlinePass(),
      spvtools::CreateEliminateDeadFunctionsPass(), dead_code(),
      CreateUnless<spvtools::opt::PrivateToLocalPass>(IsLinked),
      direct(Turn::kEarly),
      std::make_unique<GuardPass>(guards, &StockGuards::Raise),
      spvtools::CreateLocalSingleBlockLoadStoreElimPass(),
      CreateUnless<spvtools::opt::LocalSingleStoreElimPass>(IsLinked),
      dead_code());
  locals_to_values();
  // Scalar replacement leaves whole loads that are only taken apart, which
  // current releases narrow here too.
  add(direct(Turn::kEarly), spvtools::CreateCCPPass(), dead_code(),
      spvtools::CreateLoopUnrollPass(true),
      spvtools::CreateDeadBranchElimPass(),
      CreateUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      spvtools::CreateSimplificationPass());
  locals_to_values();
  add(spvtools::CreateVectorDCEPass(), spvtools::CreateDeadInsertElimPass(),
      spvtools::CreateDeadBranchElimPass(),
      spvtools::CreateSimplificationPass(),
      CreateUnless<spvtools::opt::IfConversion>(has_volatile_input),
      CreateWithFolding(direct(Turn::kLast)),
      spvtools::CreateReduceLoadSizePass(), dead_code(),
      spvtools::CreateBlockMergePass(),
      CreateUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      spvtools::CreateDeadBranchElimPass(), spvtools::CreateBlockMergePass(),
      spvtools::CreateSimplificationPass(),
      std::make_unique<GuardPass>(guards, &StockGuards::Lower),
      CallbackPass::Create(
          "restore-debug-version",
          [debug](IRContext& context) { return debug->Restore(context); }));
}

}  // namespace spvdirect
