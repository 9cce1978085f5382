spirv_direct_pass_sources(
  explain.cpp
  find_copies.cpp
  remark_passes.cpp)
