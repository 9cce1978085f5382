# spirv_direct_add_shaders(<target> SOURCES <file>...
#   [TARGET_ENV <env>] [OUTPUT_DIRECTORY <dir>] [BASE_DIRECTORY <dir>] [HEADERS]
#   [STAGE <stage>] [ENTRY_POINT <name>] [DEPENDS <file or target>...]
#   [INCLUDE_DIRECTORIES <dir>...] [DEFINITIONS <name>[=<value>]...]
#   [VARIANT <name> <definition>...]...
#   [GLSLANG_FLAGS <flag>... | COMPILER <program> <argument>...] [LINE_FLAGS <flag>...]
#   [FLAGS <flag>...] [REPORT <file>])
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

# Sets OUT to the path of PROGRAM: a target, a path, or a name on the PATH.
function(_spirv_direct_find_compiler out program)
  if(TARGET "${program}")
    set(_spirv_direct_path $<TARGET_FILE:${program}>)
  elseif(program MATCHES "^\\$<")
    set(_spirv_direct_path "${program}")
  elseif(program MATCHES "/")
    cmake_path(ABSOLUTE_PATH program NORMALIZE OUTPUT_VARIABLE _spirv_direct_path)
  else()
    find_program(_spirv_direct_path "${program}" HINTS "$ENV{VULKAN_SDK}/bin" NO_CACHE)
  endif()
  if(NOT _spirv_direct_path)
    message(FATAL_ERROR "spirv_direct_add_shaders cannot find the COMPILER ${program}.")
  endif()
  set(${out} "${_spirv_direct_path}" PARENT_SCOPE)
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
  string(REGEX REPLACE "\\.spv$" "" name "${name}")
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

# Sets `variants` to their names, and `definitions_of_<name>`. Unlike
# cmake_parse_arguments, this keeps the uses of a repeated keyword apart.
function(_spirv_direct_read_variants keywords)
  set(names)
  set(state outside)
  foreach(word IN LISTS ARGN)
    if(word STREQUAL "VARIANT")
      set(state name)
    elseif(word IN_LIST keywords)
      set(state outside)
    elseif(state STREQUAL "name")
      if(NOT word MATCHES "^[A-Za-z0-9_-]+$" OR word IN_LIST names)
        message(FATAL_ERROR "VARIANT needs a new name of letters, digits, _ and -, not ${word}.")
      endif()
      set(name ${word})
      list(APPEND names ${name})
      set(definitions)
      set(definitions_of_${name} "" PARENT_SCOPE)
      set(state definitions)
    elseif(state STREQUAL "definitions")
      list(APPEND definitions "${word}")
      set(definitions_of_${name} "${definitions}" PARENT_SCOPE)
    endif()
  endforeach()
  set(variants "${names}" PARENT_SCOPE)
endfunction()

# Adds the rule for one module, and adds to `modules`, `names` and `all_outputs`.
# An empty PROGRAM stands for a prebuilt module. The other settings are those of
# the calling spirv_direct_add_shaders.
function(_spirv_direct_add_module source name program definitions)
  cmake_path(APPEND output_dir "${name}.spv" OUTPUT_VARIABLE module)
  file(REAL_PATH "${source}" real_source)
  file(REAL_PATH "${module}" real_module)
  if(real_source STREQUAL real_module)
    message(FATAL_ERROR "${source} would be overwritten. Use another OUTPUT_DIRECTORY.")
  endif()
  _spirv_direct_claim("${module}" "${source}")
  set(outputs "${module}")
  set(symbol)
  if(arg_HEADERS)
    string(MAKE_C_IDENTIFIER "${name}.spv" symbol)
    _spirv_direct_claim("the symbol ${symbol} of ${target}" "${source}")
    list(APPEND outputs "${module}.h")
  endif()
  set(with_lines)
  if(may_report)
    set(with_lines "${CMAKE_CURRENT_BINARY_DIR}/${report_input}/${name}.spv")
    list(APPEND outputs "${with_lines}")
  endif()
  set(depfile)
  set(depfile_option)
  if(program AND (NOT arg_COMPILER OR arg_COMPILER MATCHES "{depfile}"))
    set(depfile "${work_dir}/${name}.d")
    set(depfile_option DEPFILE "${depfile}")
  endif()

  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}"
      "-DSOURCE=${source}" "-DMODULE=${module}" "-DSYMBOL=${symbol}" "-DDEPFILE=${depfile}"
      "-DUNOPTIMIZED=${work_dir}/${name}.spv" "-DWITH_LINES=${with_lines}"
      "-DPROGRAM=${program}" "-DARGUMENTS=${arg_COMPILER}" "-DLINE_FLAGS=${arg_LINE_FLAGS}"
      "-DTARGET_ENV=${arg_TARGET_ENV}" "-DSTAGE=${arg_STAGE}" "-DENTRY_POINT=${arg_ENTRY_POINT}"
      "-DSOURCE_DIR=${CMAKE_CURRENT_SOURCE_DIR}" "-DINCLUDE_DIRECTORIES=${arg_INCLUDE_DIRECTORIES}"
      "-DDEFINITIONS=${definitions}" "-DGLSLANG_FLAGS=${arg_GLSLANG_FLAGS}"
      -DOPTIMIZER=$<TARGET_FILE:spirv-direct::spirv-direct> "-DFLAGS=${arg_FLAGS}"
      "-DREPORT=${arg_REPORT}" -P "${scripts}/CompileShader.cmake"
    DEPENDS "${source}" ${program} spirv-direct::spirv-direct ${arg_DEPENDS}
      "${scripts}/CompileShader.cmake" "${scripts}/ShaderFlags.cmake"
    ${depfile_option}
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  set(modules ${modules} "${module}" PARENT_SCOPE)
  set(names ${names} "${name}.spv" PARENT_SCOPE)
  set(all_outputs ${all_outputs} ${outputs} PARENT_SCOPE)
