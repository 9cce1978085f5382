// The stock rules that compute constants, with their wrong results put right.

#ifndef SPIRV_DIRECT_PASSES_STOCK_CONSTANT_FOLDS_H_
#define SPIRV_DIRECT_PASSES_STOCK_CONSTANT_FOLDS_H_

#include <memory>

#include "source/opt/const_folding_rules.h"

namespace spvdirect {

std::unique_ptr<spvtools::opt::ConstantFoldingRules> CreateRightConstantFolds(
    spvtools::opt::IRContext& context);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_CONSTANT_FOLDS_H_
