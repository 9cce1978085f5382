#ifndef SPIRV_DIRECT_TOOLS_LIBRARY_FLAG_TABLE_H_
#define SPIRV_DIRECT_TOOLS_LIBRARY_FLAG_TABLE_H_

#include <memory>

#include "spirv-direct/flags.h"
#include "spirv-direct/passes.h"

namespace spvdirect {

// Adds a flag for each pass, pipeline and option of spirv-direct. Option flags
// write to `options`, and pass flags read it when they are applied.
void AddDirectFlags(FlagRegistry& registry,
                    const std::shared_ptr<Options>& options);

// Whether `flag` is one of the passes that remove copies, and so report them.
bool RemovesCopies(const Flag& flag);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_TOOLS_LIBRARY_FLAG_TABLE_H_
