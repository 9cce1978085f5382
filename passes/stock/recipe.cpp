// -O without --copy-propagate-arrays, which makes wrong shaders, and without
// --combine-access-chains, whose work is done and which adds indices of
// different widths.

#include "passes/stock/recipe.h"

#include "passes/ir/debug_info.h"
#include "passes/stock/debug_version.h"
#include "passes/stock/guards.h"
#include "passes/stock/hazards.h"
#include "passes/stock/wrapped_passes.h"
#include "passes/utils/callback_pass.h"
#include "passes/utils/editing_pass.h"
#include "source/opt/dead_insert_elim_pass.h"
#include "source/opt/if_conversion.h"
#include "source/opt/local_single_store_elim_pass.h"
#include "source/opt/merge_return_pass.h"
#include "source/opt/private_to_local_pass.h"
#include "source/opt/reduce_load_size.h"
#include "source/opt/redundancy_elimination.h"
#include "source/opt/ssa_rewrite_pass.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;

// Larger arrays would become as many variables.
constexpr uint32_t kMaxReplacedElements = 1024;
// As in -O.
constexpr double kReducedLoadThreshold = 0.9;

template <typename StockPass, typename... Arguments>
PassToken CreateStockUnless(std::function<bool(IRContext&)> is_unsafe,
                            Arguments... arguments) {
  return CreateUnless(std::move(is_unsafe),
                      std::make_unique<StockPass>(arguments...));
}

bool LacksDebugInfo(IRContext& context) {
  return context.module()->ext_inst_debuginfo().empty();
}

bool NeedsNoShields(IRContext& context) {
  return !context.get_feature_mgr()->HasCapability(
             spv::Capability::PhysicalStorageBufferAddresses) &&
         !HasUndefinedPointer(context);
}

bool LacksNonUniform(IRContext& context) {
  return !context.get_feature_mgr()->HasCapability(
      spv::Capability::ShaderNonUniform);
}

}  // namespace

void RegisterStockRecipe(
    spvtools::Optimizer& optimizer, const Options& options,
    const std::function<std::unique_ptr<Pass>(Turn)>& direct) {
  const auto add = [&](auto... passes) {
    (optimizer.RegisterPass(PassToken(std::move(passes))), ...);
  };
  const auto dead_code = [&] {
    return spvtools::CreateAggressiveDCEPass(options.preserve_interface);
  };
  const auto locals_to_values = [&] {
    add(spvtools::CreateScalarReplacementPass(kMaxReplacedElements),
        CreateGuardedChainConvertPass(),
        spvtools::CreateLocalSingleBlockLoadStoreElimPass(),
        CreateStockUnless<spvtools::opt::LocalSingleStoreElimPass>(IsLinked),
        dead_code(),
        CreateStockUnless<spvtools::opt::SSARewritePass>(
            KeepsPointersInVariables),
        dead_code());
  };
  const auto guard = [](CallbackShaderPass::Body body) {
    return std::make_unique<CallbackShaderPass>("guard-stock-passes",
                                                std::move(body));
  };
  const auto debug = std::make_shared<DebugVersion>();
  const auto guards = std::make_shared<StockGuards>();
  // Needed again after each turn of ours, which makes new accesses.
  const auto shield = [&] {
    return CreateUnless(NeedsNoShields, guard([guards](Workspace& it) {
                          return guards->Shield(it);
                        }));
  };
  const auto has_volatile_input = [guards](IRContext&) {
    return guards->volatile_loads().of_input;
  };
  const auto needs_whole_loads = [guards](IRContext& context) {
    return guards->volatile_loads().of_composite ||
           ExtractsPastEndOfLoad(context);
  };

  add(CallbackPass::Create(
          "hide-debug-version",
          [debug](IRContext& context) { return debug->Hide(context); }),
      CreateUnless(LacksDebugInfo, guard([](Workspace& it) {
                     const bool changed = MakeDebugValuesInlinable(it.editor);
                     return DropRepeatedDebugDefinitions(it.editor) || changed;
                   })),
      // Several passes, and the guards, do not look into groups.
      CreateFlattenGroupsPass(),
      CreateUnless(LacksNonUniform, guard([](Workspace& it) {
                     return ShieldNonUniformResources(it.editor);
                   })),
      spvtools::CreateWrapOpKillPass(), spvtools::CreateDeadBranchElimPass(),
      CreateStockUnless<spvtools::opt::MergeReturnPass>(
          MergingReturnsMergesHandles),
      CreateGuardedInlinePass(), spvtools::CreateEliminateDeadFunctionsPass(),
      shield(), dead_code(),
      CreateStockUnless<spvtools::opt::PrivateToLocalPass>(
          PrivateOutlivesFunction),
      direct(Turn::kEarly), shield(),
      guard([guards](Workspace& it) { return guards->Raise(it); }),
      spvtools::CreateLocalSingleBlockLoadStoreElimPass(),
      CreateStockUnless<spvtools::opt::LocalSingleStoreElimPass>(IsLinked),
      dead_code());
  locals_to_values();
  // Scalar replacement leaves whole loads that are only taken apart, which
  // current releases narrow here too.
  add(direct(Turn::kEarly), shield(), CreateGuardedCcpPass(), dead_code(),
      CreateGuardedUnrollPass(), spvtools::CreateDeadBranchElimPass(),
      CreateStockUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      CreateGuardedSimplificationPass());
  locals_to_values();
  add(spvtools::CreateVectorDCEPass(),
      CreateStockUnless<spvtools::opt::DeadInsertElimPass>(
          InsertsBuiltValueIntoArray),
      spvtools::CreateDeadBranchElimPass(), CreateGuardedSimplificationPass(),
      CreateStockUnless<spvtools::opt::IfConversion>([=](IRContext& context) {
        return has_volatile_input(context) || HasArmsThatMeetEarly(context);
      }),
      CreateWithFolding(direct(Turn::kLast)), shield(),
      CreateStockUnless<spvtools::opt::ReduceLoadSize>(needs_whole_loads,
                                                       kReducedLoadThreshold),
      dead_code(), spvtools::CreateBlockMergePass(),
      CreateStockUnless<spvtools::opt::RedundancyEliminationPass>(
          has_volatile_input),
      spvtools::CreateDeadBranchElimPass(), spvtools::CreateBlockMergePass(),
      CreateGuardedSimplificationPass(),
      guard([guards](Workspace& it) { return guards->Lower(it); }),
      CallbackPass::Create(
          "restore-debug-version",
          [debug](IRContext& context) { return debug->Restore(context); }));
}

}  // namespace spvdirect
