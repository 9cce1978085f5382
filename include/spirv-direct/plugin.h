// The entry point of a plugin for `spirv-opt --load-pass`:
//
//   SPIRV_PASS_PLUGIN("my-plugin", registry) {
//     registry.AddPass<MyPass>("my-pass", "What --help says about it.");
//   }

#ifndef SPIRV_DIRECT_PLUGIN_H_
#define SPIRV_DIRECT_PLUGIN_H_

#include "spirv-direct/build_id.h"
#include "spirv-direct/flags.h"

// Changes whenever this header or flags.h changes incompatibly.
#define SPIRV_PASS_PLUGIN_API_VERSION "2"

#if defined(_LIBCPP_VERSION)
#define SPIRV_PASS_PLUGIN_CXX_LIBRARY "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define SPIRV_PASS_PLUGIN_CXX_LIBRARY "libstdc++ in debug mode"
#elif defined(__GLIBCXX__) && !_GLIBCXX_USE_CXX11_ABI
#define SPIRV_PASS_PLUGIN_CXX_LIBRARY "libstdc++ with the old ABI"
#elif defined(__GLIBCXX__)
#define SPIRV_PASS_PLUGIN_CXX_LIBRARY "libstdc++"
#else
#define SPIRV_PASS_PLUGIN_CXX_LIBRARY "the platform's C++ library"
#endif

// All that a plugin and its host must agree on. The host looks for this text in
// the plugin's file before loading it: a mismatched plugin would fail to load
// with a message about some mangled name, or load and corrupt memory.
#define SPIRV_PASS_PLUGIN_STAMP_PREFIX "spirv-opt pass plugin, built for "
#define SPIRV_PASS_PLUGIN_STAMP                \
  SPIRV_PASS_PLUGIN_STAMP_PREFIX               \
  "plugin API " SPIRV_PASS_PLUGIN_API_VERSION  \
  ", SPIRV-Tools " SPIRV_DIRECT_TOOLS_BUILD_ID \
  ", " SPIRV_PASS_PLUGIN_CXX_LIBRARY

extern "C" {

struct SpirvPassPluginInfo {
  const char* stamp;  // SPIRV_PASS_PLUGIN_STAMP.
  const char* name;
  void (*register_flags)(spvdirect::FlagRegistry& registry);
};

// The one symbol that the host looks up.
__attribute__((visibility("default"))) const SpirvPassPluginInfo*
spirvGetPassPluginInfo();

}  // extern "C"

// Defines the entry point. The body that follows fills `registry`, a
// spvdirect::FlagRegistry.
#define SPIRV_PASS_PLUGIN(name, registry)                                   \
  static void SpirvRegisterPluginFlags(spvdirect::FlagRegistry&);           \
  const SpirvPassPluginInfo* spirvGetPassPluginInfo() {                     \
    static const SpirvPassPluginInfo info = {SPIRV_PASS_PLUGIN_STAMP, name, \
                                             SpirvRegisterPluginFlags};     \
    return &info;                                                           \
  }                                                                         \
  static void SpirvRegisterPluginFlags(                                     \
      spvdirect::FlagRegistry& registry)  // NOLINT

#endif  // SPIRV_DIRECT_PLUGIN_H_
