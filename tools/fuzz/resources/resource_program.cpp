#include "tools/fuzz/resources/resource_program.h"

#include <stdexcept>
#include <string>

#include "test/support/spirv.h"
#include "tools/fuzz/interpreter/interpreter.h"
#include "tools/fuzz/resources/body_writer.h"

namespace spvdirect::fuzz::resources {
namespace {

constexpr uint32_t kRuns = 3;

}  // namespace

ResourceProgram GenerateResourceProgram(uint32_t seed) {
  Random random(seed);
  ResourceProgram program{seed, {}};
  program.functions.resize(random.Between(1, 4));
  for (std::vector<uint32_t>& statements : program.functions) {
    statements.resize(random.Between(1, 5));
    for (uint32_t& statement : statements) statement = random.Word();
  }
  return program;
}

Specimen MakeSpecimen(const ResourceProgram& program) {
  Random random(~program.seed);
  ModuleWriter writer(random);
  for (const std::vector<uint32_t>& statements : program.functions) {
    WriteFunction(writer, random.Word(), statements,
                  &statements == &program.functions.back());
  }

  Specimen specimen;
  specimen.is_basic = false;
  specimen.is_legal = false;
  specimen.env_name = writer.env_name();
  spvParseTargetEnv(specimen.env_name.c_str(), &specimen.env);
  specimen.module = test::Assemble(writer.Finish(), specimen.env_name);
  const std::string error = Invalidity(specimen.module, specimen.env, false);
  if (!error.empty()) throw std::runtime_error("invalid module: " + error);

  const Module module(specimen.module, {});
  for (uint32_t i = 0; i < kRuns; ++i) {
    vulkan::Job job;
    for (const vulkan::Slot& slot : ModuleWriter::Slots()) {
      vulkan::Words& words = job.buffers[slot];
      // OpArrayLength tells the bindings apart. Not the elements of an array:
      // there lavapipe gives all invocations one length.
      words.resize(kInvocations * kWordsPerInvocation + 4 * slot.binding);
      for (uint32_t& word : words) word = random.Below(1024);
    }
    const Execution execution = Interpret(module, job);
    if (!execution.fault.empty()) throw std::runtime_error(execution.fault);
    specimen.runs.push_back({job, execution.changed});
  }
  return specimen;
}

ResourceProgram Shrink(
    ResourceProgram program,
    const std::function<bool(const ResourceProgram&)>& still_fails) {
  for (size_t function = program.functions.size(); function-- > 0;) {
    for (size_t i = program.functions[function].size(); i-- > 0;) {
      ResourceProgram smaller = program;
      std::vector<uint32_t>& statements = smaller.functions[function];
      statements.erase(statements.begin() + i);
      if (still_fails(smaller)) program = std::move(smaller);
    }
  }
  return program;
}

}  // namespace spvdirect::fuzz::resources
