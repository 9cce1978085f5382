# Brings up to date the cache of a build folder that version 0.1.0 configured.

if(NOT DEFINED CACHE{SPIRV_DIRECT_USE_DEBIAN_MIRROR})
  return()
endif()

# A folder that has Debian's source stays with it.
file(GLOB debian_archive "${FETCHCONTENT_BASE_DIR}/spirv-tools_*.orig.tar.gz")
if(SPIRV_DIRECT_USE_DEBIAN_MIRROR AND debian_archive)
  set(SPIRV_DIRECT_USE_DEBIAN_SOURCE ON CACHE BOOL "")
endif()
unset(SPIRV_DIRECT_USE_DEBIAN_MIRROR CACHE)
message(NOTICE "SPIRV_DIRECT_USE_DEBIAN_MIRROR is gone; see SPIRV_DIRECT_USE_DEBIAN_SOURCE.")

# These were defaults, not choices, and would hold git at 2025.1.
if("$CACHE{SPIRV_DIRECT_TOOLS_GIT_TAG}" STREQUAL f289d047f49fb60488301ec62bafab85573668cc)
  unset(SPIRV_DIRECT_TOOLS_GIT_TAG CACHE)
endif()
if("$CACHE{SPIRV_DIRECT_HEADERS_GIT_TAG}" STREQUAL 09913f088a1197aba4aefd300a876b2ebbaa3391)
  unset(SPIRV_DIRECT_HEADERS_GIT_TAG CACHE)
endif()
