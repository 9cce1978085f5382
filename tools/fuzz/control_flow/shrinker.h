// Makes the outline of a failing program small.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SHRINKER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SHRINKER_H_

#include <functional>

#include "tools/fuzz/control_flow/outline.h"

namespace spvdirect::fuzz::control_flow {

// Simplifies `outline` one step at a time, while it `still_fails`.
Outline Shrink(Outline outline,
               const std::function<bool(const Outline&)>& still_fails);

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SHRINKER_H_
