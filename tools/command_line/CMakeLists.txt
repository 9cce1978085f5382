# The command line of upstream's spirv-opt, which both programs take.
spirv_direct_add_objects(spirv-direct-command-line
  arguments.cpp
  upstream_main.cpp)

# What upstream's main needs besides, built without our warnings or checks.
add_library(spirv-direct-upstream-tool-code OBJECT
  ${spirv-tools_SOURCE_DIR}/tools/io.cpp
  ${spirv-tools_SOURCE_DIR}/tools/util/cli_consumer.cpp)
target_link_libraries(spirv-direct-upstream-tool-code PRIVATE spirv-direct::pass-headers)
