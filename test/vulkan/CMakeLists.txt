spirv_direct_add_test(vulkan_test draw_test.cpp image_test.cpp spirv_run_test.cpp)
add_dependencies(vulkan_test spirv-run)

add_library(faulty-driver MODULE faulty_driver.cpp)
target_link_libraries(faulty-driver PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
spirv_direct_warnings(faulty-driver)

if(SPIRV_DIRECT_INSTALL)
  foreach(suite Counts Results Faults Files Reports Measuring)
    add_test(NAME Compare.${suite} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compare_test.py" ${suite})
    set_tests_properties(Compare.${suite} PROPERTIES
      ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};FAULTY_DRIVER=$<TARGET_FILE:faulty-driver>")
  endforeach()
endif()
