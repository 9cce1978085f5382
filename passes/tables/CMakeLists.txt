spirv_direct_pass_sources(
  tables.cpp)
