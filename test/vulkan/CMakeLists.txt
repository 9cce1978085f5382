spirv_direct_add_test(vulkan_test draw_test.cpp image_test.cpp spirv_run_test.cpp)
add_dependencies(vulkan_test spirv-run)
