// SPIRV-Tools' writer puts a DebugNoLine before an instruction that lacks a
// line and follows one that has one. That is invalid outside a block, and
// before a variable or a phi.

#ifndef SPIRV_DIRECT_PASSES_IR_DEBUG_LINES_H_
#define SPIRV_DIRECT_PASSES_IR_DEBUG_LINES_H_

#include "passes/ir/module_index.h"
#include "source/opt/pass.h"

namespace spvdirect {

// Gives each such instruction an OpNoLine of its own, and returns the new
// status of the pass. Every pass ends with this, even one that changed nothing:
// the writer also moves the debug section behind the last global.
spvtools::opt::Pass::Status EndLinesLegally(IRContext& context,
                                            spvtools::opt::Pass::Status status);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_DEBUG_LINES_H_
