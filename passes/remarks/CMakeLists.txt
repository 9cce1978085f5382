spirv_direct_pass_sources(
  array_usage.cpp
  explain.cpp
  find_copies.cpp
  provenance.cpp
  remark_passes.cpp
  source_terms.cpp)
