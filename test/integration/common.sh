#!/usr/bin/env bash
# Sourced by each test. Leaves it in an empty folder, with a space in its name,
# that holds in.spv: a shader with an array copy that our passes remove.
set -euo pipefail
: "${SOURCE_DIR:?run this through ctest}" "${BUILD_DIR:?}" "${COPY_BYTES:?}"

work=$(mktemp -d -t 'spirv direct.XXXXXX')
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

copy_bytes() {
  "$COPY_BYTES" "$1"
}

# The main job: the module is valid, and its copy is gone.
expect_optimized() {
  "$BUILD_DIR/bin/spirv-opt" --target-env=vulkan1.2 "$1" -o /dev/null
  [[ $(copy_bytes "$1") == 0 ]] || fail "$1 still copies an array"
}

# Runs the main job with both programs of an installed tree.
expect_working_tree() {
  "$1/bin/spirv-opt" --load-pass=spirv-direct --direct-O in.spv -o by-host.spv
  expect_optimized by-host.spv
  "$1/bin/spirv-direct" --quiet in.spv -o by-tool
  expect_optimized by-tool/in.spv
  rm -r by-host.spv by-tool
}

# Runs the programs of examples/library, which were built in the given folder.
expect_working_library() {
  local program
  for program in with-c-api with-shared-c-api with-pass-tokens; do
    "$1/$program" <in.spv >"$program.spv"
    expect_optimized "$program.spv"
  done
}

# Runs a command that must exit with the status $1 and print the text $2. All that
# it printed is then in the file "log".
expect_exit() {
  local status=0
  "${@:3}" >log 2>&1 || status=$?
  if [[ $status != "$1" ]] || ! grep -qF -e "$2" log; then
    fail "expected status $1 and '$2', but got $status and: $(cat log)"
  fi
}

# Installs into the folder "moved tree", by way of another.
install_and_move() {
  cmake --install "$BUILD_DIR" --prefix "$work/first" >/dev/null
  mv first 'moved tree'
  export CMAKE_PREFIX_PATH="$work/moved tree"
}

glslangValidator --quiet -V --target-env vulkan1.2 "$SOURCE_DIR/shaders/palette.comp" -o in.spv
[[ $(copy_bytes in.spv) -gt 0 ]] || fail "in.spv has no copy to remove"
