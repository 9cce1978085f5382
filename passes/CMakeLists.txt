# The passes, as objects that both the plugin and the static library take.
spirv_direct_add_objects(spirv-direct-passes
  analysis/accesses.cpp
  analysis/aliasing.cpp
  analysis/counted_loops.cpp
  analysis/function_analysis.cpp
  analysis/function_summary.cpp
  analysis/liveness.cpp
  analysis/memory_versions.cpp
  analysis/module_facts.cpp
  analysis/opcode_effects.cpp
  analysis/part_sets.cpp
  analysis/reaching_definitions.cpp
  analysis/statistics.cpp
  analysis/uniformity.cpp
  analysis/value_numbers.cpp
  analysis/value_parts.cpp
  copies/argument_plan.cpp
  copies/build_in_destination.cpp
  copies/copy_analysis.cpp
  copies/copy_summary.cpp
  copies/cost_rules.cpp
  copies/dead_stores.cpp
  copies/destination_plan.cpp
  copies/empty_loops.cpp
  copies/forward_reads.cpp
  copies/forwarding_costs.cpp
  copies/forwarding_plan.cpp
  copies/forwarding_sites.cpp
  copies/function_schedule.cpp
  copies/global_copies.cpp
  copies/memory_copies.cpp
  copies/narrow_loads.cpp
  copies/parameter_reads.cpp
  copies/remember_sources.cpp
  copies/results_from_source.cpp
  copies/return_in_place.cpp
  copies/returned_origin.cpp
  copies/schedule.cpp
  copies/shrink_variables.cpp
  copies/source_choice.cpp
  copies/specialize_arguments.cpp
  copies/write_back.cpp
  cross/cross_faults.cpp
  cross/debug_values.cpp
  cross/global_mentions.cpp
  cross/languages.cpp
  cross/name_rules.cpp
  cross/rename_conflicts.cpp
  cross/scopes.cpp
  cross/statements.cpp
  cross/value_names.cpp
  cross/value_to_let.cpp
  direct_variable_access_pass.cpp
  inline_pointer_lets_pass.cpp
  ir/access_path.cpp
  ir/block_editing.cpp
  ir/builder.cpp
  ir/call_graph.cpp
  ir/cloner.cpp
  ir/code_copier.cpp
  ir/control_flow.cpp
  ir/debug_info.cpp
  ir/debug_lines.cpp
  ir/debug_version.cpp
  ir/declarations.cpp
  ir/decorations.cpp
  ir/editor.cpp
  ir/interfaces.cpp
  ir/layout_conversion.cpp
  ir/malformed_input.cpp
  ir/memory_operands.cpp
  ir/mesh_counts.cpp
  ir/module_index.cpp
  ir/name_table.cpp
  ir/negative_indices.cpp
  ir/universal_limits.cpp
  ir/verifier.cpp
  origins/availability.cpp
  origins/materializer.cpp
  origins/origin.cpp
  origins/origin_algebra_parts.cpp
  origins/origin_algebra_patterns.cpp
  origins/origin_analysis.cpp
  origins/origin_analysis_locals.cpp
  origins/origin_template.cpp
  origins/specializer.cpp
  origins/variants.cpp
  pipelines.cpp
  pointers/arguments.cpp
  pointers/capabilities.cpp
  pointers/merge_indices.cpp
  pointers/merge_plan.cpp
  propagate_array_copies_pass.cpp
  remark_format.cpp
  remarks/explain.cpp
  remarks/find_copies.cpp
  remarks/remark_passes.cpp
  scalar/composite_folding.cpp
  scalar/constant_arithmetic.cpp
  scalar/constant_branches.cpp
  scalar/dead_globals.cpp
  scalar/dead_instructions.cpp
  scalar/escaping_values.cpp
  scalar/float_arithmetic.cpp
  scalar/function_optimizer.cpp
  scalar/identities.cpp
  scalar/inline.cpp
  scalar/inline_plan.cpp
  scalar/integer_arithmetic.cpp
  scalar/live_components.cpp
  scalar/own_variables.cpp
  scalar/partition.cpp
  scalar/promote.cpp
  scalar/resources.cpp
  scalar/simplify.cpp
  scalar/single_return.cpp
  scalar/tidy_blocks.cpp
  scalar/trip_count.cpp
  scalar/unroll.cpp
  scalar_passes.cpp
  utils/dead_code.cpp
  utils/editing_pass.cpp
  utils/known_debug_version.cpp
  utils/redirect.cpp)

# SPIRV-Tools' headers take longer to compile than most of these files do.
option(SPIRV_DIRECT_UNITY_BUILD "Compile the passes several files at a time" ON)
set_target_properties(spirv-direct-passes PROPERTIES
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ${SPIRV_DIRECT_UNITY_BUILD}
  UNITY_BUILD_MODE GROUP)
# By folder, so that a new file changes only its own neighbours.
get_target_property(sources spirv-direct-passes SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP passes_${folder})
endforeach()
# A build that switches checks off replaces this one object.
set_source_files_properties(analysis/statistics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(spirv-direct-passes PUBLIC ${PROJECT_SOURCE_DIR}/include)
if(NOT MSVC)
  target_compile_options(spirv-direct-passes PRIVATE -fno-semantic-interposition)
endif()
