#!/usr/bin/env bash
# Sourced by the tests of the shader rule, whose $1 names a CMake generator.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

generator=$1
install_and_move

# Configures and builds a project whose rules are on standard input.
build_rules() {
  printf '%s\n' 'cmake_minimum_required(VERSION 3.24)' 'project(rules NONE)' \
    'find_package(spirv-direct REQUIRED)' "$(cat)" >rules/CMakeLists.txt
  cmake -G "$generator" -S rules -B rules-build -DCMAKE_BUILD_TYPE=Release && cmake --build rules-build
}

expect_refused() {
  if build_rules >log 2>&1; then fail "rules passed that should fail with '$1'"; fi
  [[ $(tr -s ' \n' ' ' <log) == *"$1"* ]] || fail "no '$1' in: $(cat log)"
}
