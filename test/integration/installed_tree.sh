#!/usr/bin/env bash
# cmake --install, then find_package, pkg-config and a plugin of someone else's.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
tree="$work/moved tree"
expect_working_tree "$tree"
if grep -rIlF -e "$SOURCE_DIR" -e "$BUILD_DIR" -e "$work" "$tree"/{include,lib}; then
  fail "these files name a folder of this machine"
fi

"$SOURCE_DIR/test/integration/links.py" "$tree/share/doc/spirv-direct"

cp -r "$tree/share/doc/spirv-direct/examples" .
for example in library plugin; do
  cmake -G Ninja -S "examples/$example" -B "$example"
  cmake --build "$example"
done
expect_working_library library
if readelf --dynamic library/with-c-api | grep -i 'NEEDED.*spirv'; then
  fail "the library was not linked statically"
fi

# A shell cannot split pkg-config's output at escaped spaces.
export PKG_CONFIG_PATH="$tree/lib/pkgconfig"
pkg-config --cflags --libs spirv-direct | xargs "$CC" examples/library/with_c_api.c -o by-pkg-config
./by-pkg-config <in.spv | cmp - with-c-api.spv

sed 's/uvec4 color =/mediump &/' "$SOURCE_DIR/shaders/palette.comp" >relaxed.comp
glslangValidator --quiet -V --target-env vulkan1.2 relaxed.comp -o relaxed.spv
disassembly_after() {
  "$tree/bin/spirv-opt" --load-pass=spirv-direct --load-pass=plugin/libprecise.so \
    --print-all "$@" relaxed.spv -o out.spv 2>&1 | sed -n '/after last pass/,$p'
}
[[ $(disassembly_after --direct) == *RelaxedPrecision* ]] || fail "nothing is relaxed"
[[ $(disassembly_after --direct --full-precision) != *RelaxedPrecision* ]] ||
  fail "the example plugin did not run"
expect_optimized out.spv
