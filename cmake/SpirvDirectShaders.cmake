# spirv_direct_add_shaders(<target> SOURCES <file>...
#   [TARGET_ENV <env>] [OUTPUT_DIRECTORY <dir>] [HEADERS]
#   [STAGE <stage>] [ENTRY_POINT <name>]
#   [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <name>[=<value>]...]
#   [GLSLANG_FLAGS <flag>...] [FLAGS <flag>...])
#
# Compiles, optimizes and validates each shader, in a build rule of its own.
# docs/integration.md describes the arguments.

cmake_policy(PUSH)
cmake_policy(VERSION 3.24)

# Sets OUT to the command that runs glslang: a parent's target, or a program.
function(_spirv_direct_find_glslang out)
  if(TARGET glslang-standalone AND NOT SPIRV_DIRECT_GLSLANG)
    set(${out} glslang-standalone PARENT_SCOPE)
    return()
  endif()
  find_program(SPIRV_DIRECT_GLSLANG NAMES glslang glslangValidator
    HINTS "$ENV{VULKAN_SDK}/bin" DOC "The glslang that compiles shaders")
  if(NOT SPIRV_DIRECT_GLSLANG)
    message(FATAL_ERROR "spirv_direct_add_shaders needs glslang: install it "
      "(glslang-tools on Debian), or set SPIRV_DIRECT_GLSLANG.")
  endif()
  set(${out} "${SPIRV_DIRECT_GLSLANG}" PARENT_SCOPE)
endfunction()

# Sets OUT to the flags that tell glslang the language and the stage of SOURCE.
function(_spirv_direct_language_flags out source stage entry_point)
  set(flags)
  if(stage)
    list(APPEND flags -S ${stage})
  endif()
  if(source MATCHES "\\.hlsl$")
    list(APPEND flags -D -e ${entry_point})
  endif()
  set(${out} ${flags} PARENT_SCOPE)
endfunction()

function(spirv_direct_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS"
    "TARGET_ENV;OUTPUT_DIRECTORY;STAGE;ENTRY_POINT"
    "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;GLSLANG_FLAGS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: spirv_direct_add_shaders(<target> SOURCES <file>... [options])")
  endif()
  if(NOT arg_TARGET_ENV)
    set(arg_TARGET_ENV vulkan1.1)
  endif()
  if(NOT arg_ENTRY_POINT)
    set(arg_ENTRY_POINT main)
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    NORMALIZE OUTPUT_VARIABLE output_dir)
  if(NOT "--direct" IN_LIST arg_FLAGS AND NOT "--direct-O" IN_LIST arg_FLAGS)
    list(PREPEND arg_FLAGS --direct-O)
  endif()

  _spirv_direct_find_glslang(glslang)
  set(glslang_flags -V --quiet --target-env ${arg_TARGET_ENV} ${arg_GLSLANG_FLAGS})
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH directory)
    list(APPEND glslang_flags "-I${directory}")
  endforeach()
  foreach(definition IN LISTS arg_DEFINITIONS)
    list(APPEND glslang_flags "-D${definition}")
  endforeach()

  set(work_dir "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.shaders")
  set(header_script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WriteShaderHeader.cmake")
  set(modules)
  set(symbols)
  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    string(MAKE_C_IDENTIFIER "${name}.spv" symbol)
    set(module "${output_dir}/${name}.spv")
    if(module IN_LIST modules OR (arg_HEADERS AND symbol IN_LIST symbols))
      message(FATAL_ERROR "${target}: the name of ${source} clashes with that of another shader")
    endif()
    list(APPEND modules "${module}")
    list(APPEND symbols ${symbol})

    _spirv_direct_language_flags(language_flags "${source}" "${arg_STAGE}" ${arg_ENTRY_POINT})
    set(outputs "${module}")
    set(header_command)
    if(arg_HEADERS)
      list(APPEND outputs "${module}.h")
      set(header_command COMMAND "${CMAKE_COMMAND}"
        "-DMODULE=${module}" -DSYMBOL=${symbol} -P "${header_script}")
    endif()
    list(APPEND all_outputs ${outputs})
    add_custom_command(OUTPUT ${outputs}
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${work_dir}" "${output_dir}"
      COMMAND "${glslang}" ${glslang_flags} ${language_flags} "${source}"
        -o "${module}" --depfile "${work_dir}/${name}.d"
      COMMAND spirv-direct::spirv-direct --quiet --target-env=${arg_TARGET_ENV} ${arg_FLAGS}
        --in-place "${module}"
      ${header_command}
      DEPENDS "${source}" "${glslang}" spirv-direct::spirv-direct "${header_script}"
      DEPFILE "${work_dir}/${name}.d"
      COMMENT "Compiling shader ${name}"
      VERBATIM)
  endforeach()

  add_custom_target(${target}-build ALL DEPENDS ${all_outputs})
  add_library(${target} INTERFACE)
  add_dependencies(${target} ${target}-build)
  target_include_directories(${target} INTERFACE "${output_dir}")
  set_target_properties(${target} PROPERTIES SPIRV_DIRECT_MODULES "${modules}")
endfunction()

cmake_policy(POP)
