// The buffers and constants that a generated program runs on.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_INPUTS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_INPUTS_H_

#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

constexpr uint32_t kRuns = 2;

// It follows from the program's seed and `run`, which is below kRuns.
vulkan::Job RandomJob(const Program& program, uint32_t run);

// Which of the job's buffers a variable reads and writes.
vulkan::Slot MemoryOf(const Variable& buffer, uint32_t element = 0);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_INPUTS_H_
