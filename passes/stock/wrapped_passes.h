// Stock passes, each wrapped in what keeps it from its own known faults.

#ifndef SPIRV_DIRECT_PASSES_STOCK_WRAPPED_PASSES_H_
#define SPIRV_DIRECT_PASSES_STOCK_WRAPPED_PASSES_H_

#include <functional>
#include <memory>

#include "source/opt/pass.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

using PassToken = spvtools::Optimizer::PassToken;

PassToken CreateGuardedInlinePass();
PassToken CreateGuardedCcpPass();
PassToken CreateGuardedSimplificationPass();
PassToken CreateGuardedChainConvertPass();
PassToken CreateGuardedUnrollPass();
PassToken CreateFlattenGroupsPass();

// Runs `pass`, unless `skips` holds for the module as it is by then.
PassToken CreateUnless(std::function<bool(spvtools::opt::IRContext&)> skips,
                       std::unique_ptr<spvtools::opt::Pass> pass);

// Runs `pass`, and folds what that changed.
PassToken CreateWithFolding(std::shared_ptr<spvtools::opt::Pass> pass);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_WRAPPED_PASSES_H_
