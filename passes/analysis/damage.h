// What the validator accepts, though no pass could make sense of it.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_DAMAGE_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_DAMAGE_H_

#include <optional>
#include <string>

#include "passes/analysis/module_index.h"

namespace spvdirect {

// Describes the first such fault, if there is one.
std::optional<std::string> FindDamage(IRContext& context);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_DAMAGE_H_
