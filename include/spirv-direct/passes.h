// The passes and pipelines of spirv-direct, for a spvtools::Optimizer.

#ifndef SPIRV_DIRECT_PASSES_H_
#define SPIRV_DIRECT_PASSES_H_

#include "spirv-direct/remark.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

struct Options {
  // Promises that different bindings never overlap in memory.
  bool assume_no_alias = false;
  // Keeps unused interface variables in the stock passes of --direct-O.
  bool preserve_interface = false;
  // Hears of every copy that was removed or kept. May be empty.
  RemarkConsumer remarks;
};

// --inline-pointer-lets: a pointer that is kept in a value becomes one access
// chain from its root at each use.
spvtools::Optimizer::PassToken CreateInlinePointerLetsPass();

// --direct-variable-access: a pointer argument that Vulkan forbids becomes its
// run-time indices, and a clone of the callee accesses the variable itself.
spvtools::Optimizer::PassToken CreateDirectVariableAccessPass();

// --propagate-array-copies: a read of a copied array reads its source instead,
// across functions, and the copy goes.
spvtools::Optimizer::PassToken CreatePropagateArrayCopiesPass(
    const Options& options = {});

// --direct: the three passes above. Inlines nothing.
void RegisterDirectPasses(spvtools::Optimizer& optimizer,
                          const Options& options = {});

// --direct-O: the same, with the stock performance recipe.
void RegisterDirectPerformancePasses(spvtools::Optimizer& optimizer,
                                     const Options& options = {});

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_H_
