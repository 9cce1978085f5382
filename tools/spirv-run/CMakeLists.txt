# The command line of tools/vulkan.
add_executable(spirv-run main.cpp)
target_link_libraries(spirv-run PRIVATE spirv-direct-vulkan)
set_target_properties(spirv-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(spirv-run)
