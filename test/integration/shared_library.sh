#!/usr/bin/env bash
# The installed shared library, in a program that has another SPIRV-Tools.
# shellcheck source=test/integration/common.sh
source "$(dirname "$0")/common.sh"

install_and_move
lib="$work/moved tree/lib"
exports=$(nm --dynamic --defined-only --format=just-symbols "$lib/libspirv-direct-c.so" | sort)
declared=$(grep -o 'spvDirect[A-Za-z]*' "$lib/../include/spirv-direct/c_api.h" | sort -u)
[[ $exports == "$declared" ]] || fail "it exports: $exports"
if nm --dynamic --undefined-only "$lib/libspirv-direct-c.so" | grep -i spv; then
  fail "it takes these from the program"
fi

# A shell cannot split pkg-config's output at escaped spaces.
build() {
  PKG_CONFIG_PATH="$lib/pkgconfig" pkg-config --cflags --libs spirv-direct-c |
    xargs "$CC" -std=c99 -Wall -Werror "$@"
}
export LD_LIBRARY_PATH=$lib

# The system's older SPIRV-Tools, all of it exported, would replace ours if it could.
build "$SOURCE_DIR/test/integration/engine_with_shaderc.c" -o engine -rdynamic -lshaderc_combined \
  -lSPIRV -lglslang -lMachineIndependent -lOSDependent -lOGLCompiler -lGenericCodeGen \
  -Wl,--whole-archive -l:libSPIRV-Tools-opt.a -l:libSPIRV-Tools.a -Wl,--no-whole-archive -lstdc++ -lm
./engine >scalar.spv
[[ $(copy_bytes scalar.spv) == 0 ]] || fail "the engine's module still copies an array"
"$BUILD_DIR/bin/spirv-opt" --target-env=vulkan1.2 --scalar-block-layout scalar.spv -o /dev/null

# The header also works on a system that has no SPIRV-Tools.
"$CC" -fsyntax-only -ffreestanding -nostdinc -isystem "$("$CC" -print-file-name=include)" \
  -x c /dev/null -include "$lib/../include/spirv-direct/c_api.h"
