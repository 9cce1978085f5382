#!/usr/bin/env bash
# A harness, the program $1, gets the results that the installed `corpus` expects.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
fuzz="$work/moved tree/bin/spirv-direct-fuzz"
"$fuzz" corpus --count=40 --out=corpus
"$1" corpus/*.json >replayed 2>differences || [[ -s differences ]]
# Drivers have faults. Then the checker, which reads no file, blames the device too.
while IFS= read -r line; do
  [[ $line =~ ^corpus/([0-9]+)\.json:\ (.*) ]] || fail "$line"
  "$fuzz" check --seed="${BASH_REMATCH[1]}" --flags=--compact-ids --device=1 --shrink=0 >log || true
  grep -qF -e "on the device alone: ${BASH_REMATCH[2]}" -e 'inputs that the device gets wrong' log ||
    fail "$line"
done <differences
(($(wc -l <replayed) >= 20)) || fail "too few were run: $(cat replayed)"
if grep -l 'illegal' corpus/*.json; then fail "these name a module that no driver may get"; fi

python3 - <<'END'
import json, pathlib
oracles = [json.loads(path.read_text()) for path in sorted(pathlib.Path("corpus").glob("*.json"))]
assert len(oracles) == 40
assert all(pathlib.Path("corpus", name).exists() for it in oracles for name in it["modules"])
oracles = [it for it in oracles if it["modules"] and not it["needs_one_subgroup"]]
buffers = [buffer for it in oracles for buffer in it["runs"][0]["buffers"]]
types = {use["type"] for it in buffers for use in it["uses"]}
assert types == {"storage", "uniform", "uniform_texel", "address"}, types
assert {it["overlaps_buffers"] for it in oracles} == {False, True}
assert any(len(it["uses"]) > 1 for it in buffers)
buffers[0]["expected"][0] ^= 1
pathlib.Path("corpus/spoiled").write_text(json.dumps(oracles[0]))
END
expect_exit 1 'corpus/spoiled: ' "$1" corpus/spoiled
