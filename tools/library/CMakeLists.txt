# What the plugin and the static library both add to the passes.
spirv_direct_add_objects(spirv-direct-flags
  flag_table.cpp
  remark_json.cpp)
target_link_libraries(spirv-direct-flags PRIVATE nlohmann_json::nlohmann_json)

# Not libspirv-direct.a: -lspirv-direct would pick the plugin, which lies beside it.
add_library(spirv-direct-static STATIC
  c_api.cpp
  optimize.cpp)
add_library(spirv-direct::library ALIAS spirv-direct-static)
set_target_properties(spirv-direct-static PROPERTIES
  EXPORT_NAME library
  POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_include_directories(spirv-direct-static
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_features(spirv-direct-static PUBLIC cxx_std_17)
target_link_libraries(spirv-direct-static
  PUBLIC $<BUILD_INTERFACE:SPIRV-Tools-opt> Threads::Threads
  PRIVATE spirv-direct::pass-headers
    $<BUILD_INTERFACE:spirv-direct-flags>
    $<BUILD_INTERFACE:spirv-direct-common>
    $<BUILD_INTERFACE:spirv-direct-passes>)
spirv_direct_warnings(spirv-direct-static)

# The C API alone. It hides its SPIRV-Tools, so a program may hold another one.
add_library(spirv-direct-c SHARED c_api.cpp)
add_library(spirv-direct::c-api ALIAS spirv-direct-c)
set_target_properties(spirv-direct-c PROPERTIES
  EXPORT_NAME c-api
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  WINDOWS_EXPORT_ALL_SYMBOLS ON
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_include_directories(spirv-direct-c INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${spirv-tools_SOURCE_DIR}/include>"
  $<INSTALL_INTERFACE:include>)
target_link_libraries(spirv-direct-c PRIVATE spirv-direct-static spirv-direct::pass-headers)
spirv_direct_warnings(spirv-direct-c)
if(APPLE)
  target_link_options(spirv-direct-c PRIVATE "LINKER:-exported_symbol,_spvDirect*")
elseif(UNIX)
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/c_api.map")
  target_link_options(spirv-direct-c PRIVATE "LINKER:--version-script=${exports}")
  set_property(TARGET spirv-direct-c PROPERTY LINK_DEPENDS "${exports}")
endif()
