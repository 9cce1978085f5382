#include "tools/fuzz/checker/specimen.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "spirv-tools/optimizer.hpp"
#include "test/support/tools.h"
#include "tools/fuzz/emit/glsl.h"
#include "tools/fuzz/emit/spirv.h"
#include "tools/fuzz/emit/words.h"
#include "tools/vulkan/dispatch.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kUnrollPeriod = 3;

// glslang folds a constant such as mat2[1][5](...) to garbage.
bool TripsGlslang(const Program& program) {
  const auto& types = program.types->all();
  return std::any_of(types.begin(), types.end(), [](const Type& type) {
    return type.IsArray() && type.length == 1 && type.Part(0)->IsArray() &&
           type.Holds(Type::Kind::kMatrix);
  });
}

// --direct-O unrolls only the loops that ask for it.
void AskToUnroll(vulkan::Words& module) {
  for (size_t at = kHeaderWords; at < module.size();
       at += module[at] >> spv::WordCountShift) {
    if (spv::Op(module[at] & spv::OpCodeMask) == spv::Op::OpLoopMerge) {
      module[at + 3] |= Word(spv::LoopControlMask::Unroll);
    }
  }
}

void Prepare(const Program& program, Specimen& specimen) {
  spvtools::Optimizer optimizer(specimen.env);
  optimizer.SetMessageConsumer([](auto...) {});
  for (const char* flag : program.preparation) {
    if (!optimizer.RegisterPassFromFlag(flag)) {
      throw std::runtime_error(std::string("no stock pass ") + flag);
    }
  }
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  vulkan::Words prepared;
  if (optimizer.Run(specimen.module.data(), specimen.module.size(), &prepared,
                    options) &&
      Invalidity(prepared, specimen.env, true).empty()) {
    specimen.module = prepared;
  }
}

Specimen MakeSpecimen(const Program& program, const Names& names) {
  static const char* const kEnvs[] = {
      "vulkan1.0",       "vulkan1.1", "vulkan1.1", "vulkan1.1",
      "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3"};
  Specimen specimen;
  specimen.env_name = kEnvs[program.minor_version];
  if (!spvParseTargetEnv(specimen.env_name.c_str(), &specimen.env)) {
    throw std::runtime_error("no target environment " + specimen.env_name);
  }
  specimen.is_basic = program.is_basic;
  specimen.source = EmitGlsl(program, names);
  specimen.runs = Evaluate(program).runs;

  if (program.language == Language::kGlsl && !TripsGlslang(program)) {
    std::string log;
    specimen.module = CompileGlsl(program, specimen.source, log);
    if (specimen.module.empty()) throw std::runtime_error("glslang: " + log);
    // Older releases get some conversions between layouts wrong.
    specimen.is_from_glslang =
        Invalidity(specimen.module, specimen.env, true).empty();
  }
  if (!specimen.is_from_glslang) {
    specimen.module = EmitSpirv(program);
    specimen.is_legal = Invalidity(specimen.module, specimen.env, true).empty();
  }
  if (program.seed % kUnrollPeriod == 0) AskToUnroll(specimen.module);
  if (!specimen.is_legal) {
    const std::string error = Invalidity(specimen.module, specimen.env, false);
    if (!error.empty()) throw std::runtime_error("invalid module: " + error);
  } else if (!program.preparation.empty()) {
    Prepare(program, specimen);
  }
  return specimen;
}

}  // namespace

Specimen MakeSpecimen(const Program& program) {
  return MakeSpecimen(program, PlainNames(program));
}

Specimen MakeHostileSpecimen(uint32_t seed) {
  const Program program = Generate(seed, Profile::kPortable);
  Specimen specimen = MakeSpecimen(program, HostileNames(program));
  specimen.module = WithForeignNames(specimen.module, seed);
  return specimen;
}

bool OverlapsBuffers(const Specimen& specimen) {
  std::set<uint32_t> bindings;  // All are in set 0.
  for (const auto& inst : vulkan::ParseInstructions(specimen.module)) {
    if (inst.opcode == spv::Op::OpDecorate &&
        inst.operands[1] == Word(spv::Decoration::Binding) &&
        !bindings.insert(inst.operands[2]).second) {
      return true;
    }
  }
  return !specimen.runs[0].job.aliases.empty();
}

std::string DifferenceOnDevice(const Specimen& specimen,
                               const vulkan::Words& module) {
  const vulkan::Pipeline pipeline(test::SharedDevice(), module,
                                  specimen.runs[0].job);
  for (const Expectation& run : specimen.runs) {
    vulkan::Dispatch dispatch(pipeline, run.job);
    dispatch.Submit();
    std::string difference =
        vulkan::DescribeDifference(run.changed, dispatch.ChangedBuffers());
    if (!difference.empty()) return difference;
  }
  return "";
}

}  // namespace spvdirect::fuzz
