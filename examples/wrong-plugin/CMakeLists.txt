cmake_minimum_required(VERSION 3.24)
project(wrong LANGUAGES CXX)

find_package(spirv-direct REQUIRED)
spirv_add_pass_plugin(wrong wrong.cpp)
