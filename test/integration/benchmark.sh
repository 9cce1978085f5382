#!/usr/bin/env bash
# The benchmark covers both Vulkan versions, and fails when it has nothing to show.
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
    "$SOURCE_DIR/scripts/bench" --quick "$@" 2>&1 | tee log
}

# The README says that stock -O keeps the palette's copy for Vulkan 1.1, and not for 1.3.
bench --only amd
grep -F 'AMD instructions, Vulkan 1.1' log
grep -F 'AMD instructions, Vulkan 1.3' log
[[ $(copy_bytes build/bench/palette.vulkan1.1.1.spv) == 512 ]] || fail "stock removed the copy for 1.1"
[[ $(copy_bytes build/bench/palette.vulkan1.3.1.spv) == 0 ]] || fail "stock kept the copy for 1.3"

echo 'no module' >modules/bad.spv
if bench --only optimizer --modules modules; then fail "it timed nothing, and passed"; fi
grep -F 'nothing was timed' log

cp in.spv modules
bench --only optimizer --modules modules
rm build/lib
if bench --only optimizer --modules modules; then fail "it passed without the plugin"; fi
grep -F 'spirv-direct failed' log
