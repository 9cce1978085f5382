# How the plugin and spirv-direct report remarks.
spirv_direct_add_objects(spirv-direct-report
  remark_output.cpp
  sarif.cpp)
target_link_libraries(spirv-direct-report PRIVATE nlohmann_json::nlohmann_json)
