# The last step of spirv_direct_add_shaders, if remarks are wanted: one run of
# spirv-direct on FOLDER, which has the target's unoptimized modules with their
# source lines. The file LIST names them.

cmake_minimum_required(VERSION 3.24)
include("${CMAKE_CURRENT_LIST_DIR}/ShaderFlags.cmake")

# A shader that left the target must leave the report.
function(remove_old_modules)
  file(READ "${LIST}" names)
  string(STRIP "${names}" names)
  cmake_path(ABSOLUTE_PATH FOLDER)
  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${FOLDER}")
  file(GLOB_RECURSE present RELATIVE "${FOLDER}" "${pattern}/*.spv")
  foreach(name IN LISTS present)
    if(NOT name IN_LIST names)
      file(REMOVE "${FOLDER}/${name}")
    endif()
  endforeach()
endfunction()

file(REMOVE "${STAMP}")
divide_flags()
if(REPORT)
  cmake_path(GET REPORT PARENT_PATH report_folder)
  file(MAKE_DIRECTORY "${report_folder}")
  list(APPEND reporting_flags "--json=${REPORT}")
endif()

if(reporting_flags)
  remove_old_modules()
  # Only --check runs without an output.
  set(scratch "${STAMP}.modules")
  if(NOT reporting_flags MATCHES "(^|;)--check(=|;|$)")
    list(APPEND reporting_flags -o "${scratch}/")
  endif()
  execute_process(COMMAND "${OPTIMIZER}" ${pass_flags} ${reporting_flags} "${FOLDER}"
    RESULT_VARIABLE failed)
  file(REMOVE_RECURSE "${scratch}")
  if(failed)
    message(FATAL_ERROR "spirv-direct found fault with the shaders of ${NAME}: ${failed}")
  endif()
endif()
file(TOUCH "${STAMP}")
