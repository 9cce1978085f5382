# The passes, as objects that both the plugin and the static library take.
spirv_direct_add_objects(spirv-direct-passes
  analysis/access_path.cpp
  analysis/accesses.cpp
  analysis/aliasing.cpp
  analysis/argument_plan.cpp
  analysis/call_graph.cpp
  analysis/control_flow.cpp
  analysis/cost.cpp
  analysis/counted_loops.cpp
  analysis/damage.cpp
  analysis/decorations.cpp
  analysis/forwarding_plan.cpp
  analysis/function_analysis.cpp
  analysis/liveness.cpp
  analysis/memory_versions.cpp
  analysis/module_index.cpp
  analysis/opcode_effects.cpp
  analysis/origin.cpp
  analysis/origin_parts.cpp
  analysis/origin_patterns.cpp
  analysis/origin_template.cpp
  analysis/origins.cpp
  analysis/origins_in_locals.cpp
  analysis/parameter_reads.cpp
  analysis/placement.cpp
  analysis/returned_origin.cpp
  analysis/statistics.cpp
  analysis/summarize.cpp
  analysis/summary.cpp
  analysis/uniformity.cpp
  analysis/universal_limits.cpp
  analysis/value_numbers.cpp
  analysis/value_parts.cpp
  analysis/variants.cpp
  base/editing_pass.cpp
  copies/build_in_destination.cpp
  copies/dead_stores.cpp
  copies/destination_plan.cpp
  copies/driver.cpp
  copies/empty_loops.cpp
  copies/forward_reads.cpp
  copies/global_copies.cpp
  copies/narrow_loads.cpp
  copies/remember_sources.cpp
  copies/results_from_source.cpp
  copies/return_in_place.cpp
  copies/shrink_variables.cpp
  copies/source_choice.cpp
  copies/write_back.cpp
  direct_variable_access_pass.cpp
  inline_pointer_lets_pass.cpp
  pipelines.cpp
  pointers/arguments.cpp
  pointers/capabilities.cpp
  pointers/merge_indices.cpp
  pointers/merge_plan.cpp
  propagate_array_copies_pass.cpp
  remark_format.cpp
  remarks/census.cpp
  remarks/explain.cpp
  remarks/remark_passes.cpp
  rewrite/builder.cpp
  rewrite/cloner.cpp
  rewrite/conversions.cpp
  rewrite/dead_code.cpp
  rewrite/debug_info.cpp
  rewrite/debug_lines.cpp
  rewrite/declarations.cpp
  rewrite/editor.cpp
  rewrite/interfaces.cpp
  rewrite/materializer.cpp
  rewrite/redirect.cpp
  rewrite/specializer.cpp
  source/cross_faults.cpp
  source/debug_values.cpp
  source/global_mentions.cpp
  source/languages.cpp
  source/name_rules.cpp
  source/name_table.cpp
  source/rename_conflicts.cpp
  source/scopes.cpp
  source/statements.cpp
  source/value_names.cpp
  source/value_to_let.cpp
  stock/constant_folds.cpp
  stock/debug_version.cpp
  stock/folder.cpp
  stock/guards.cpp
  stock/hazards.cpp
  stock/pointer_shields.cpp
  stock/recipe.cpp
  stock/unroll_hazards.cpp
  stock/wrapped_passes.cpp)

# SPIRV-Tools' headers take longer to compile than most of these files do.
option(SPIRV_DIRECT_UNITY_BUILD "Compile the passes several files at a time" ON)
set_target_properties(spirv-direct-passes PROPERTIES
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ${SPIRV_DIRECT_UNITY_BUILD}
  UNITY_BUILD_BATCH_SIZE 8)
# A build that switches checks off replaces this one object.
set_source_files_properties(analysis/statistics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(spirv-direct-passes PUBLIC ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  target_compile_options(spirv-direct-passes PRIVATE -fno-semantic-interposition)
endif()
