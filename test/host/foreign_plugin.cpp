// A library that the host must refuse without loading it: a plugin for another
// SPIRV-Tools, or without WITH_STAMP no plugin at all.

#include <cstdlib>

#include "spirv-direct/plugin.h"

namespace spvtools {
extern int symbol_of_another_release;
}

__attribute__((constructor)) static void AbortWhenLoaded() { std::abort(); }

#ifdef WITH_STAMP
#undef SPIRV_DIRECT_TOOLS_BUILD_ID
#define SPIRV_DIRECT_TOOLS_BUILD_ID "v2019.1"

SPIRV_PASS_PLUGIN("foreign", registry) {
  registry.flags.resize(spvtools::symbol_of_another_release);
}
#endif
