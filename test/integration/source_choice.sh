#!/usr/bin/env bash
# Which SPIRV-Tools scripts/setup and CMake choose. The project here only fetches:
# git gets empty local repositories, so that its error names the commit, and apt
# is a mock with no mirror.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

current_tools=9a49b0883b9b635689a85b5647dbfcb223268151
current_headers=29981f65241605e08b0ede4cfeb999fe3b723c6a

mkdir mocks scripts fetched
printf '#!/bin/sh\n' >mocks/apt-get
printf '#!/bin/sh\nprintf installed\n' >mocks/dpkg-query
printf '#!/bin/sh\nexec "$@"\n' >mocks/sudo
chmod +x mocks/*
PATH=$work/mocks:$PATH
cp "$SOURCE_DIR/scripts/setup" scripts
git init --quiet empty.git
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.24)
project(choice NONE)
set(SPIRV_DIRECT_TOOLS_GIT_URL [[$work/empty.git]] CACHE STRING "")
set(SPIRV_DIRECT_HEADERS_GIT_URL [[$work/empty.git]] CACHE STRING "")
include([[$SOURCE_DIR/cmake/FetchSource.cmake]])
include([[$SOURCE_DIR/cmake/FetchSPIRVTools.cmake]])
END
has_headers=-DFETCHCONTENT_SOURCE_DIR_SPIRV-HEADERS=$work/fetched
has_tools=-DFETCHCONTENT_SOURCE_DIR_SPIRV-TOOLS=$work/fetched

# Runs the command after $1, which has to print $1 whether or not it succeeds.
expect() {
  "${@:2}" >log 2>&1 || true
  [[ $(tr -s ' \n' ' ' <log) == *"$1"* ]] || fail "${*:2}: no '$1' in: $(cat log)"
}
configure() { cmake -G Ninja -B build "$@"; }
fresh() { rm -rf build && "$@"; }

expect $current_headers fresh configure
expect $current_tools configure "$has_headers"
expect my-tag configure -DSPIRV_DIRECT_TOOLS_GIT_TAG=my-tag
expect my-tag scripts/setup
expect $current_tools scripts/setup --current

# Debian's source never falls back to git.
expect 'apt knows no Debian mirror' configure -DSPIRV_DIRECT_USE_DEBIAN_SOURCE=ON
configure "$has_tools"
expect "Using Debian's source" scripts/setup
scripts/setup --current
scripts/setup >log
grep -q '^SPIRV_DIRECT_USE_DEBIAN_SOURCE:BOOL=OFF' build/CMakeCache.txt || fail "--current was lost"
if grep "Debian's source" log; then fail "setup named the wrong source"; fi

if grep -qsx ID=debian /etc/os-release; then
  expect 'apt knows no Debian mirror' fresh scripts/setup
else
  expect $current_headers fresh scripts/setup
fi
expect $current_headers fresh scripts/setup --current
expect 'unknown option' scripts/setup --currant

# The cache of version 0.1.0, after it took git's source or Debian's.
old_cache=(-DSPIRV_DIRECT_USE_DEBIAN_MIRROR:BOOL=ON
  -DSPIRV_DIRECT_TOOLS_GIT_TAG:STRING=f289d047f49fb60488301ec62bafab85573668cc
  -DSPIRV_DIRECT_HEADERS_GIT_TAG:STRING=09913f088a1197aba4aefd300a876b2ebbaa3391)
expect $current_headers fresh configure "${old_cache[@]}"
expect $current_tools configure "$has_headers"
fresh mkdir -p build/_deps
touch build/_deps/spirv-tools_2025.1~rc1.orig.tar.gz
configure "${old_cache[@]}" "$has_headers" "$has_tools"
expect "Using Debian's source" scripts/setup
if grep USE_DEBIAN_MIRROR build/CMakeCache.txt; then fail "the old setting stayed"; fi

# One folder can change back and forth, and each time its source is new to the build.
git init --quiet small
echo git >small/origin
git -C small add origin
git -C small -c user.name=test -c user.email=test@localhost -c commit.gpgSign=false \
  commit --quiet -m Snapshot
fresh mkdir -p build/_deps
echo debian >fetched/origin
tar --mtime=2000-01-01 -czf build/_deps/small.tar.gz fetched
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.24)
project(choice NONE)
include([[$SOURCE_DIR/cmake/FetchSource.cmake]])
file(SHA256 [[$work/build/_deps/small.tar.gz]] hash)
spirv_direct_declare_source(small POOL_PATH small.tar.gz SHA256 \${hash}
  GIT_URL [[$work/small]] GIT_TAG $(git -C small rev-parse HEAD))
FetchContent_MakeAvailable(small)
END
for choice in OFF:git ON:debian OFF:git ON:debian; do
  configure "-DSPIRV_DIRECT_USE_DEBIAN_SOURCE=${choice%:*}"
  [[ $(<build/_deps/small-src/origin) == "${choice#*:}" ]] || fail "not the source of $choice"
  [[ ! build/_deps/small-src/origin -ot small/origin ]] || fail "$choice kept old file times"
done
