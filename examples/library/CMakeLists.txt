cmake_minimum_required(VERSION 3.24)
project(optimize-at-run-time LANGUAGES C CXX)

if(NOT TARGET spirv-direct::library)
  find_package(spirv-direct REQUIRED)
endif()

add_executable(with-c-api with_c_api.c)
target_link_libraries(with-c-api PRIVATE spirv-direct::library)

add_executable(with-pass-tokens with_pass_tokens.cpp)
target_link_libraries(with-pass-tokens PRIVATE spirv-direct::library)

add_executable(with-shared-c-api with_c_api.c)
target_link_libraries(with-shared-c-api PRIVATE spirv-direct::c-api)
