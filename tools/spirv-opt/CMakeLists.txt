# The target is not named spirv-opt, because SPIRV-Tools has that one.
add_executable(spirv-direct-host
  file_roles.cpp
  main.cpp
  plugin_loader.cpp
  $<TARGET_OBJECTS:spirv-direct-command-line>
  $<TARGET_OBJECTS:spirv-direct-upstream-tool-code>)
add_executable(spirv-direct::spirv-opt ALIAS spirv-direct-host)
target_include_directories(spirv-direct-host PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spirv-direct-host PRIVATE spirv-direct::pass-headers
  spirv-direct-common SPIRV-Tools-opt ${SPIRV_DIRECT_TOOLS_CORE}
  Threads::Threads ${CMAKE_DL_LIBS})
spirv_direct_warnings(spirv-direct-host)

# A plugin may call any part of SPIRV-Tools, so the host holds and exports all.
set_target_properties(spirv-direct-host PROPERTIES
  OUTPUT_NAME spirv-opt
  EXPORT_NAME spirv-opt
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>"
  ENABLE_EXPORTS ON
  LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,SPIRV-Tools-opt,${SPIRV_DIRECT_TOOLS_CORE}")