endfunction()

# Adds the rule that reports on all modules, and adds to `all_outputs`.
function(_spirv_direct_add_report)
  set(list "${work_dir}/modules.txt")
  file(CONFIGURE OUTPUT "${list}" CONTENT "@names@" @ONLY)
  set(stamp "${work_dir}/report.stamp")
  if(arg_REPORT)
    _spirv_direct_claim("${arg_REPORT}" "the target ${target}")
  endif()
  add_custom_command(OUTPUT "${stamp}" ${arg_REPORT}
    COMMAND "${CMAKE_COMMAND}"
      "-DNAME=${target}" "-DFOLDER=${report_input}" "-DLIST=${list}" "-DSTAMP=${stamp}"
      -DOPTIMIZER=$<TARGET_FILE:spirv-direct::spirv-direct> "-DTARGET_ENV=${arg_TARGET_ENV}"
      "-DFLAGS=${arg_FLAGS}" "-DREPORT=${arg_REPORT}" -P "${scripts}/ReportOnShaders.cmake"
    DEPENDS ${all_outputs} "${list}" "${scripts}/ReportOnShaders.cmake"
    COMMENT "Reporting on the shaders of ${target}"
    VERBATIM)
  set(all_outputs ${all_outputs} "${stamp}" ${arg_REPORT} PARENT_SCOPE)
endfunction()

function(spirv_direct_add_shaders target)
  set(values TARGET_ENV OUTPUT_DIRECTORY BASE_DIRECTORY STAGE ENTRY_POINT REPORT)
  set(lists SOURCES DEPENDS INCLUDE_DIRECTORIES DEFINITIONS VARIANT
    GLSLANG_FLAGS COMPILER LINE_FLAGS FLAGS)
  cmake_parse_arguments(PARSE_ARGV 1 arg HEADERS "${values}" "${lists}")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: spirv_direct_add_shaders(<target> SOURCES <file>... [options])")
  endif()
  if(NOT TARGET spirv-direct::spirv-direct)
    message(FATAL_ERROR "spirv-direct was found in another folder of the project. "
      "Call find_package(spirv-direct) here or above, or give it GLOBAL.")
  endif()
  _spirv_direct_read_variants("HEADERS;${values};${lists}" ${ARGN})
  if(NOT arg_TARGET_ENV)
    set(arg_TARGET_ENV vulkan1.1)
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    NORMALIZE OUTPUT_VARIABLE output_dir)
  set(work_dir "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.shaders")
  set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")

  set(compiler)
  if(arg_COMPILER)
    if(NOT arg_COMPILER MATCHES "{in}" OR NOT arg_COMPILER MATCHES "{out}")
      message(FATAL_ERROR "COMPILER needs {in} and {out}, as in: glslc {in} -o {out}")
    elseif(arg_GLSLANG_FLAGS OR arg_STAGE OR arg_ENTRY_POINT)
      message(FATAL_ERROR "GLSLANG_FLAGS, STAGE and ENTRY_POINT are for glslang. "
        "Put the compiler's own flags in COMPILER.")
    endif()
    list(POP_FRONT arg_COMPILER program)
    _spirv_direct_find_compiler(compiler "${program}")
  endif()
  if(NOT arg_ENTRY_POINT)
    set(arg_ENTRY_POINT main)
  endif()
  if(NOT arg_LINE_FLAGS AND (NOT arg_COMPILER OR compiler MATCHES "glslc[^/]*$"))
    set(arg_LINE_FLAGS -g)
  endif()

  # Relative, so that a report names its modules alike on every machine.
  set(report_input ${target}.unoptimized)
  include("${scripts}/ShaderFlags.cmake")
  set(may_report OFF)
  if(arg_REPORT)
    cmake_path(ABSOLUTE_PATH arg_REPORT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    set(may_report ON)
  elseif(arg_FLAGS MATCHES "${reporting_flag}|\\$<TARGET_PROPERTY")
    set(may_report ON)
  endif()

  set(stages vert|tesc|tese|geom|frag|comp|mesh|task|rgen|rint|rahit|rchit|rmiss|rcall)
  set(modules)
  set(names)
  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    _spirv_direct_locate_source(source "${source}")
    _spirv_direct_name_shader(name "${source}" "${arg_BASE_DIRECTORY}")
    if(source MATCHES "\\.spv$")
      _spirv_direct_add_module("${source}" "${name}" "" "")
      continue()
    endif()
    if(NOT arg_COMPILER AND NOT arg_STAGE AND NOT source MATCHES "\\.(${stages})(\\.[gh]lsl)?$")
      message(FATAL_ERROR "The name of ${source} does not tell its stage. Set STAGE.")
    endif()
    if(NOT compiler)
      _spirv_direct_find_glslang(compiler)
    endif()
    if(variants STREQUAL "")
      _spirv_direct_add_module("${source}" "${name}" "${compiler}" "${arg_DEFINITIONS}")
    endif()
    foreach(variant IN LISTS variants)
      _spirv_direct_add_module("${source}" "${name}.${variant}" "${compiler}"
        "${arg_DEFINITIONS};${definitions_of_${variant}}")
    endforeach()
  endforeach()
  if(may_report)
    _spirv_direct_add_report()
  endif()

  add_custom_target(${target}-build ALL DEPENDS ${all_outputs})
  add_library(${target} INTERFACE)
  add_dependencies(${target} ${target}-build)
  target_include_directories(${target} INTERFACE "${output_dir}")
  set_target_properties(${target} PROPERTIES SPIRV_DIRECT_MODULES "${modules}")
endfunction()

cmake_policy(POP)
