// What the validator accepts, though no pass could make sense of it.

#ifndef SPIRV_DIRECT_PASSES_IR_MALFORMED_INPUT_H_
#define SPIRV_DIRECT_PASSES_IR_MALFORMED_INPUT_H_

#include <optional>
#include <string>

#include "passes/ir/module_index.h"

namespace spvdirect {

// Describes the first such fault, if there is one.
std::optional<std::string> FindMalformation(IRContext& context);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_MALFORMED_INPUT_H_
