# Fetches SPIRV-Tools and its SPIRV-Headers: with git the current release
# (2026.3, tag vulkan-sdk-1.4.357.0), or from Debian 2025.1.

set(SPIRV_DIRECT_TOOLS_GIT_URL https://github.com/KhronosGroup/SPIRV-Tools.git
  CACHE STRING "Where git fetches SPIRV-Tools")
set(SPIRV_DIRECT_TOOLS_GIT_TAG ""
  CACHE STRING "The revision of SPIRV-Tools that git fetches; empty for the current release")
set(SPIRV_DIRECT_HEADERS_GIT_URL https://github.com/KhronosGroup/SPIRV-Headers.git
  CACHE STRING "Where git fetches SPIRV-Headers")
set(SPIRV_DIRECT_HEADERS_GIT_TAG ""
  CACHE STRING "The revision of SPIRV-Headers that git fetches; empty for the current release")

# The commits stay out of the cache, so that a build folder follows a new pin.
if(SPIRV_DIRECT_TOOLS_GIT_TAG STREQUAL "")
  set(SPIRV_DIRECT_TOOLS_GIT_TAG 9a49b0883b9b635689a85b5647dbfcb223268151)
endif()
if(SPIRV_DIRECT_HEADERS_GIT_TAG STREQUAL "")
  set(SPIRV_DIRECT_HEADERS_GIT_TAG 29981f65241605e08b0ede4cfeb999fe3b723c6a)
endif()

spirv_direct_declare_source(spirv-headers
  POOL_PATH s/spirv-headers/spirv-headers_1.6.1+1.4.309.0.orig.tar.gz
  SHA256 64ea06bf123c5c063a6be01dd45adec6a30cc0862000781ca18f9104693b722c
  GIT_URL "${SPIRV_DIRECT_HEADERS_GIT_URL}" GIT_TAG "${SPIRV_DIRECT_HEADERS_GIT_TAG}")
spirv_direct_declare_source(spirv-tools
  POOL_PATH s/spirv-tools/spirv-tools_2025.1~rc1.orig.tar.gz
  SHA256 6895160d5a842552eda6412440747cbadddd47005957bc43bb03926162686777
  GIT_URL "${SPIRV_DIRECT_TOOLS_GIT_URL}" GIT_TAG "${SPIRV_DIRECT_TOOLS_GIT_TAG}")
FetchContent_MakeAvailable(spirv-headers spirv-tools)

set(SPIRV-Headers_SOURCE_DIR "${spirv-headers_SOURCE_DIR}")
