// The passes and pipelines of spirv-direct, for a spvtools::Optimizer.

#ifndef SPIRV_DIRECT_PASSES_H_
#define SPIRV_DIRECT_PASSES_H_

#include "spirv-direct/remark.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

struct Options {
  // Promises that different bindings never overlap in memory.
  bool assume_no_alias = false;
  // Keeps unused interface variables in --direct-O, --direct-Os and
  // --direct-dead-code.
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

// --direct-dead-code: deletes the instructions, components, branches, loops,
// functions and globals that contribute to no effect.
spvtools::Optimizer::PassToken CreateDeadCodePass(const Options& options = {});

// --direct-simplify: folds constants and exact identities, and reuses equal
// values and loads.
spvtools::Optimizer::PassToken CreateSimplifyPass(const Options& options = {});

// --direct-promote: splits locals and Private variables, and puts them in SSA
// form.
spvtools::Optimizer::PassToken CreatePromotePass(const Options& options = {});

// --direct-control-flow: folds constant branches, merges blocks, and replaces
// small ifs with selects.
spvtools::Optimizer::PassToken CreateControlFlowPass(
    const Options& options = {});

// --direct-inline: inlines every call that it can.
spvtools::Optimizer::PassToken CreateInlinePass(const Options& options = {});

// --direct-unroll: unrolls the loops that ask for it.
spvtools::Optimizer::PassToken CreateUnrollPass(const Options& options = {});

// --direct: the first three passes above. Inlines nothing.
void RegisterDirectPasses(spvtools::Optimizer& optimizer,
                          const Options& options = {});

// --direct-O: all of the passes above, in place of -O.
void RegisterDirectPerformancePasses(spvtools::Optimizer& optimizer,
                                     const Options& options = {});

// --direct-Os: in place of -Os. Inlines only where the module shrinks, unrolls
// nothing, trims signatures and merges duplicates.
void RegisterDirectSizePasses(spvtools::Optimizer& optimizer,
                              const Options& options = {});

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_H_
