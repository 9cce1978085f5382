# Each route by which another project takes spirv-direct, tried from outside.

if(NOT SPIRV_DIRECT_INSTALL)
  return()
endif()

get_directory_property(spirv_headers_dir
  DIRECTORY "${spirv-tools_SOURCE_DIR}" DEFINITION SPIRV_HEADER_INCLUDE_DIR)
set(environment
  "SOURCE_DIR=${PROJECT_SOURCE_DIR}"
  "BUILD_DIR=${PROJECT_BINARY_DIR}"
  "TOOLS_DIR=${spirv-tools_SOURCE_DIR}"
  "HEADERS_DIR=${spirv_headers_dir}/.."
  "JSON_DIR=${spirv-direct-json_SOURCE_DIR}"
  # No test may contact a remote repository.
  "GIT_ALLOW_PROTOCOL=file"
  "COPY_BYTES=$<TARGET_FILE:spirv-copy-bytes>"
  "CC=${CMAKE_C_COMPILER}"
  "CXX=${CMAKE_CXX_COMPILER}")

function(add_route name script)
  add_test(NAME Integration.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(Integration.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS integration)
endfunction()

add_route(InstalledTree installed_tree.sh)
add_route(SharedLibrary shared_library.sh)
add_route(FuzzPlugin fuzz_plugin.sh)
add_route(FuzzCommand fuzz_command.sh)
add_route(FuzzOracle fuzz_oracle.sh $<TARGET_FILE:replay-oracle>)
add_route(ShaderRuleWithNinja shader_rule.sh Ninja)
add_route(ShaderRuleWithMake shader_rule.sh "Unix Makefiles")
add_route(ShaderSourcesWithNinja shader_sources.sh Ninja)
add_route(ShaderSourcesWithMake shader_sources.sh "Unix Makefiles")
add_route(Packages packages.sh)
add_route(SubdirectoryWithParentsTools subproject.sh parent)
add_route(SubdirectoryWithToolsSourceDir subproject.sh source-dir)
add_route(FetchContentWithToolsFromGit subproject.sh git)
add_route(SourceChoice source_choice.sh)
add_route(RunScript run_script.sh)
add_route(Manual manual.py)
add_route(Benchmark benchmark.sh)
set_tests_properties(Integration.Benchmark PROPERTIES SKIP_RETURN_CODE 77)
# CPack starts with a build of its own.
set_tests_properties(Integration.Packages PROPERTIES RUN_SERIAL ON)

add_executable(replay-oracle replay_oracle.cpp)
target_link_libraries(replay-oracle PRIVATE spirv-direct-test-support nlohmann_json::nlohmann_json)
target_compile_options(replay-oracle PRIVATE -O0)  # It compiles sooner.
spirv_direct_warnings(replay-oracle)

# scripts/run needs it.
add_custom_target(integration-tools ALL)
add_dependencies(integration-tools spirv-as)

# The tests build the examples as projects of their own. This target only tells
# clang-tidy how.
file(GLOB examples "${PROJECT_SOURCE_DIR}/examples/library/*.c*"
  "${PROJECT_SOURCE_DIR}/examples/*plugin/*.cpp" engine_with_shaderc.c)
add_library(examples-for-lint OBJECT EXCLUDE_FROM_ALL ${examples})
spirv_direct_use_optimizer_headers(examples-for-lint)
# This one includes a header that has to be built first.
add_subdirectory("${PROJECT_SOURCE_DIR}/examples/shaders" example-shaders)
