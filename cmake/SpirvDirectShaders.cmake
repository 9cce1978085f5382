# spirv_direct_add_shaders(<target> SOURCES <file>...
#   [TARGET_ENV <env>] [OUTPUT_DIRECTORY <dir>] [BASE_DIRECTORY <dir>] [HEADERS]
#   [STAGE <stage>] [ENTRY_POINT <name>] [DEPENDS <file or target>...]
#   [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <name>[=<value>]...]
#   [GLSLANG_FLAGS <flag>...] [FLAGS <flag>...])
#
# Compiles, optimizes and validates each shader, in a build rule of its own.
# docs/integration.md describes the arguments.

cmake_policy(PUSH)
cmake_policy(VERSION 3.24)

# Sets OUT to the path of glslang: that of a parent's target, or a program.
function(_spirv_direct_find_glslang out)
  if(TARGET glslang-standalone AND NOT SPIRV_DIRECT_GLSLANG)
    set(${out} $<TARGET_FILE:glslang-standalone> PARENT_SCOPE)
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

# Sets OUT to the absolute path of SOURCE, which may be generated.
function(_spirv_direct_locate_source out source)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE
    OUTPUT_VARIABLE path)
  get_source_file_property(is_generated "${path}" GENERATED)
  if(NOT is_generated)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE path)
  endif()
  set(${out} "${path}" PARENT_SCOPE)
endfunction()

# Sets OUT to the name of SOURCE's module in the output folder, without ".spv".
function(_spirv_direct_name_shader out source base_dir)
  cmake_path(GET source FILENAME name)
  if(base_dir)
    cmake_path(ABSOLUTE_PATH base_dir NORMALIZE)
    cmake_path(IS_PREFIX base_dir "${source}" is_inside)
    if(is_inside)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base_dir}" OUTPUT_VARIABLE name)
    endif()
  endif()
  set(${out} "${name}" PARENT_SCOPE)
endfunction()

# Make would let two rules write one file, and keep either's result.
function(_spirv_direct_claim product source)
  get_property(owner GLOBAL PROPERTY "spirv-direct: ${product}")
  if(owner)
    message(FATAL_ERROR "${owner} and ${source} would both make ${product}. "
      "Set BASE_DIRECTORY to keep their folders, or use another OUTPUT_DIRECTORY.")
  endif()
  set_property(GLOBAL PROPERTY "spirv-direct: ${product}" "${source}")
endfunction()

function(spirv_direct_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS"
    "TARGET_ENV;OUTPUT_DIRECTORY;BASE_DIRECTORY;STAGE;ENTRY_POINT"
    "SOURCES;DEPENDS;INCLUDE_DIRECTORIES;DEFINITIONS;GLSLANG_FLAGS;FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: spirv_direct_add_shaders(<target> SOURCES <file>... [options])")
  endif()
  if(NOT TARGET spirv-direct::spirv-direct)
    message(FATAL_ERROR "spirv-direct was found in another folder of the project. "
      "Call find_package(spirv-direct) here or above, or give it GLOBAL.")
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
  _spirv_direct_find_glslang(glslang)
  set(stages vert|tesc|tese|geom|frag|comp|mesh|task|rgen|rint|rahit|rchit|rmiss|rcall)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileShader.cmake")

  set(modules)
  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    _spirv_direct_locate_source(source "${source}")
    if(NOT arg_STAGE AND NOT source MATCHES "\\.(${stages})(\\.[gh]lsl)?$")
      message(FATAL_ERROR "The name of ${source} does not tell its stage. Set STAGE.")
    endif()
    _spirv_direct_name_shader(name "${source}" "${arg_BASE_DIRECTORY}")
    cmake_path(APPEND output_dir "${name}.spv" OUTPUT_VARIABLE module)
    _spirv_direct_claim("${module}" "${source}")
    set(outputs "${module}")
    set(symbol)
    if(arg_HEADERS)
      string(MAKE_C_IDENTIFIER "${name}.spv" symbol)
      _spirv_direct_claim("the symbol ${symbol} of ${target}" "${source}")
      list(APPEND outputs "${module}.h")
    endif()
    list(APPEND modules "${module}")
    list(APPEND all_outputs ${outputs})

    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.shaders/${name}.d")
    add_custom_command(OUTPUT ${outputs}
      COMMAND "${CMAKE_COMMAND}"
        "-DSOURCE=${source}" "-DMODULE=${module}" "-DSYMBOL=${symbol}" "-DDEPFILE=${depfile}"
        "-DGLSLANG=${glslang}" -DOPTIMIZER=$<TARGET_FILE:spirv-direct::spirv-direct>
        "-DTARGET_ENV=${arg_TARGET_ENV}" "-DSTAGE=${arg_STAGE}" "-DENTRY_POINT=${arg_ENTRY_POINT}"
        "-DSOURCE_DIR=${CMAKE_CURRENT_SOURCE_DIR}" "-DINCLUDE_DIRECTORIES=${arg_INCLUDE_DIRECTORIES}"
        "-DDEFINITIONS=${arg_DEFINITIONS}" "-DGLSLANG_FLAGS=${arg_GLSLANG_FLAGS}"
        "-DFLAGS=${arg_FLAGS}" -P "${script}"
      DEPENDS "${source}" "${glslang}" spirv-direct::spirv-direct "${script}" ${arg_DEPENDS}
      DEPFILE "${depfile}"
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
