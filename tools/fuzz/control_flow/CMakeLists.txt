# The programs with arbitrary structured control flow. They are part of the
# checker's library because the interpreter gives their expected results.
target_sources(spirv-direct-checker PRIVATE
  flow_graph.cpp
  function_writer.cpp
  module_text.cpp
  operation_writer.cpp
  outline.cpp
  shrinker.cpp
  specimen.cpp)
target_sources(fuzz_test PRIVATE control_flow_test.cpp)
