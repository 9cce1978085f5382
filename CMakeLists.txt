cmake_minimum_required(VERSION 3.24)
project(spirv-direct VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "SPIR-V passes that remove array copies and pointer arguments")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

option(SPIRV_DIRECT_WERROR "Treat warnings in spirv-direct as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  # -O3 takes longer to build and optimizes shaders no faster.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # In /usr/local, our spirv-opt could replace the one of SPIRV-Tools.
  if(UNIX AND CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set(CMAKE_INSTALL_PREFIX /opt/spirv-direct CACHE PATH "Install prefix" FORCE)
  endif()
endif()

find_package(Threads REQUIRED)
include(cmake/FetchSource.cmake)
include(cmake/SPIRVTools.cmake)
include(cmake/Json.cmake)
include(cmake/BuildId.cmake)
include(cmake/CompileOptions.cmake)
include(cmake/SpirvPassPlugin.cmake)
include(cmake/SpirvDirectShaders.cmake)

# The product builds without what the tests need.
set(can_test OFF)
if(PROJECT_IS_TOP_LEVEL)
  find_package(GTest QUIET)
  find_package(Vulkan QUIET)
  if(GTest_FOUND AND Vulkan_FOUND)
    set(can_test ON)
  endif()
endif()
option(SPIRV_DIRECT_BUILD_TESTS "Build the tests of spirv-direct" ${can_test})
if(SPIRV_DIRECT_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(passes)
add_subdirectory(tools/common)
add_subdirectory(tools/library)
add_subdirectory(tools/command_line)
add_subdirectory(tools/report)
add_subdirectory(tools/spirv-direct)
# Only the loader of plugins needs POSIX.
if(UNIX)
  add_subdirectory(tools/plugin)
  add_subdirectory(tools/spirv-opt)
endif()

# SPIRV-Tools allocates each instruction and its operands apart. mimalloc keeps
# them close, which halves the time on a module too large for the CPU's cache.
option(SPIRV_DIRECT_USE_MIMALLOC "Link spirv-opt and spirv-direct with mimalloc" OFF)
if(SPIRV_DIRECT_USE_MIMALLOC)
  find_package(mimalloc REQUIRED)
  foreach(program spirv-direct-host spirv-direct-tool)
    target_sources(${program} PRIVATE tools/common/mimalloc_errors.cpp)
    target_link_libraries(${program} PRIVATE mimalloc)
  endforeach()
endif()

option(SPIRV_DIRECT_INSTALL "Install and package spirv-direct" ${PROJECT_IS_TOP_LEVEL})
if(SPIRV_DIRECT_INSTALL)
  include(cmake/Install.cmake)
endif()

if(SPIRV_DIRECT_BUILD_TESTS OR (PROJECT_IS_TOP_LEVEL AND UNIX AND Vulkan_FOUND))
  add_subdirectory(tools/vulkan)
  add_subdirectory(tools/spirv-run)
endif()
if(SPIRV_DIRECT_BUILD_TESTS)
  add_subdirectory(test)
  add_subdirectory(tools/fuzz)
endif()

option(SPIRV_DIRECT_BUILD_LIBFUZZER_TARGET "Build the libFuzzer target" OFF)
if(SPIRV_DIRECT_BUILD_LIBFUZZER_TARGET)
  add_subdirectory(tools/fuzz/libfuzzer)
endif()
