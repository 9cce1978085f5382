# What all tests share. It does not depend on GoogleTest.

add_library(spirv-direct-test-support STATIC
  copy_bytes.cpp files.cpp process.cpp spirv.cpp tools.cpp)
set_source_files_properties(tools.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
target_link_libraries(spirv-direct-test-support PUBLIC spirv-direct-vulkan)
spirv_direct_warnings(spirv-direct-test-support)

add_executable(spirv-copy-bytes copy_bytes_main.cpp)
target_link_libraries(spirv-copy-bytes PRIVATE spirv-direct-test-support)
set_target_properties(spirv-copy-bytes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(spirv-copy-bytes)
