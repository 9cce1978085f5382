# Runs shaders on a Vulkan device, for spirv-run and the tests.
find_package(Vulkan REQUIRED)

add_library(spirv-direct-vulkan STATIC
  buffer.cpp
  data_type.cpp
  declarations.cpp
  device.cpp
  dispatch.cpp
  draw_state.cpp
  formats.cpp
  image.cpp
  instructions.cpp
  interface.cpp
  job.cpp
  partner_stage.cpp
  pipeline.cpp
  resources.cpp
  sampling.cpp)
target_include_directories(spirv-direct-vulkan PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(spirv-direct-vulkan SYSTEM PUBLIC
  ${SPIRV-Headers_SOURCE_DIR}/include ${spirv-tools_SOURCE_DIR}/include)
target_link_libraries(spirv-direct-vulkan PUBLIC Vulkan::Vulkan SPIRV-Tools-static)
spirv_direct_warnings(spirv-direct-vulkan)
