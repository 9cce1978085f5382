#!/usr/bin/env bash
# spirv-direct as a part of another project. $1 says where SPIRV-Tools comes from:
#   parent      the project's own targets, with add_subdirectory
#   source-dir  SPIRV_TOOLS_SOURCE_DIR, with add_subdirectory
#   git         a git URL, with FetchContent
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

# Makes the git repository $1 of the folder $2, without the tests' bulk.
make_repository() {
  mkdir "$1"
  tar -C "$2" --exclude=./.git --exclude='./build*/*' --exclude='./test/*.cpp' -cf - . |
    tar -C "$1" -xf -
  git -C "$1" init --quiet
  git -C "$1" add --all
  git -C "$1" -c user.name=test -c user.email=test@localhost -c commit.gpgSign=false \
    commit --quiet -m Snapshot
  git -C "$1" -c tag.gpgSign=false tag snapshot
}

options=()
case $1 in
  parent)
    recipe="set(SPIRV_SKIP_TESTS ON)
      set(SPIRV-Headers_SOURCE_DIR [[$HEADERS_DIR]])
      add_subdirectory([[$TOOLS_DIR]] tools EXCLUDE_FROM_ALL)
      add_subdirectory([[$SOURCE_DIR]] spirv-direct)"
    ;;
  source-dir)
    recipe="add_subdirectory([[$SOURCE_DIR]] spirv-direct EXCLUDE_FROM_ALL)"
    options=("-DSPIRV_TOOLS_SOURCE_DIR=$TOOLS_DIR" "-DSPIRV-Headers_SOURCE_DIR=$HEADERS_DIR")
    ;;
  git)
    make_repository direct.git "$SOURCE_DIR"
    make_repository tools.git "$TOOLS_DIR"
    make_repository headers.git "$HEADERS_DIR"
    recipe="include(FetchContent)
      FetchContent_Declare(spirv-direct GIT_REPOSITORY [[$work/direct.git]] GIT_TAG snapshot)
      FetchContent_MakeAvailable(spirv-direct)"
    options=(
      "-DSPIRV_DIRECT_TOOLS_GIT_URL=$work/tools.git" -DSPIRV_DIRECT_TOOLS_GIT_TAG=snapshot
      "-DSPIRV_DIRECT_HEADERS_GIT_URL=$work/headers.git" -DSPIRV_DIRECT_HEADERS_GIT_TAG=snapshot)
    ;;
  *) fail "unknown route '$1'" ;;
esac

# Set if the system has no nlohmann/json, so that the build fetched it.
if [[ -n $JSON_DIR ]]; then options+=("-DFETCHCONTENT_SOURCE_DIR_SPIRV-DIRECT-JSON=$JSON_DIR"); fi

cp -r "$SOURCE_DIR/examples" engine
cat >engine/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.24)
project(engine LANGUAGES C CXX)
$recipe
add_subdirectory(library)
add_subdirectory(shaders)
END

# One file of each of our targets is really compiled, which tries its settings.
# The objects of scripts/fuzz have the same names, but need the sanitizers.
export REUSED_OBJECTS=$work/objects.txt
find "$BUILD_DIR" -mindepth 1 -name sanitized -prune -o -name '*.o' -print |
  grep -vE '/(validation|flag_table|optimize|plugin|plugin_loader|work_list)\.cpp\.o$|passes.*/unity_0_' \
    >"$REUSED_OBJECTS"
cmake -G Ninja -S engine -B build "${options[@]}" -DCMAKE_BUILD_TYPE=Release \
  "-DCMAKE_CXX_FLAGS_RELEASE=-O0 -DNDEBUG" \
  "-DCMAKE_CXX_COMPILER_LAUNCHER=$SOURCE_DIR/test/integration/reuse_objects.sh"
cmake --build build --parallel 2 >log || fail "$(tail -n 40 log)"

expect_working_library build/library
expect_optimized build/shaders/shaders/lookup.comp.spv
case $1 in
  parent) expect_working_tree build/spirv-direct ;;
  git) expect_working_tree build/_deps/spirv-direct-build ;;
esac
if [[ $1 != git ]] && compgen -G 'build/_deps/spirv-tools-*'; then
  fail "it fetched a SPIRV-Tools of its own"
fi
