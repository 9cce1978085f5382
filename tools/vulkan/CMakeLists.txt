# A Vulkan compute runner, for the tests and the benchmark.
find_package(Vulkan REQUIRED)

add_library(spirv-direct-vulkan STATIC
  device.cpp dispatch.cpp instructions.cpp interface.cpp job.cpp pipeline.cpp)
target_include_directories(spirv-direct-vulkan PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(spirv-direct-vulkan SYSTEM PUBLIC
  ${SPIRV-Headers_SOURCE_DIR}/include ${spirv-tools_SOURCE_DIR}/include)
target_link_libraries(spirv-direct-vulkan PUBLIC Vulkan::Vulkan SPIRV-Tools-static)
spirv_direct_warnings(spirv-direct-vulkan)

add_executable(spirv-run main.cpp)
target_link_libraries(spirv-run PRIVATE spirv-direct-vulkan)
set_target_properties(spirv-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(spirv-run)
