spirv_direct_pass_sources(
  dead_code.cpp
  editing_pass.cpp
  known_debug_version.cpp
  redirect.cpp)
