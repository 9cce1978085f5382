# The command line of tools/vulkan.
add_executable(spirv-run
  chart.cpp
  command_line.cpp
  compare.cpp
  examine.cpp
  isolation.cpp
  json_report.cpp
  main.cpp
  metrics.cpp
  module_file.cpp
  pairs.cpp
  results.cpp
  summary.cpp
  text.cpp
  text_report.cpp)
# Not spirv-direct::pass-headers, which would turn exceptions off.
target_include_directories(spirv-run PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(spirv-run SYSTEM PRIVATE "${spirv-tools_SOURCE_DIR}")
target_link_libraries(spirv-run PRIVATE
  spirv-direct-vulkan spirv-direct::library nlohmann_json::nlohmann_json)
set_target_properties(spirv-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
spirv_direct_warnings(spirv-run)

if(SPIRV_DIRECT_INSTALL)
  install(TARGETS spirv-run RUNTIME DESTINATION bin COMPONENT spirv-run)
endif()
