# The host, the plugin and the libFuzzer target with ASan, UBSan and assertions.
# Only spirv-direct is compiled again: SPIRV-Tools comes as the object files of
# an ordinary build. scripts/fuzz configures this with Clang.
cmake_minimum_required(VERSION 3.24)
project(spirv-direct-sanitized LANGUAGES C CXX)

set(ORDINARY_BUILD "" CACHE PATH "A finished build of spirv-direct")
load_cache("${ORDINARY_BUILD}" READ_WITH_PREFIX ordinary_
  spirv-tools_SOURCE_DIR spirv-tools_BINARY_DIR SPIRV-Headers_SOURCE_DIR)
set(spirv-tools_SOURCE_DIR "${ordinary_spirv-tools_SOURCE_DIR}")
set(spirv-tools_BINARY_DIR "${ordinary_spirv-tools_BINARY_DIR}")

find_path(spirv_headers spirv/unified1/spirv.hpp11 REQUIRED NO_CACHE NO_DEFAULT_PATH PATHS
  "${ordinary_SPIRV-Headers_SOURCE_DIR}/include"
  "${ORDINARY_BUILD}/_deps/spirv-headers-src/include"
  "${spirv-tools_SOURCE_DIR}/external/spirv-headers/include")

foreach(library SPIRV-Tools-static SPIRV-Tools-opt)
  file(GLOB_RECURSE objects "${spirv-tools_BINARY_DIR}/source/*.o")
  list(FILTER objects INCLUDE REGEX "/${library}\\.dir/")
  add_library(${library} STATIC ${objects})
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(${library} SYSTEM PUBLIC
    "${spirv-tools_SOURCE_DIR}/include" "${spirv-tools_BINARY_DIR}"
    "${spirv_headers}")
endforeach()

# SPIRV-Tools has no RTTI, which the vptr and function checks need.
set(sanitizers -fsanitize=address,undefined,fuzzer-no-link
  -fno-sanitize=vptr,function -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only ${sanitizers})
add_link_options(${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS)

set(SPIRV_DIRECT_BUILD_LIBFUZZER_TARGET ON CACHE BOOL "")
add_subdirectory(../../.. spirv-direct EXCLUDE_FROM_ALL)
target_precompile_headers(spirv-direct-passes PRIVATE <source/opt/ir_context.h>)
