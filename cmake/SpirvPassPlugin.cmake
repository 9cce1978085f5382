# spirv_add_pass_plugin(<target> <source>...)
#
# Builds lib<target>.so for `spirv-opt --load-pass`. It links no part of
# SPIRV-Tools: the host provides that when it loads the plugin.
function(spirv_add_pass_plugin target)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE spirv-direct::pass-headers)
  if(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-undefined,dynamic_lookup")
  endif()
endfunction()
