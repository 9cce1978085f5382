// --direct and --direct-O.

#include "passes/pass_bodies.h"
#include "passes/remarks/remark_passes.h"
#include "passes/stock/recipe.h"
#include "passes/utils/editing_pass.h"
#include "passes/utils/safety_limit.h"
#include "spirv-direct/passes.h"

namespace spvdirect {
namespace {

// A further round needs an array of pointers to have gone, and none is ever
// added.
constexpr int kDirectRoundLimit = 64;

bool MakePointersDirect(Workspace& workspace) {
  const bool changed = InlinePointerLets(workspace);
  return MakeVariableAccessDirect(workspace) || changed;
}

// One pass, so that the three share one index of the module.
class DirectPass : public ShaderPass {
 public:
  DirectPass(const Options& options, Turn turn)
      : ShaderPass(options.assume_no_alias), turn_(turn) {}
  const char* name() const override { return "direct"; }

  bool Transform(Workspace& workspace) override {
    bool changed = MakePointersDirect(workspace);
    SafetyLimit limit(*context(), "rounds of --direct", kDirectRoundLimit);
    while (
        !workspace.failed() && limit.Allows() &&
        PropagateArrayCopies(
            workspace, /*scalar_replacement_follows=*/turn_ == Turn::kEarly)) {
      changed = true;
      // An array that is gone may have held pointers.
      if (!HasVariablePointers(*context()) || !MakePointersDirect(workspace))
        break;
    }
    return changed;
  }

 private:
  Turn turn_;
};

}  // namespace

void RegisterDirectPasses(spvtools::Optimizer& optimizer,
                          const Options& options) {
  optimizer.RegisterPass(
      WithRemarks(std::make_unique<DirectPass>(options, Turn::kLast), options));
}

void RegisterDirectPerformancePasses(spvtools::Optimizer& optimizer,
                                     const Options& options) {
  const auto direct = [&](Turn turn) {
    return std::make_unique<DirectPass>(options, turn);
  };
  RegisterWithRemarks(optimizer, options, [&] {
    // Before inlining, each call still has variables of its own, and what goes
    // here the stock passes need not work through.
    optimizer.RegisterPass({direct(Turn::kEarly)});
    RegisterStockRecipe(optimizer, options, direct);
  });
}

}  // namespace spvdirect
