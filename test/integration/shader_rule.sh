#!/usr/bin/env bash
# spirv_direct_add_shaders, with the CMake generator that $1 names.
# shellcheck source=test/integration/shader_project.sh
source "$(dirname "$0")/shader_project.sh"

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

# A step that fails after glslang must leave nothing that a later build accepts.
cp "$second" old.spv
sed -i.good 's/SCALE=3u/SCALE=4u/; s/--strip-debug/--nonsense/' 'my game/CMakeLists.txt'
if cmake --build build; then fail "an unknown flag passed"; fi
cat 'my game/CMakeLists.txt.good' >'my game/CMakeLists.txt'
cmake --build build
cmp "$second" old.spv

echo 'not a shader' >>'my game/pick.glsl'
for attempt in first second; do
  if cmake --build build; then fail "the $attempt build of a broken shader passed"; fi
done

mkdir -p rules/{a,b}
cp "$SOURCE_DIR"/examples/shaders/{lookup.comp,lookup.comp.hlsl,pick.glsl} rules
cp rules/lookup.comp rules/a
cp rules/lookup.comp rules/b
cp rules/lookup.comp.hlsl rules/lookup.hlsl

build_rules <<'END'
add_custom_command(OUTPUT made/pick.glsl made.comp
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/pick.glsl made/pick.glsl
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/lookup.comp made.comp VERBATIM)
spirv_direct_add_shaders(s SOURCES a/lookup.comp b/lookup.comp made.comp BASE_DIRECTORY .
  DEPENDS ${CMAKE_BINARY_DIR}/made/pick.glsl INCLUDE_DIRECTORIES "$<1:${CMAKE_BINARY_DIR}/made>"
  DEFINITIONS $<$<CONFIG:Debug>:DEBUG> GLSLANG_FLAGS $<$<CONFIG:Debug>:-g>
  FLAGS $<$<CONFIG:Release>:--direct>)
END
glslangValidator --quiet -V --target-env vulkan1.1 rules/lookup.comp -o lookup.spv
"$BUILD_DIR/bin/spirv-direct" --quiet --direct --in-place lookup.spv
for module in rules-build/s/{a/lookup,b/lookup,made}.comp.spv; do cmp "$module" lookup.spv; done

# --direct-O, which inlines everything, must not run before these.
cp "$SOURCE_DIR/shaders/cipher.comp" rules
build_rules <<'END'
spirv_direct_add_shaders(long SOURCES cipher.comp FLAGS --direct-Os --strip-debug)
spirv_direct_add_shaders(short SOURCES cipher.comp FLAGS --strip-debug -Os)
END
glslangValidator --quiet -V --target-env vulkan1.1 rules/cipher.comp -o cipher.spv
"$BUILD_DIR/bin/spirv-direct" --quiet --direct-Os --strip-debug cipher.spv -o long
"$BUILD_DIR/bin/spirv-direct" --quiet --strip-debug --direct-Os cipher.spv -o short
for target in long short; do cmp "rules-build/$target/cipher.comp.spv" "$target/cipher.spv"; done

expect_refused 'would both make' <<<'spirv_direct_add_shaders(s SOURCES a/lookup.comp b/lookup.comp)'
expect_refused 'would both make' <<<'spirv_direct_add_shaders(s SOURCES a/lookup.comp)
  spirv_direct_add_shaders(t SOURCES b/lookup.comp OUTPUT_DIRECTORY s)'
expect_refused 'Set STAGE' <<<'spirv_direct_add_shaders(s SOURCES lookup.hlsl)'
expect_refused 'has no function CSMain' \
  <<<'spirv_direct_add_shaders(s SOURCES lookup.hlsl STAGE comp ENTRY_POINT CSMain)'
