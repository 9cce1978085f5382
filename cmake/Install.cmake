# The installed tree, which can be moved as a whole, and its packages.

include(CMakePackageConfigHelpers)

# Our copy of SPIRV-Tools goes in folders of its own, away from the system's.
set(tools_include_dir include/spirv-direct/spirv-tools-build)
set(tools_library_dir lib/spirv-direct)
set(package_dir lib/cmake/spirv-direct)

foreach(target spirv-direct-static spirv-direct-pass-headers)
  target_include_directories(${target} INTERFACE
    $<INSTALL_INTERFACE:include> $<INSTALL_INTERFACE:${tools_include_dir}>)
endforeach()

foreach(library SPIRV-Tools-opt ${SPIRV_DIRECT_TOOLS_CORE})
  get_target_property(name ${library} OUTPUT_NAME)
  if(NOT name)
    set(name ${library})
  endif()
  set(file ${CMAKE_STATIC_LIBRARY_PREFIX}${name}${CMAKE_STATIC_LIBRARY_SUFFIX})
  install(FILES $<TARGET_FILE:${library}> DESTINATION ${tools_library_dir} RENAME ${file})
  target_link_libraries(spirv-direct-static INTERFACE
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${tools_library_dir}/${file}>")
endforeach()

set(targets spirv-direct-static spirv-direct-c spirv-direct-pass-headers spirv-direct-tool)
if(TARGET spirv-direct-host)
  list(APPEND targets spirv-direct-host spirv-direct-plugin)
endif()
install(TARGETS ${targets} EXPORT spirv-direct-targets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)

install(DIRECTORY include/spirv-direct "${PROJECT_BINARY_DIR}/include/spirv-direct"
  DESTINATION include)

# The headers that an opt::Pass needs: public, private, generated and SPIR-V's.
get_directory_property(spirv_headers_dir
  DIRECTORY "${spirv-tools_SOURCE_DIR}" DEFINITION SPIRV_HEADER_INCLUDE_DIR)
install(
  DIRECTORY "${spirv-tools_SOURCE_DIR}/include/spirv-tools" "${spirv-tools_SOURCE_DIR}/source"
  DESTINATION ${tools_include_dir}
  FILES_MATCHING PATTERN *.h PATTERN *.hpp
  REGEX "/source/(diff|fuzz|link|lint|reduce|wasm)$" EXCLUDE)
install(DIRECTORY "${spirv_headers_dir}/spirv/unified1" DESTINATION ${tools_include_dir}/spirv
  FILES_MATCHING PATTERN *.h PATTERN *.hpp PATTERN *.hpp11)
install(CODE "
  file(GLOB generated \"${spirv-tools_BINARY_DIR}/*.h\" \"${spirv-tools_BINARY_DIR}/*.inc\")
  list(FILTER generated EXCLUDE REGEX /build-version.inc$)
  file(INSTALL \${generated} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${tools_include_dir}\")")

install(EXPORT spirv-direct-targets NAMESPACE spirv-direct:: DESTINATION ${package_dir})
write_basic_package_version_file(spirv-direct-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  cmake/spirv-direct-config.cmake
  "${PROJECT_BINARY_DIR}/spirv-direct-config-version.cmake"
  cmake/CompileShader.cmake
  cmake/ReportOnShaders.cmake
  cmake/ShaderFlags.cmake
  cmake/SpirvDirectShaders.cmake
  cmake/SpirvPassPlugin.cmake
  DESTINATION ${package_dir})

set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(TRANSFORM runtime_libraries PREPEND -l)
list(JOIN runtime_libraries " " runtime_libraries)
foreach(package spirv-direct spirv-direct-c)
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig)
endforeach()

install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/spirv-direct)
install(DIRECTORY docs examples shaders DESTINATION share/doc/spirv-direct)
# The manual links to the pages that lie beside the code.
file(GLOB pages RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
  test/*/README.md tools/*/README.md)
foreach(page IN LISTS pages)
  cmake_path(GET page PARENT_PATH folder)
  install(FILES ${page} DESTINATION share/doc/spirv-direct/${folder})
endforeach()
install(FILES "${spirv-tools_SOURCE_DIR}/LICENSE"
  DESTINATION share/doc/spirv-direct RENAME LICENSE.SPIRV-Tools)
install(FILES "${spirv_headers_dir}/../LICENSE"
  DESTINATION share/doc/spirv-direct RENAME LICENSE.SPIRV-Headers)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "spirv-direct maintainers")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A spirv-opt with plugins, and passes that need no inlining to do their work.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS glslang-tools)
  set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageLayout.cmake")
  include(CPack)
endif()
