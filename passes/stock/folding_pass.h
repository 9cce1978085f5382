// Stock's --simplify-instructions, without the folds that it gets wrong. That
// pass cannot be given other rules.

#ifndef SPIRV_DIRECT_PASSES_STOCK_FOLDING_PASS_H_
#define SPIRV_DIRECT_PASSES_STOCK_FOLDING_PASS_H_

#include "source/opt/simplification_pass.h"

namespace spvdirect {

class FoldingPass : public spvtools::opt::SimplificationPass {
 public:
  Status Process() override;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_FOLDING_PASS_H_
