cmake_minimum_required(VERSION 3.24)
project(precise LANGUAGES CXX)

find_package(spirv-direct REQUIRED)
spirv_add_pass_plugin(precise precise.cpp)
