find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)
add_subdirectory(harness)

# Adds the GoogleTest program NAME, made of the given sources, to CTest.
function(spirv_direct_add_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE
    spirv-direct-test-support GTest::gmock GTest::gtest_main)
  spirv_direct_warnings(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

spirv_direct_add_test(support_test support/support_test.cpp)

add_subdirectory(cross)
add_subdirectory(host)
add_subdirectory(integration)
add_subdirectory(unit)
add_subdirectory(vulkan)
