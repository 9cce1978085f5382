// Optimizes one module as `spirv-opt --load-pass=spirv-direct` would, with its
// input checks and its validation. Safe to call on several threads at once.

#ifndef SPIRV_DIRECT_OPTIMIZE_H_
#define SPIRV_DIRECT_OPTIMIZE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "spirv-direct/remark.h"
#include "spirv-tools/libspirv.h"

namespace spvdirect {

struct OptimizeSettings {
  spv_target_env env = SPV_ENV_UNIVERSAL_1_6;
  // Our flags, stock flags that name passes, and --preserve-interface. As in
  // spirv-opt, -O and -Os are stock's; ours are --direct-O and --direct-Os.
  std::vector<std::string> flags = {"--direct-O"};
  // Layout rules, bindings to preserve and the like. Null for the defaults.
  spv_optimizer_options options = nullptr;
};

struct OptimizeResult {
  bool ok = false;
  std::vector<uint32_t> words;  // Empty unless `ok`.
  std::vector<Remark> remarks;  // Empty unless `ok`.
  std::string messages;         // Errors and warnings, as lines of text.
};

// `module` may be in either byte order.
OptimizeResult Optimize(const void* module, size_t byte_count,
                        const OptimizeSettings& settings = {});

// Returns the errors that Optimize would give for `flags`, whatever the module.
std::string CheckFlags(const std::vector<std::string>& flags);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_OPTIMIZE_H_
