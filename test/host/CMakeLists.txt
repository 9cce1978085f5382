# Plugins for the tests to load, in a folder of their own.
function(add_test_plugin name source)
  spirv_add_pass_plugin(${name} ${source})
  spirv_direct_warnings(${name})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/test/plugins>")
  add_dependencies(host_test ${name})
endfunction()

spirv_direct_add_test(host_test
  bad_input_test.cpp
  ci_reports_test.cpp
  flags_test.cpp
  host_fixture.cpp
  illegal_pointer_test.cpp
  lax_validator_test.cpp
  many_shaders_test.cpp
  one_shader_test.cpp
  output_test.cpp
  remark_identity_test.cpp
  remarks_test.cpp
  replace_file_test.cpp
  too_new_test.cpp
  universal_limits_test.cpp)
target_compile_definitions(host_test PRIVATE "STOCK_OPT=\"$<TARGET_FILE:spirv-opt>\""
  "TOOLS_SOURCE_DIR=\"${spirv-tools_SOURCE_DIR}\"")
target_link_libraries(host_test PRIVATE spirv-direct::library nlohmann_json::nlohmann_json)
add_dependencies(host_test spirv-direct-host spirv-direct-plugin spirv-direct-tool spirv-opt)

add_test_plugin(probe probe_plugin.cpp)
add_test_plugin(foreign foreign_plugin.cpp)
target_compile_definitions(foreign PRIVATE WITH_STAMP)
add_test_plugin(no-plugin foreign_plugin.cpp)
add_test_plugin(spy spy.cpp)
target_link_libraries(spy PRIVATE ${CMAKE_DL_LIBS})

spirv_direct_add_test(library_test library_test.cpp)
target_link_libraries(library_test PRIVATE spirv-direct::library nlohmann_json::nlohmann_json)
