// Rules that look at one instruction and the definitions of its operands. None
// changes how a run-time float is computed.
//
// Each returns the value that can replace `inst`, which has its type; or the id
// of `inst`, if it has rewritten that in place; or else 0.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_FOLDING_H_
#define SPIRV_DIRECT_PASSES_SCALAR_FOLDING_H_

#include <vector>

#include "passes/ir/editor.h"
#include "passes/scalar/constant_arithmetic.h"

namespace spvdirect {

Id FoldConstants(Editor& editor, const ConstantArithmetic& arithmetic,
                 Instruction* inst);

// x + 0, x * 1, c ? x : x, a bitcast of a bitcast, and the like.
Id FoldIdentities(Editor& editor, const ConstantArithmetic& arithmetic,
                  Instruction* inst);

// Extracts, inserts, constructs and shuffles of one another.
Id FoldComposites(Editor& editor, Instruction* inst);

// A part of a value.
struct ValuePart {
  Id whole;
  std::vector<uint32_t> path;
};

// Looks through the instructions that only move parts, to where `part` was
// made.
ValuePart FindPart(Editor& editor, ValuePart part);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_FOLDING_H_
