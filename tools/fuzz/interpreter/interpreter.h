// Runs one workgroup of a compute module, far sooner than a driver could
// compile it, and notices what a driver lets pass. It knows buffers, the
// arithmetic and subgroup operations of generated programs, and how to move any
// other value.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_INTERPRETER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_INTERPRETER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "tools/fuzz/interpreter/module.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

struct Execution {
  // Why the run stopped: an access out of bounds, a use of an undefined value,
  // an unknown instruction and so on. Empty if it ended.
  std::string fault;
  vulkan::Buffers changed;  // As vulkan::Run() gives them.
  // Invocations disagreed on an index into push constants, or on a descriptor
  // that is not marked NonUniform.
  bool breaks_uniformity = false;
  // An Aligned operand did not hold. Older releases of glslang write some.
  bool breaks_alignment = false;
  // How many words were stored where other invocations could see them.
  uint64_t shared_stores = 0;
  // For each invocation, a hash of its Volatile and Coherent accesses in order.
  std::vector<uint64_t> volatile_traces;
};

// `module` must have been decoded with the constants of `job`.
Execution Interpret(const Module& module, const vulkan::Job& job);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_INTERPRETER_H_
