// Emits stores to the parts of what was stored whole.

#ifndef SPIRV_DIRECT_PASSES_COPIES_PART_STORES_H_
#define SPIRV_DIRECT_PASSES_COPIES_PART_STORES_H_

#include <vector>

#include "passes/copies/copy_analysis.h"
#include "passes/origins/materializer.h"

namespace spvdirect {

// Stores `value` to the kMemory `place`, with its memory operands.
void StoreTo(Editor& editor, Materializer& materializer, const Origin& place,
             Id value, Instruction* before);

// Repeats `store` for each of `parts`, with the alignment that the part has.
void StoreParts(Editor& editor, CopyAnalysis& analysis, const Access& store,
                const std::vector<Pattern>& parts);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_PART_STORES_H_
