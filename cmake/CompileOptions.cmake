# Gives TARGET the project's warnings.
function(spirv_direct_warnings target)
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wnon-virtual-dtor
    -Wno-missing-field-initializers $<$<BOOL:${SPIRV_DIRECT_WERROR}>:-Werror>)
endfunction()

# SPIRV-Tools' private headers and ours, with the flags that code which derives
# from its classes needs. Links nothing.
add_library(spirv-direct-pass-headers INTERFACE)
add_library(spirv-direct::pass-headers ALIAS spirv-direct-pass-headers)
set_target_properties(spirv-direct-pass-headers PROPERTIES EXPORT_NAME pass-headers)
target_include_directories(spirv-direct-pass-headers INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
target_include_directories(spirv-direct-pass-headers SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${spirv-tools_SOURCE_DIR}>"
  "$<BUILD_INTERFACE:$<TARGET_PROPERTY:SPIRV-Tools-opt,INCLUDE_DIRECTORIES>>")
target_compile_features(spirv-direct-pass-headers INTERFACE cxx_std_17)
if(NOT MSVC)
  target_compile_options(spirv-direct-pass-headers INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti;-fno-exceptions>")
endif()
# Some of those headers are generated.
add_dependencies(spirv-direct-pass-headers ${SPIRV_DIRECT_TOOLS_CORE})

# Lets TARGET include those headers.
function(spirv_direct_use_optimizer_headers target)
  target_link_libraries(${target} PRIVATE spirv-direct::pass-headers)
endfunction()

# Adds objects that programs, the plugin and the static library can all take.
function(spirv_direct_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  spirv_direct_use_optimizer_headers(${target})
  spirv_direct_warnings(${target})
endfunction()
