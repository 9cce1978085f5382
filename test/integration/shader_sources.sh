#!/usr/bin/env bash
# spirv_direct_add_shaders: variants, other compilers, prebuilt modules and reports.
# shellcheck source=test/integration/shader_project.sh
source "$(dirname "$0")/shader_project.sh"

# Builds again, and expects that to compile the given number of shaders.
expect_compiled() {
  cmake --build rules-build | tee log
  [[ $(grep -c 'Compiling shader' log) == "$1" ]] || fail "expected $1 shaders to be compiled"
}

mkdir -p 'rules/shared code'
cp "$SOURCE_DIR/examples/shaders/pick.glsl" 'rules/shared code'
sed 's/= pick/= SCALE * pick/' "$SOURCE_DIR/examples/shaders/lookup.comp" >rules/lookup.comp
cp in.spv rules/ready.spv
chmod a-w rules/ready.spv

# /dev/shm is a file system of its own.
far=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$work" "$far"' EXIT
[[ $(stat -c %d "$far") != $(stat -c %d .) ]] || fail "$far is on the same file system"

# shellcheck disable=SC2016  # The variable is CMake's.
rules='set(common INCLUDE_DIRECTORIES "shared code" TARGET_ENV vulkan1.2)
  spirv_direct_add_shaders(v SOURCES lookup.comp ready.spv ${common} HEADERS
    VARIANT two SCALE=2u VARIANT six "SCALE=min(6u, LIMIT)" LIMIT=9u
    OUTPUT_DIRECTORY '$far')
  spirv_direct_add_shaders(c SOURCES lookup.comp ${common} DEFINITIONS SCALE=2u
    COMPILER glslc --target-env={env} -MD -MF {depfile} {in} -o {out})'
build_rules <<<"$rules"
for module in "$far"/{lookup.comp.two,lookup.comp.six,ready}.spv rules-build/c/lookup.comp.spv; do
  expect_optimized "$module"
done
cmp rules/ready.spv in.spv
grep -q 'lookup_comp_six_spv\[\]' "$far/lookup.comp.six.spv.h"
for variant in two:2 six:6; do
  glslangValidator --quiet -V --target-env vulkan1.2 '-Irules/shared code' "-DSCALE=${variant#*:}u" \
    rules/lookup.comp -o alone.spv
  "$BUILD_DIR/bin/spirv-direct" --quiet --in-place alone.spv
  cmp alone.spv "$far/lookup.comp.${variant%:*}.spv"
done
expect_compiled 0
echo >>'rules/shared code/pick.glsl'
expect_compiled 3
touch rules/ready.spv
expect_compiled 1

# Remarks have lines, and the modules are the same as without them.
cp "$far/lookup.comp.two.spv" rules-build/c/lookup.comp.spv .
rules=${rules/HEADERS/HEADERS REPORT reports/v.json}
rules=${rules/COMPILER/FLAGS $<1:--direct-remarks> COMPILER}
expect_exit 0 'lookup.comp:11: ' build_rules <<<"$rules"
cmp lookup.comp.two.spv "$far/lookup.comp.two.spv"
cmp lookup.comp.spv rules-build/c/lookup.comp.spv
expect_reported() {
  python3 - "$@" <<'END'
import json, sys
modules = json.load(open("rules-build/reports/v.json"))["modules"]
names = sorted(it["module"] for it in modules)
assert names == [f"v.unoptimized/{name}.spv" for name in sys.argv[1:]], names
remark = min(modules, key=lambda it: it["module"])["remarks"][0]
assert remark["file"].endswith("rules/lookup.comp") and remark["line"] == 11, remark
END
}
expect_reported lookup.comp.six lookup.comp.two ready
expect_compiled 0
if grep Reporting log; then fail "nothing changed, yet it reported again"; fi
build_rules <<<"${rules/ready.spv/}"
expect_reported lookup.comp.six lookup.comp.two

# A compiler that is a script of the project, with no depfile and flags of its own.
cat >'rules/my compiler' <<'END'
#!/usr/bin/env bash
exec glslangValidator --quiet -V "$1" -o "${2#-Fo}" "${@:3:2}" ${5:+-g}
END
chmod +x 'rules/my compiler'
expect_exit 0 'lookup.comp:11: ' build_rules <<'END'
spirv_direct_add_shaders(own SOURCES lookup.comp COMPILER "./my compiler" {in} -Fo{out}
  INCLUDE_DIRECTORIES "shared code" VARIANT one SCALE=1u LINE_FLAGS -Zi FLAGS --direct-remarks)
END
expect_optimized rules-build/own/lookup.comp.one.spv
expect_compiled 0

# A copy that has to stay fails each build, at its line.
cat >rules/kept.comp <<'END'
#version 450
layout(binding = 0) buffer Values { uint values[256]; };
void main() {
  uint old[256] = values;
  values[values[0] % 256u] = 1u;
  values[1] = old[values[2] % 256u];
}
END
expect_refused 'kept.comp:4: ' <<<'spirv_direct_add_shaders(s SOURCES kept.comp FLAGS --check)'
if cmake --build rules-build; then fail "the second build of a kept copy passed"; fi

refuse() { expect_refused "$1" <<<"spirv_direct_add_shaders(s SOURCES $2)"; }
refuse 'would be overwritten' "ready.spv OUTPUT_DIRECTORY \"$work/rules\""
refuse 'needs a new name' 'lookup.comp VARIANT SCALE=2u'
refuse 'needs {in} and {out}' 'lookup.comp COMPILER glslc'
refuse 'cannot find the COMPILER' 'lookup.comp COMPILER no-such-compiler {in} {out}'
refuse 'wrote no module' 'lookup.comp COMPILER true {in} {out}'
