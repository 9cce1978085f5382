# The passes, as objects that both the plugin and the static library take.
spirv_direct_add_objects(spirv-direct-passes)

# Adds the calling folder's sources. A folder is one unity group, so that a new
# file changes only its own neighbours.
function(spirv_direct_pass_sources)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  target_sources(spirv-direct-passes PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY spirv-direct-passes
    PROPERTIES UNITY_GROUP ${folder})
endfunction()

spirv_direct_pass_sources(
  direct_variable_access_pass.cpp
  inline_pointer_lets_pass.cpp
  pipelines.cpp
  propagate_array_copies_pass.cpp
  remark_format.cpp
  scalar_passes.cpp)
foreach(folder ir analysis utils origins pointers tables copies scalar resources size cross remarks)
  add_subdirectory(${folder})
endforeach()

# SPIRV-Tools' headers take longer to compile than most of these files do.
option(SPIRV_DIRECT_UNITY_BUILD "Compile the passes several files at a time" ON)
set_target_properties(spirv-direct-passes PROPERTIES
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ${SPIRV_DIRECT_UNITY_BUILD}
  UNITY_BUILD_MODE GROUP)
# A build that switches checks off replaces this one object.
set_source_files_properties(analysis/statistics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(spirv-direct-passes PUBLIC ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  target_compile_options(spirv-direct-passes PRIVATE -fno-semantic-interposition)
endif()
