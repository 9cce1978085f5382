// An engine that compiles with shaderc, which has a SPIRV-Tools of its own, and
// optimizes with the shared library. It writes the module to standard output.

#include <shaderc/shaderc.h>
#include <stdio.h>

#include "spirv-direct/c_api.h"

// The array's stride is valid only with scalar block layout.
static const char kSource[] =
    "#version 450\n"
    "#extension GL_EXT_scalar_block_layout : require\n"
    "layout(binding = 0) buffer Values { uint values[]; };\n"
    "layout(binding = 1, scalar) uniform Table { uvec3 table[64]; };\n"
    "uint pick(uvec3 entries[64], uint i) { return entries[i % 64u].x; }\n"
    "void main() { values[0] = pick(table, values[1]); }\n";

static const spv_direct_result* Optimize(shaderc_compilation_result_t module,
                                         spv_optimizer_options options) {
  return spvDirectOptimize(
      SPV_ENV_VULKAN_1_2, (const uint32_t*)shaderc_result_get_bytes(module),
      shaderc_result_get_length(module) / sizeof(uint32_t), NULL, options);
}

int main(void) {
  shaderc_compiler_t compiler = shaderc_compiler_initialize();
  shaderc_compilation_result_t module =
      shaderc_compile_into_spv(compiler, kSource, sizeof(kSource) - 1,
                               shaderc_compute_shader, "a.comp", "main", NULL);
  spv_optimizer_options options = spvDirectOptionsCreate();
  const spv_direct_result* refused = Optimize(module, options);
  spvDirectOptionsSet(options, SPV_DIRECT_OPTION_SCALAR_BLOCK_LAYOUT, 1);
  const spv_direct_result* result = Optimize(module, options);
  fputs(result->messages, stderr);
  fwrite(result->words, sizeof(uint32_t), result->word_count, stdout);
  fprintf(stderr, "the engine has %s\n", spvSoftwareVersionString());

  const int ok =
      !refused->ok && result->ok &&
      !spvDirectOptionsSet(options, SPV_DIRECT_OPTION_FORCE_32_BITS, 1);
  spvDirectResultDestroy(refused);
  spvDirectResultDestroy(result);
  spvDirectOptionsDestroy(options);
  shaderc_result_release(module);
  shaderc_compiler_release(compiler);
  return ok ? 0 : 1;
}
