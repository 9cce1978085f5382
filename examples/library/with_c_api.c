// Optimizes the module on standard input, and writes it to standard output.

#include <stdio.h>

#include "spirv-direct/c_api.h"

enum { kMaxWords = 1 << 20 };

int main(void) {
  static uint32_t words[kMaxWords];
  const size_t count = fread(words, sizeof(uint32_t), kMaxWords, stdin);

  const char* flags[] = {"--direct-O", "--strip-debug", NULL};
  const spv_direct_result* result =
      spvDirectOptimize(SPV_ENV_VULKAN_1_2, words, count, flags, NULL);
  const int ok = result->ok;
  fputs(ok ? result->remarks : result->messages, stderr);
  if (ok) fwrite(result->words, sizeof(uint32_t), result->word_count, stdout);
  spvDirectResultDestroy(result);
  return ok ? 0 : 1;
}
