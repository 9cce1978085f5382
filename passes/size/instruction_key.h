// Spells instructions as words, so that equal ones can be found in a map.

#ifndef SPIRV_DIRECT_PASSES_SIZE_INSTRUCTION_KEY_H_
#define SPIRV_DIRECT_PASSES_SIZE_INSTRUCTION_KEY_H_

#include <vector>

#include "passes/ir/id_map.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

using Key = std::vector<uint32_t>;

// Appends the words of `inst` from the in-operand `first` on, without its
// result id. Each other id becomes what `renamed` has for it.
void AppendWords(const Instruction& inst, const IdMap<Id>& renamed, Key& key,
                 uint32_t first = 0);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_INSTRUCTION_KEY_H_
