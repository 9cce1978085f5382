cmake_minimum_required(VERSION 3.24)
project(embedded-shaders LANGUAGES C)

if(NOT COMMAND spirv_direct_add_shaders)
  find_package(spirv-direct REQUIRED)
endif()

spirv_direct_add_shaders(shaders HEADERS SOURCES lookup.comp lookup.comp.hlsl)

add_executable(embedded embedded.c)
target_link_libraries(embedded PRIVATE shaders)
