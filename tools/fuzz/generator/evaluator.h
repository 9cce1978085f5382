// Says what a program must compute, from its syntax tree alone.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_EVALUATOR_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_EVALUATOR_H_

#include <vector>

#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

struct Expectation {
  vulkan::Job job;
  vulkan::Buffers changed;  // As vulkan::Run() gives them.
};

struct Evaluation {
  std::vector<Expectation> runs;
  // The first statement that races, indexes out of bounds, computes with an
  // undefined value, meets a barrier alone or runs too long. If there is one,
  // the program has no meaning.
  const Stmt* undefined = nullptr;
  // Set too if the cause is an operator for which Apply() has no result.
  const Expr* undefined_operation = nullptr;
};

// Runs `program` on a few inputs that follow from its seed. The workgroup is
// one subgroup, which reconverges at the end of each construct and call.
Evaluation Evaluate(const Program& program);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_EVALUATOR_H_
