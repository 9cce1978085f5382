# Fetches pinned sources: through the machine's Debian mirror where there is
# one, otherwise with git.

include(FetchContent)

option(SPIRV_DIRECT_USE_DEBIAN_MIRROR
  "Fetch sources through the machine's Debian mirror, if it has one" ON)

# Downloads POOL_PATH to FILE, if the machine has a Debian mirror that serves
# it. apt's own downloader knows the machine's proxies and credentials.
function(spirv_direct_download_from_debian pool_path sha256 file)
  find_program(SPIRV_DIRECT_APT_HELPER apt-helper PATHS /usr/lib/apt)
  mark_as_advanced(SPIRV_DIRECT_APT_HELPER)
  if(NOT SPIRV_DIRECT_APT_HELPER)
    return()
  endif()
  execute_process(
    COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "[^\n]+" mirror "${mirrors}")
  if(NOT mirror)
    return()
  endif()
  message(STATUS "Downloading ${pool_path} from the Debian mirror")
  cmake_path(GET file PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")
  execute_process(
    COMMAND "${SPIRV_DIRECT_APT_HELPER}" download-file
      "${mirror}pool/main/${pool_path}" "${file}.part" "SHA256:${sha256}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE error)
  if(failed)
    message(STATUS "The mirror did not serve it, so git will: ${error}")
  else()
    file(RENAME "${file}.part" "${file}")
  endif()
endfunction()

# Declares the source NAME. SOURCE_SUBDIR names no directory, so that
# FetchContent only unpacks it.
function(spirv_direct_declare_source name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "POOL_PATH;SHA256;GIT_URL;GIT_TAG" "")
  cmake_path(GET arg_POOL_PATH FILENAME archive)
  set(archive "${FETCHCONTENT_BASE_DIR}/${archive}")
  if(SPIRV_DIRECT_USE_DEBIAN_MIRROR AND NOT EXISTS "${archive}")
    spirv_direct_download_from_debian("${arg_POOL_PATH}" ${arg_SHA256} "${archive}")
  endif()
  if(SPIRV_DIRECT_USE_DEBIAN_MIRROR AND EXISTS "${archive}")
    FetchContent_Declare(${name} URL "${archive}" URL_HASH SHA256=${arg_SHA256}
      DOWNLOAD_EXTRACT_TIMESTAMP ON SOURCE_SUBDIR none)
  else()
    FetchContent_Declare(${name} GIT_REPOSITORY "${arg_GIT_URL}" GIT_TAG "${arg_GIT_TAG}"
      GIT_PROGRESS ON SOURCE_SUBDIR none)
  endif()
endfunction()
