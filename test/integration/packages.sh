#!/usr/bin/env bash
# CPack's archive and Debian package.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$BUILD_DIR/CPackConfig.cmake" -B "$work/packages"

mkdir archive
tar -xzf packages/*.tar.gz -C archive --strip-components=1
expect_working_tree archive

dpkg-deb --extract packages/*.deb root
expect_working_tree root/opt/spirv-direct
root/usr/bin/spirv-direct-opt --load-pass=spirv-direct --direct in.spv -o linked.spv
expect_optimized linked.spv
expect_exit 0 'changed by' root/usr/bin/spirv-direct-fuzz check --load-pass=spirv-direct --flags=--direct-O --count=10
expect_exit 0 '1 same' root/usr/bin/spirv-direct-run compare --device llvmpipe in.spv linked.spv
[[ $(dpkg-deb --field packages/*.deb Depends) == *libstdc++* ]] || fail "no dependencies"

# No file of Debian's spirv-tools has our name in its path.
clashes=$(cd root && find . ! -type d ! -path './opt/spirv-direct/*' ! -path './usr/bin/spirv-direct*')
[[ -z $clashes ]] || fail "these may clash with another package: $clashes"
