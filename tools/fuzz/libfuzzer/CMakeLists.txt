# The libFuzzer target. As for SPIRV-Tools' own, the instrumentation comes from
# CXXFLAGS, and OSS-Fuzz gives its engine in SPIRV_LIB_FUZZING_ENGINE_LINK_OPTIONS.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "The libFuzzer target needs Clang, not ${CMAKE_CXX_COMPILER_ID}")
endif()

add_executable(spirv_direct_fuzzer
  mutator.cpp target.cpp ../checker/subject.cpp ../checker/validity.cpp)
target_include_directories(spirv_direct_fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spirv_direct_fuzzer PRIVATE spirv-direct::pass-headers
  spirv-direct-flags spirv-direct-common spirv-direct-passes SPIRV-Tools-opt
  ${SPIRV_DIRECT_TOOLS_CORE} Threads::Threads)
set_target_properties(spirv_direct_fuzzer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(spirv_direct_fuzzer)

if(SPIRV_LIB_FUZZING_ENGINE_LINK_OPTIONS)
  target_link_options(spirv_direct_fuzzer PRIVATE ${SPIRV_LIB_FUZZING_ENGINE_LINK_OPTIONS})
elseif(DEFINED ENV{LIB_FUZZING_ENGINE})
  target_link_options(spirv_direct_fuzzer PRIVATE $ENV{LIB_FUZZING_ENGINE})
else()
  target_link_options(spirv_direct_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
