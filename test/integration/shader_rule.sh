#!/usr/bin/env bash
# spirv_direct_add_shaders, with the CMake generator that $1 names.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
cp -r "$SOURCE_DIR/examples/shaders" 'my game'
mkdir 'my game/shared code'
echo 'const uint kScale = SCALE;' >'my game/shared code/the scale.glsl'
sed 's|^#include.*|&\n#include "the scale.glsl"|; s|= pick|= kScale * pick|' \
  'my game/lookup.comp' >'my game/2nd shader (new).comp'
cat >>'my game/CMakeLists.txt' <<'END'
spirv_direct_add_shaders(more HEADERS SOURCES "2nd shader (new).comp"
  INCLUDE_DIRECTORIES "shared code" DEFINITIONS SCALE=3u
  OUTPUT_DIRECTORY "more shaders" FLAGS --direct --strip-debug)
END
cmake -G "$1" -S 'my game' -B build

# Builds, and expects that to compile the given number of shaders.
expect_compiled() {
  cmake --build build | tee log
  [[ $(grep -c 'Compiling shader' log) == "$1" ]] || fail "expected $1 shaders to be compiled"
}

expect_compiled 3
second='build/more shaders/2nd shader (new).comp.spv'
for module in build/shaders/lookup.comp{,.hlsl}.spv "$second"; do
  expect_optimized "$module"
done
build/embedded | cmp - build/shaders/lookup.comp.spv
"$CC" -fsyntax-only -x c /dev/null -include "$second.h"
expect_compiled 0

cp "$second" old.spv
sed -i 's/SCALE/SCALE + 1u/' 'my game/shared code/the scale.glsl'
expect_compiled 1
if cmp -s "$second" old.spv; then fail "the changed include had no effect"; fi

sed -i 's/\.x;/.y;/' 'my game/pick.glsl'
expect_compiled 2
build/embedded | cmp - build/shaders/lookup.comp.spv

# The output depends on the inputs alone, not on where they are.
cp -r 'my game' elsewhere
cmake -G "$1" -S elsewhere -B other-build >/dev/null
cmake --build other-build >/dev/null
diff -r build/shaders other-build/shaders

echo 'not a shader' >>'my game/pick.glsl'
for attempt in first second; do
  if cmake --build build; then fail "the $attempt build of a broken shader passed"; fi
done
