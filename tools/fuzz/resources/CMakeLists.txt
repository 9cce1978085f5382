# The programs that treat buffers, textures and pointers as ordinary values. The
# interpreter gives their expected results.
target_sources(spirv-direct-checker PRIVATE
  body_writer.cpp
  module_writer.cpp
  resource_program.cpp)
