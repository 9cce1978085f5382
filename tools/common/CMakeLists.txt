# Runs passes safely: files, input checks and validation. Knows no pass of ours.
spirv_direct_add_objects(spirv-direct-common
  file_id.cpp
  files.cpp
  legalized_operands.cpp
  limits.cpp
  module_check.cpp
  pipeline.cpp
  platform.cpp
  pointer_rules.cpp
  replace_file_$<IF:$<BOOL:${UNIX}>,posix,portable>.cpp
  round_trip.cpp
  strip_debug_set.cpp
  too_new.cpp
  validator_workarounds.cpp
  validation.cpp)
