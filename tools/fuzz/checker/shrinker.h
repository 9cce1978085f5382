// Makes a failing program small.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SHRINKER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SHRINKER_H_

#include <functional>

#include "tools/fuzz/generator/program.h"

namespace spvdirect::fuzz {

// Simplifies `program` one step at a time, while it keeps a meaning and
// `still_fails`.
Program Shrink(Program program,
               const std::function<bool(const Program&)>& still_fails);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SHRINKER_H_
