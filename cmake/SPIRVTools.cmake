# Provides SPIRV-Tools' targets, built from source: no package ships the headers
# that an opt::Pass needs. In order of preference they come from
#   1. a parent project that has already added SPIRV-Tools,
#   2. SPIRV_TOOLS_SOURCE_DIR,
#   3. the current release, or Debian's (FetchSPIRVTools.cmake).
# Afterwards spirv-tools_SOURCE_DIR and spirv-tools_BINARY_DIR are set, and
# SPIRV_DIRECT_TOOLS_CORE names the library that SPIRV-Tools-opt builds on.

set(SPIRV_TOOLS_SOURCE_DIR "" CACHE PATH
  "A SPIRV-Tools checkout to build against, in place of a fetched release")

# What FetchSPIRVTools.cmake pins. Messages about input that is too new name it.
set(SPIRV_DIRECT_CURRENT_TOOLS_RELEASE v2026.3)

# Sets VARIABLE to the release of the source, such as v2025.1.
function(spirv_direct_read_tools_release variable)
  file(STRINGS "${spirv-tools_SOURCE_DIR}/CHANGES" releases REGEX "^v[0-9]+\\.")
  string(REGEX MATCH "^v[^ ;]+" release "${releases}")
  set(${variable} "${release}" PARENT_SCOPE)
endfunction()

set(SPIRV_DIRECT_TOOLS_CORE SPIRV-Tools-static)
if(DEFINED SPIRV_TOOLS_BUILD_STATIC AND NOT SPIRV_TOOLS_BUILD_STATIC)
  set(SPIRV_DIRECT_TOOLS_CORE SPIRV-Tools)
endif()

if(TARGET SPIRV-Tools-opt)
  get_target_property(is_imported SPIRV-Tools-opt IMPORTED)
  if(is_imported)
    message(FATAL_ERROR
      "spirv-direct needs SPIRV-Tools as source, but SPIRV-Tools-opt is an "
      "installed library, which lacks the optimizer's headers. Add SPIRV-Tools "
      "with add_subdirectory(), or use find_package(spirv-direct).")
  endif()
  if(NOT TARGET SPIRV-Tools-static)
    set(SPIRV_DIRECT_TOOLS_CORE SPIRV-Tools)
  endif()
  return()
endif()

if(SPIRV_TOOLS_SOURCE_DIR)
  if(NOT EXISTS "${SPIRV_TOOLS_SOURCE_DIR}/source/opt/pass.h")
    message(FATAL_ERROR
      "SPIRV_TOOLS_SOURCE_DIR is not a SPIRV-Tools checkout: ${SPIRV_TOOLS_SOURCE_DIR}")
  endif()
  set(spirv-tools_SOURCE_DIR "${SPIRV_TOOLS_SOURCE_DIR}")
  set(spirv-tools_BINARY_DIR "${PROJECT_BINARY_DIR}/_deps/spirv-tools-build")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/FetchSPIRVTools.cmake")
endif()

set(SPIRV_SKIP_TESTS ON CACHE BOOL "Skip SPIRV-Tools' tests")
set(SPIRV_WERROR OFF CACHE BOOL "Treat warnings in SPIRV-Tools as errors")
set(SKIP_SPIRV_TOOLS_INSTALL ON CACHE BOOL "Skip SPIRV-Tools' installation")
add_subdirectory("${spirv-tools_SOURCE_DIR}" "${spirv-tools_BINARY_DIR}" EXCLUDE_FROM_ALL)

# SPIRV-Tools asks git for its commit. In a source that is no repository of its
# own, git answers for the project around it. Such a source gets no commit.
if(NOT EXISTS "${spirv-tools_SOURCE_DIR}/.git")
  spirv_direct_read_tools_release(release)
  set(version_dir "${PROJECT_BINARY_DIR}/spirv-tools-version")
  file(CONFIGURE OUTPUT "${version_dir}/build-version.inc"
    CONTENT "\"@release@\", \"SPIRV-Tools @release@\"\n" @ONLY)
  set_property(SOURCE "${spirv-tools_SOURCE_DIR}/source/software_version.cpp"
    TARGET_DIRECTORY ${SPIRV_DIRECT_TOOLS_CORE} PROPERTY INCLUDE_DIRECTORIES "${version_dir}")
endif()

# The host exports these libraries' symbols, but nothing replaces them, so the
# compiler may still inline them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_compile_options(SPIRV-Tools-opt PRIVATE -fno-semantic-interposition)
  target_compile_options(${SPIRV_DIRECT_TOOLS_CORE} PRIVATE -fno-semantic-interposition)
endif()
