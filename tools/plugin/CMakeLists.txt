spirv_add_pass_plugin(spirv-direct-plugin plugin.cpp)
set_target_properties(spirv-direct-plugin PROPERTIES
  OUTPUT_NAME spirv-direct
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_include_directories(spirv-direct-plugin PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spirv-direct-plugin PRIVATE
  spirv-direct-flags spirv-direct-report spirv-direct-common spirv-direct-passes
  Threads::Threads)
spirv_direct_warnings(spirv-direct-plugin)

# With one export, the plugin loads faster and calls itself directly.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(spirv-direct-plugin PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
