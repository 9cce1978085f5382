# The library is C++, so a C project links it with the C++ driver too.
enable_language(CXX)

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/spirv-direct-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SpirvDirectShaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SpirvPassPlugin.cmake")
