// optimize.h for C, and for other languages' bindings. Safe to call on several
// threads at once.

#ifndef SPIRV_DIRECT_C_API_H_
#define SPIRV_DIRECT_C_API_H_

#include <stddef.h>
#include <stdint.h>

#include "spirv-tools/libspirv.h"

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

#ifdef __cplusplus
}
#endif

#endif  // SPIRV_DIRECT_C_API_H_
