# Writes spirv-direct/build_id.h. Two checkouts of SPIRV-Tools can share a
# version and still differ in their classes, so the id has a digest of the
# headers too.

function(spirv_direct_write_build_id)
  spirv_direct_read_tools_release(tools_release)

  file(GLOB headers
    "${spirv-tools_SOURCE_DIR}/include/spirv-tools/*"
    "${spirv-tools_SOURCE_DIR}/source/*.h"
    "${spirv-tools_SOURCE_DIR}/source/opt/*.h"
    "${spirv-tools_SOURCE_DIR}/source/util/*.h")
  set(digests)
  foreach(header IN LISTS headers)
    file(SHA1 "${header}" digest)
    string(APPEND digests ${digest})
  endforeach()
  string(SHA1 digest "${digests}")
  string(SUBSTRING ${digest} 0 12 tools_digest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/build_id.h.in"
    "${PROJECT_BINARY_DIR}/include/spirv-direct/build_id.h" @ONLY)
endfunction()

spirv_direct_write_build_id()
