# The program that runs the files in test/cases. Each is one test.
file(GLOB llvm_folders /usr/lib/llvm-*/bin)
find_program(SPIRV_DIRECT_FILECHECK FileCheck PATHS ${llvm_folders} REQUIRED)

add_executable(case_test case_file.cpp case_test.cpp host_view.cpp)
target_compile_definitions(case_test PRIVATE FILECHECK="${SPIRV_DIRECT_FILECHECK}")
target_link_libraries(case_test PRIVATE spirv-direct-test-support GTest::gmock)
set_target_properties(case_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(case_test)

set(cases_folder ${PROJECT_SOURCE_DIR}/test/cases)
file(GLOB_RECURSE cases CONFIGURE_DEPENDS RELATIVE ${cases_folder} ${cases_folder}/*)
list(FILTER cases EXCLUDE REGEX "\\.md$|\\.ref\\.")
foreach(case IN LISTS cases)
  add_test(NAME cases/${case} COMMAND case_test ${cases_folder}/${case})
  set_tests_properties(cases/${case} PROPERTIES
    LABELS cases SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endforeach()

add_test(NAME harness-notices-a-wrong-result
  COMMAND case_test ${CMAKE_CURRENT_SOURCE_DIR}/wrong-on-purpose.comp)
set_tests_properties(harness-notices-a-wrong-result PROPERTIES
  PASS_REGULAR_EXPRESSION "word 0 is [0-9]+, not [0-9]+.*WRONG RESULT")
