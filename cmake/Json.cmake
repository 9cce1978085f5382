# Provides nlohmann_json::nlohmann_json, which is headers only: a parent's, the
# system's, or a pinned release.

if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.9 QUIET)
endif()

if(NOT TARGET nlohmann_json::nlohmann_json)
  spirv_direct_declare_source(spirv-direct-json
    POOL_PATH n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
    SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
    GIT_URL https://github.com/nlohmann/json.git GIT_TAG v3.11.3)
  FetchContent_MakeAvailable(spirv-direct-json)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  target_include_directories(nlohmann_json::nlohmann_json
    INTERFACE "${spirv-direct-json_SOURCE_DIR}/single_include")
endif()
