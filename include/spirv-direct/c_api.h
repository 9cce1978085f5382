// optimize.h for C, and for other languages' bindings. Safe to call on several
// threads at once.

#ifndef SPIRV_DIRECT_C_API_H_
#define SPIRV_DIRECT_C_API_H_

#include <stddef.h>
#include <stdint.h>

// Only types come from this header, so a program that has its own SPIRV-Tools
// keeps to that copy. The other one is in an installed tree.
#if __has_include("spirv-tools/libspirv.h")
#include "spirv-tools/libspirv.h"
#else
#include "spirv-tools-build/spirv-tools/libspirv.h"
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Owns all that it points to.
typedef struct spv_direct_result {
  int ok;
  const uint32_t* words;  // `word_count` is 0 unless `ok`.
  size_t word_count;
  const char* messages;      // Errors and warnings, as lines of text.
  const char* remarks;       // As --direct-remarks prints them.
  const char* remarks_json;  // As --direct-remarks=FILE.json writes them.
} spv_direct_result;

// Optimizes a module. `flags` is a list that ends with NULL, of our flags,
// stock flags that name passes and --preserve-interface; NULL stands for
// --direct-O, and --direct-Os optimizes for size. -O and -Os are stock's.
// `options` may be NULL. The result is never NULL.
const spv_direct_result* spvDirectOptimize(spv_target_env env,
                                           const uint32_t* words,
                                           size_t word_count,
                                           const char* const* flags,
                                           spv_optimizer_options options);

// Frees `result`, which may be NULL.
void spvDirectResultDestroy(const spv_direct_result* result);

// SPIRV-Tools' own functions for options are not in the shared library, and the
// options of another copy of SPIRV-Tools may have another layout. Make them
// with these instead.
spv_optimizer_options spvDirectOptionsCreate(void);
void spvDirectOptionsDestroy(spv_optimizer_options options);

// Each is named after the flag of spirv-opt, and is 0 or 1 but for the last.
typedef enum spv_direct_option {
  SPV_DIRECT_OPTION_PRESERVE_BINDINGS = 0,
  SPV_DIRECT_OPTION_PRESERVE_SPEC_CONSTANTS = 1,
  SPV_DIRECT_OPTION_SKIP_VALIDATION = 2,
  SPV_DIRECT_OPTION_RELAX_BLOCK_LAYOUT = 3,
  SPV_DIRECT_OPTION_RELAX_STRUCT_STORE = 4,
  SPV_DIRECT_OPTION_SCALAR_BLOCK_LAYOUT = 5,
  SPV_DIRECT_OPTION_SKIP_BLOCK_LAYOUT = 6,
  SPV_DIRECT_OPTION_UNIFORM_BUFFER_STANDARD_LAYOUT = 7,
  SPV_DIRECT_OPTION_WORKGROUP_SCALAR_BLOCK_LAYOUT = 8,
  SPV_DIRECT_OPTION_MAX_ID_BOUND = 9,
  SPV_DIRECT_OPTION_FORCE_32_BITS = 0x7fffffff
} spv_direct_option;

// Returns 0 if this release does not know `option`, and otherwise 1.
int spvDirectOptionsSet(spv_optimizer_options options, spv_direct_option option,
                        uint32_t value);

#ifdef __cplusplus
}
#endif

#endif  // SPIRV_DIRECT_C_API_H_
