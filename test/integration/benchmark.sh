#!/usr/bin/env bash
# The benchmark covers both Vulkan versions and any folder, and fails when it has nothing to show.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

tools=${SPIRV_DIRECT_REFERENCE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/spirv-direct/reference-tools}
if [[ ! -e $tools/complete ]]; then
  echo "This needs scripts/install-reference-tools."
  exit 77
fi

mkdir build modules
ln -s "$BUILD_DIR"/{bin,lib} build
bench() {
  SPIRV_DIRECT_BUILD=$work/build SPIRV_DIRECT_REFERENCE_TOOLS=$tools \
    "$SOURCE_DIR/scripts/bench" "$@" 2>&1 | tee log
}

# Stock -O keeps the palette's copy for Vulkan 1.1, and not for 1.3.
bench --quick --only amd
grep -F 'AMD instructions, Vulkan 1.1' log
grep -F 'AMD instructions, Vulkan 1.3' log
[[ $(copy_bytes build/bench/palette.vulkan1.1.1.spv) == 512 ]] || fail "stock removed the copy for 1.1"
[[ $(copy_bytes build/bench/palette.vulkan1.3.1.spv) == 0 ]] || fail "stock kept the copy for 1.3"

refuses() {
  local message=$1
  shift
  if bench "$@"; then fail "it passed with $*"; fi
  grep -F -- "$message" log
}

refuses 'missing does not exist' --modules missing
refuses 'in.spv is not a folder' --modules in.spv
refuses 'modules holds no .spv file' --modules modules
refuses '--every needs a number' --modules modules --every 0
refuses '--every needs --modules' --every 2
refuses '--modules has the parts' --modules modules --only growth

echo 'no module' >modules/bad.spv
refuses 'nothing was timed' --modules modules
grep -F 'left out: bad.spv: not a SPIR-V module' log

mkdir -p modules/one modules/two/deeper
head -c 200 in.spv >modules/cut.spv
for copy in one/a two/b two/deeper/c; do cp in.spv "modules/$copy.spv"; done
bench --modules modules
grep -F 'left out: cut.spv: error' log
grep -F '3 compared, 0 failed, and 2 left out' log
# Each row is in the table of time and size, and in that of the AMD counts, for both levels.
for row in 'one/ +\| 1' 'two/ +\| 2' '\*\*All\*\* +\| 3'; do
  [[ $(grep -cE "^\| $row " log) == 4 ]] || fail "a table lacks the row $row"
done
"$tools/bin/spirv-opt" -O --target-env=vulkan1.2 in.spv -o stock.spv
build/bin/spirv-opt --load-pass=spirv-direct --direct-O --target-env=vulkan1.2 in.spv -o ours.spv
tr -d , <log | grep -E "^\| one/ .* $(wc -c <ours.spv) / $(wc -c <stock.spv) "
"$tools/bin/spirv-opt" -Os --strip-debug --target-env=vulkan1.2 in.spv -o stock.spv
build/bin/spirv-direct --quiet -Os --strip-debug --target-env=vulkan1.2 in.spv -o small
tr -d , <log | grep -E "^\| one/ .* $(wc -c <small/in.spv) / $(wc -c <stock.spv) "

# The counts are those that a user gets from spirv-run.
"$tools/bin/spirv-opt" -O --target-env=vulkan1.2 in.spv -o stock.spv
read -r _ before after _ < <(build/bin/spirv-run compare --radv --no-run stock.spv ours.spv |
  grep '^  instructions')
grep -E "^\| one/ +\| 1 +\| $after / $before " log

bench --modules modules --only optimizer --every 2
grep -F 'One module in 2: 2 compared, 0 failed, and 1 left out' log

rm build/lib
for part in optimizer amd; do
  refuses 'spirv-direct failed' --modules modules --only "$part"
  grep '^two/deeper/c.spv: ' log
done
