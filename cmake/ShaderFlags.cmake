# Divides the FLAGS of spirv_direct_add_shaders between its two steps.

# Matches a flag of spirv-direct that reports on copies, and changes no module.
set(reporting_flag "--(direct-(remarks|all-remarks|warnings|sarif)|check|json|(write-)?baseline)")

# Sets `pass_flags` and `reporting_flags` from FLAGS.
function(divide_flags)
  # To spirv-direct, -O and -Os are --direct-O and --direct-Os.
  if(NOT FLAGS MATCHES "(^|;)(--direct|(--direct)?-Os?)(;|$)")
    list(PREPEND FLAGS --direct-O)
  endif()
  set(pass_flags --quiet --target-env=${TARGET_ENV} ${FLAGS})
  set(reporting_flags ${FLAGS})
  list(FILTER pass_flags EXCLUDE REGEX "^${reporting_flag}")
  list(FILTER reporting_flags INCLUDE REGEX "^${reporting_flag}")
  set(pass_flags "${pass_flags}" PARENT_SCOPE)
  set(reporting_flags "${reporting_flags}" PARENT_SCOPE)
endfunction()
