// From an outline to a module and its expected results.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SPECIMEN_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SPECIMEN_H_

#include "tools/fuzz/checker/specimen.h"
#include "tools/fuzz/control_flow/outline.h"

namespace spvdirect::fuzz::control_flow {

// The expected results are the interpreter's. Throws std::runtime_error if the
// module is not valid or does not run, which is a fault of the generator.
Specimen MakeSpecimen(const Outline& outline);

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_SPECIMEN_H_
