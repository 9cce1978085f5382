# Generated programs, and the checker that runs the passes on them.
find_package(glslang CONFIG REQUIRED)
find_library(SPIRV_DIRECT_GLSLANG_LIMITS glslang-default-resource-limits REQUIRED)

# From a seed to a module and its expected results. It needs none of our passes.
add_library(spirv-direct-generator STATIC
  checker/newer_rules.cpp
  checker/specimen.cpp
  checker/validity.cpp
  emit/debug_writer.cpp
  emit/expression_writer.cpp
  emit/function_writer.cpp
  emit/glsl.cpp
  emit/glsl_spelling.cpp
  emit/glslang.cpp
  emit/module_writer.cpp
  emit/names.cpp
  emit/operation_writer.cpp
  emit/spirv.cpp)
add_subdirectory(generator)
target_include_directories(spirv-direct-generator SYSTEM PUBLIC ${spirv-tools_SOURCE_DIR})
target_include_directories(spirv-direct-generator PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(spirv-direct-generator
  PUBLIC spirv-direct-test-support SPIRV-Tools-opt
  PRIVATE glslang::SPIRV ${SPIRV_DIRECT_GLSLANG_LIMITS} spirv-direct-common)

add_library(spirv-direct-checker STATIC
  checker/any_program.cpp
  checker/campaign.cpp
  checker/checker.cpp
  checker/command.cpp
  checker/oracle.cpp
  checker/shrinker.cpp
  checker/subject.cpp
  interpreter/arithmetic.cpp
  interpreter/composites.cpp
  interpreter/floats.cpp
  interpreter/integers.cpp
  interpreter/interpreter.cpp
  interpreter/module.cpp
  interpreter/pointer.cpp
  interpreter/progress.cpp
  interpreter/subgroup.cpp
  ../../test/harness/host_view.cpp)
target_include_directories(spirv-direct-checker PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(spirv-direct-checker PUBLIC spirv-direct-generator
  PRIVATE spirv-direct-flags spirv-direct-common nlohmann_json::nlohmann_json Threads::Threads)

add_library(spirv-direct-fuzz-main OBJECT
  arguments.cpp check_command.cpp main.cpp ../../test/harness/case_file.cpp)
target_link_libraries(spirv-direct-fuzz-main PUBLIC spirv-direct-checker)
add_executable(spirv-direct-fuzz)
target_link_libraries(spirv-direct-fuzz PRIVATE spirv-direct-fuzz-main spirv-direct-passes)
# --load-pass runs the host that lies beside it.
add_dependencies(spirv-direct-fuzz spirv-direct-host)
if(SPIRV_DIRECT_INSTALL)
  install(TARGETS spirv-direct-fuzz RUNTIME DESTINATION bin)
  # The program holds a copy of glslang.
  install(FILES /usr/share/doc/glslang-dev/copyright OPTIONAL
    DESTINATION share/doc/spirv-direct RENAME LICENSE.glslang)
endif()

find_package(GTest REQUIRED)
spirv_direct_add_test(fuzz_test
  fuzz_test.cpp generator_test.cpp interpreter_test.cpp libfuzzer/mutator.cpp)
target_link_libraries(fuzz_test PRIVATE spirv-direct-checker spirv-direct-passes)
add_dependencies(fuzz_test spirv-direct-fuzz)
add_subdirectory(control_flow)
add_subdirectory(resources)

foreach(target spirv-direct-generator spirv-direct-checker spirv-direct-fuzz-main)
  spirv_direct_warnings(${target})
  # A run spends its time in SPIRV-Tools, and this compiles sooner.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

# The checker and the plugin once more, with passes that ignore the check that
# $SPIRV_DIRECT_DISABLE_CHECK names. Only `scripts/fuzz checks` builds them.
add_executable(spirv-direct-fuzz-mutant)
target_link_libraries(spirv-direct-fuzz-mutant PRIVATE spirv-direct-fuzz-main)
spirv_add_pass_plugin(spirv-direct-mutant $<TARGET_OBJECTS:spirv-direct-plugin>)
target_link_libraries(spirv-direct-mutant PRIVATE
  spirv-direct-flags spirv-direct-common Threads::Threads)
foreach(target spirv-direct-fuzz-mutant spirv-direct-mutant)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_sources(${target} PRIVATE ../../passes/analysis/statistics.cpp
    $<FILTER:$<TARGET_OBJECTS:spirv-direct-passes>,EXCLUDE,/statistics\\.cpp>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE SPIRV_DIRECT_MUTATION_TESTING)
endforeach()

set_target_properties(spirv-direct-fuzz spirv-direct-fuzz-mutant spirv-direct-mutant PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
