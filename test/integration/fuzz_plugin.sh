#!/usr/bin/env bash
# The installed spirv-direct-fuzz finds the fault in the wrong example plugin.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
tree="$work/moved tree"
fuzz=$tree/bin/spirv-direct-fuzz
cmake -G Ninja -S "$tree/share/doc/spirv-direct/examples/wrong-plugin" -B '{in} plugin'
cmake --build '{in} plugin'
plugin='--load-pass={in} plugin/libwrong.so'

expect_exit 1 'gave a wrong result' "$fuzz" check "$plugin" --flags=--constants-right --count=30 --shrink=1
small=$(sed -n 's/^shrunk seed .* to \(.*\)\.spvasm$/\1/p' log)
again=$(sed -n 's/^ *to see it again: //p' log)
"$fuzz" corpus --seed="${small##*-}" --out=whole
(($(wc -c <"$small.spv") * 2 < $(wc -c <"whole/${small##*-}.spv"))) || fail "it was hardly shrunk"
grep -q OpISub "$small.spvasm" || fail "the case lacks the subtraction"
bash -c "$again"
if cmp -s "$small.spv" "$small.out.spv"; then fail "the plugin leaves the case alone"; fi

# The plugin is loaded, but its pass does not run. Ours need no --load-pass.
expect_exit 0 'changed by --direct-O' "$fuzz" check "$plugin" --flags=--direct-O --count=20
expect_exit 2 'Unknown flag' "$fuzz" check "$plugin" --flags=--no-such-flag
expect_exit 2 'cannot load the plugin' "$fuzz" check --load-pass=./in.spv --flags=--constants-right
