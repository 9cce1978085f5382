// Turns the outline of a function into structured control flow, by the rules in
// section 2.11 of the SPIR-V specification.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FUNCTION_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FUNCTION_WRITER_H_

#include <vector>

#include "tools/fuzz/control_flow/module_text.h"
#include "tools/fuzz/control_flow/operation_writer.h"
#include "tools/fuzz/control_flow/outline.h"

namespace spvdirect::fuzz::control_flow {

// Adds the function to `module`.
void WriteFunction(const FunctionOutline& outline, const Signature& signature,
                   const std::vector<Signature>& callees, ModuleText& module);

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FUNCTION_WRITER_H_
