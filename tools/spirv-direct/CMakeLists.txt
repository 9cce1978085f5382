add_executable(spirv-direct-tool
  baseline.cpp
  command_line.cpp
  main.cpp
  process.cpp
  report.cpp
  work_list.cpp
  $<TARGET_OBJECTS:spirv-direct-command-line>
  $<TARGET_OBJECTS:spirv-direct-report>
  $<TARGET_OBJECTS:spirv-direct-upstream-tool-code>)
add_executable(spirv-direct::spirv-direct ALIAS spirv-direct-tool)
set_target_properties(spirv-direct-tool PROPERTIES
  OUTPUT_NAME spirv-direct
  EXPORT_NAME spirv-direct
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
target_include_directories(spirv-direct-tool PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spirv-direct-tool PRIVATE
  spirv-direct::library spirv-direct::pass-headers nlohmann_json::nlohmann_json)
spirv_direct_warnings(spirv-direct-tool)
