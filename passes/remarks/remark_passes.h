// Remarks come from comparing the copies that a module has before and after,
// so the rewrites only say where a new variable comes from (ir/lineage.h).

#ifndef SPIRV_DIRECT_PASSES_REMARKS_REMARK_PASSES_H_
#define SPIRV_DIRECT_PASSES_REMARKS_REMARK_PASSES_H_

#include <memory>

#include "source/opt/pass.h"
#include "spirv-direct/passes.h"

namespace spvdirect {

// A pass that reports what `pass` did, if `options` asks for remarks.
spvtools::Optimizer::PassToken WithRemarks(
    std::unique_ptr<spvtools::opt::Pass> pass, const Options& options);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_REMARK_PASSES_H_
