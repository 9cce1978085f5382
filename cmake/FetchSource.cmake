# Fetches pinned sources: with git, or through the machine's Debian mirror.

include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/UpgradeCache.cmake")

option(SPIRV_DIRECT_USE_DEBIAN_SOURCE
  "Take SPIRV-Tools 2025.1 from the Debian mirror, not the current release from git" OFF)

# Downloads POOL_PATH to FILE. apt's own downloader knows the machine's proxies
# and credentials.
function(spirv_direct_download_from_debian pool_path sha256 file)
  set(remedy "With -DSPIRV_DIRECT_USE_DEBIAN_SOURCE=OFF, or scripts/setup --current, "
    "git fetches the current release instead.")
  execute_process(
    COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "[^\n]+" mirror "${mirrors}")
  if(NOT mirror)
    message(FATAL_ERROR "apt knows no Debian mirror; on Debian, run apt-get update. " ${remedy})
  endif()
  message(STATUS "Downloading ${pool_path} from the Debian mirror")
  cmake_path(GET file PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  execute_process(
    COMMAND /usr/lib/apt/apt-helper download-file
      "${mirror}pool/main/${pool_path}" "${file}.part" "SHA256:${sha256}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE error)
  if(failed)
    message(FATAL_ERROR "The Debian mirror did not serve ${pool_path}: ${error}" ${remedy})
  endif()
  file(RENAME "${file}.part" "${file}")
endfunction()

# Declares the source NAME. SOURCE_SUBDIR names no directory, so that
# FetchContent only unpacks it.
function(spirv_direct_declare_source name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "POOL_PATH;SHA256;GIT_URL;GIT_TAG" "")
  # FetchContent remembers that it cloned, also after an archive replaced the clone.
  if(NOT "${SPIRV_DIRECT_${name}_IS_DEBIANS}" STREQUAL "${SPIRV_DIRECT_USE_DEBIAN_SOURCE}")
    file(REMOVE_RECURSE "${FETCHCONTENT_BASE_DIR}/${name}-subbuild")
    set(SPIRV_DIRECT_${name}_IS_DEBIANS "${SPIRV_DIRECT_USE_DEBIAN_SOURCE}" CACHE INTERNAL "")
  endif()
  if(SPIRV_DIRECT_USE_DEBIAN_SOURCE)
    cmake_path(GET arg_POOL_PATH FILENAME archive)
    set(archive "${FETCHCONTENT_BASE_DIR}/${archive}")
    string(TOUPPER ${name} upper_name)
    if(NOT EXISTS "${archive}" AND NOT FETCHCONTENT_SOURCE_DIR_${upper_name})
      spirv_direct_download_from_debian("${arg_POOL_PATH}" ${arg_SHA256} "${archive}")
    endif()
    # With the archive's own times, objects of another release would look newer.
    FetchContent_Declare(${name} URL "${archive}" URL_HASH SHA256=${arg_SHA256}
      DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR none)
  else()
    FetchContent_Declare(${name} GIT_REPOSITORY "${arg_GIT_URL}" GIT_TAG "${arg_GIT_TAG}"
      GIT_PROGRESS ON SOURCE_SUBDIR none)
  endif()
endfunction()
