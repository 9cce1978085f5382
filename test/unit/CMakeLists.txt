# Tests of the analyses and the verifier, linked to the passes' own objects.
spirv_direct_add_test(unit_test
  aliasing_test.cpp
  control_flow_test.cpp
  counted_loops_test.cpp
  memory_versions_test.cpp
  module_fixture.cpp
  origin_algebra_test.cpp
  safety_limit_test.cpp
  uniformity_test.cpp
  verifier_test.cpp)
spirv_direct_use_optimizer_headers(unit_test)
target_include_directories(unit_test PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(unit_test PRIVATE spirv-direct-passes SPIRV-Tools-opt)
# SPIRV-Tools' headers take longer to compile than the tests take to run.
set_target_properties(unit_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(unit_test PRIVATE $<$<CONFIG:Release>:-O0>)
