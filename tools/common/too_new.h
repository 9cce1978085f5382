// Recognizes modules and stock flags that are newer than the SPIRV-Tools of
// this build, which would call them invalid. Each message has the remedy.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_TOO_NEW_H_
#define SPIRV_DIRECT_TOOLS_COMMON_TOO_NEW_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Fails if `module`, made of whole instructions, has a later version of SPIR-V,
// or cannot be parsed because of an extension that this build does not know.
MaybeError CheckModuleIsNotTooNew(const std::vector<uint32_t>& module);

// For a module that passed that check and is not valid: a note, if a newer
// SPIRV-Tools might accept it all the same.
std::optional<std::string> WhyItMayBeTooNew(
    const std::vector<uint32_t>& module);

// Fails if `flag` names a stock pass that only a newer SPIRV-Tools has.
MaybeError CheckFlagIsNotTooNew(const std::string& flag);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_TOO_NEW_H_
