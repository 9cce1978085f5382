#!/usr/bin/env bash
# scripts/run, with each kind of input.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

run() { SPIRV_DIRECT_BUILD=$BUILD_DIR "$SOURCE_DIR/scripts/run" "$@"; }

cp "$SOURCE_DIR"/examples/shaders/{lookup.comp.hlsl,pick.glsl} .
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$SOURCE_DIR/examples/shaders/lookup.comp"; } >'from windows.comp'
{
  echo '; Version: 1.5'
  "$BUILD_DIR/bin/spirv-opt" --print-all in.spv -o /dev/null 2>&1
} >in.spvasm

for input in in.spv in.spvasm 'from windows.comp' lookup.comp.hlsl; do
  run "$input" -o "$input.out" 2>&1 | tee log
  grep -q ': removed: ' log || fail "no remark for $input"
  expect_optimized "$input.out"
done

run 'from windows.comp' --direct-remarks=report.json -o out.spv
grep -q '"line": [1-9]' report.json || fail "the report has no line numbers"
if run 'from windows.comp' --direct-remarks=both -o both || [[ -e both ]]; then
  fail "one file took the report and the output"
fi

if run pick.glsl -o pick.glsl || run missing.comp; then fail "a bad input passed"; fi
if run 'from windows.comp' -o './from windows.comp'; then fail "it wrote over the source"; fi
if run lookup.comp.hlsl --direct-remarks=./lookup.comp.hlsl -o out.spv; then
  fail "the report replaced the source"
fi
cmp pick.glsl "$SOURCE_DIR/examples/shaders/pick.glsl"
