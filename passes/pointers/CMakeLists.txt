spirv_direct_pass_sources(
  arguments.cpp
  capabilities.cpp
  merge_indices.cpp
  merge_plan.cpp)
