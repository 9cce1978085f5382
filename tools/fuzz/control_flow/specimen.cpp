#include "tools/fuzz/control_flow/specimen.h"

#include <stdexcept>
#include <string>
#include <vector>

#include "test/support/spirv.h"
#include "tools/fuzz/control_flow/function_writer.h"
#include "tools/fuzz/interpreter/interpreter.h"

namespace spvdirect::fuzz::control_flow {
namespace {

// The invocations of each run take different paths, too.
constexpr uint32_t kInputs = 4;

Signature DrawSignature(const Id& function, uint32_t seed) {
  Random random(seed);
  Signature signature{function, random.Pick<Id>({"%void", "%uint", "%Row"})};
  for (const char* type : {"%uint", "%Row", "%Function_Row"}) {
    if (random.Percent(55)) signature.parameters.emplace_back(type);
  }
  return signature;
}

void WriteFunctions(const Outline& outline, ModuleText& module) {
  std::vector<Signature> callees;
  for (const FunctionOutline& function : outline.functions) {
    const Signature signature =
        &function == &outline.functions.back()
            ? Signature{"%main"}
            : DrawSignature("%callee" + std::to_string(callees.size()),
                            ~function.seed);
    WriteFunction(function, signature, callees, module);
    callees.push_back(signature);
  }
}

}  // namespace

Specimen MakeSpecimen(const Outline& outline) {
  Random random(~outline.seed);
  ModuleText text(random);
  WriteFunctions(outline, text);

  Specimen specimen;
  specimen.is_basic = false;
  specimen.may_trip_drivers = true;
  specimen.env_name = text.env_name();
  spvParseTargetEnv(specimen.env_name.c_str(), &specimen.env);
  specimen.module = test::Assemble(text.Finish(), specimen.env_name);
  const std::string error = Invalidity(specimen.module, specimen.env, true);
  if (!error.empty()) throw std::runtime_error("invalid module: " + error);

  const Module module(specimen.module, {});
  for (uint32_t i = 0; i < kInputs; ++i) {
    vulkan::Job job;
    for (const uint32_t binding : {0U, 1U}) {
      vulkan::Words& words = job.buffers[{0, binding}];
      words.resize(kBufferWords);
      for (uint32_t& word : words) word = random.Below(kInputBound);
    }
    const Execution execution = Interpret(module, job);
    if (!execution.fault.empty()) throw std::runtime_error(execution.fault);
    specimen.runs.push_back({job, execution.changed});
  }
  return specimen;
}

}  // namespace spvdirect::fuzz::control_flow
