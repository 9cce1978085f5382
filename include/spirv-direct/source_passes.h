// Passes for modules that go on to become GLSL, HLSL, Metal or WGSL source.
// Run them last, in this order: other passes undo their work.

#ifndef SPIRV_DIRECT_SOURCE_PASSES_H_
#define SPIRV_DIRECT_SOURCE_PASSES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "spirv-direct/remark.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

enum class SourceLanguage { kGlsl, kHlsl, kMsl, kWgsl };

std::vector<SourceLanguage> AllSourceLanguages();

// Reads a list such as "glsl,hlsl,msl,wgsl". Returns nothing if an item is
// empty or is none of those four.
std::optional<std::vector<SourceLanguage>> ParseSourceLanguages(
    std::string_view list);

// --value-to-let: a value that should be a variable in source is bound to a
// named OpCopyObject right after its definition.
spvtools::Optimizer::PassToken CreateValueToLetPass();

// --rename-conflicts: a declaration whose name would not resolve to it in one
// of `languages` gets a new name. Names that the host sees never change, and
// `remarks`, which may be empty, hears of the conflicts among them.
spvtools::Optimizer::PassToken CreateRenameConflictsPass(
    const std::vector<SourceLanguage>& languages = AllSourceLanguages(),
    RemarkConsumer remarks = {});

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_SOURCE_PASSES_H_
