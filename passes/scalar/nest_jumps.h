// Replaces each `continue`, and each `break` that stands deeper in a case, with
// nested ifs.
//
//   for (...) { if (c) continue; rest }   =>   for (...) { if (!c) rest }
//
// Drivers that keep control flow structured have no other form for these jumps
// than a further loop or a flag. Mesa, for one, carries the phis of a continue
// target around the loop beside those of its header, so that each variable
// takes two registers.
//
// It does best before promotion, while each variable is still one thing on the
// paths that jump and on those that do not.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_NEST_JUMPS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_NEST_JUMPS_H_

#include "passes/ir/editor.h"

namespace spvdirect {

// Whether a case of the switch in `header` runs on into another.
bool FallsThrough(const Block& header);

// The function has no unreachable code. Returns whether it changed anything.
bool NestJumps(Editor& editor, Function& function);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_NEST_JUMPS_H_
