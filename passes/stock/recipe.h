// The stock performance recipe, as --direct-O runs it.

#ifndef SPIRV_DIRECT_PASSES_STOCK_RECIPE_H_
#define SPIRV_DIRECT_PASSES_STOCK_RECIPE_H_

#include <functional>
#include <memory>

#include "source/opt/pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {

// Whether scalar replacement is still to come.
enum class Turn { kEarly, kLast };

// `direct` makes the pass that runs wherever the recipe has exposed more
// copies.
void RegisterStockRecipe(
    spvtools::Optimizer& optimizer, const Options& options,
    const std::function<std::unique_ptr<spvtools::opt::Pass>(Turn)>& direct);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_RECIPE_H_
