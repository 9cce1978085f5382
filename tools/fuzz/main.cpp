// spirv-direct-fuzz: checks optimizers on generated programs.

#include <algorithm>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

#include "passes/analysis/statistics.h"
#include "test/harness/case_file.h"
#include "test/support/files.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/fuzz/check_command.h"
#include "tools/fuzz/checker/checker.h"
#include "tools/fuzz/checker/newer_rules.h"
#include "tools/fuzz/checker/oracle.h"
#include "tools/fuzz/emit/glsl.h"

namespace spvdirect::fuzz {
namespace {

constexpr char kUsage[] =
    R"(Usage: spirv-direct-fuzz COMMAND [--OPTION=VALUE...]

Tests a SPIR-V optimizer on generated programs, whose results are known.

Commands:
  check    Check an optimizer, and shrink the first failures into test cases.
  show     Print each program's source and module.
  corpus   Write each module, before and after our pipelines, to --out, with
           its inputs and expected buffers in SEED.json.

What to check (by default, each pass and pipeline of spirv-direct):
  --flags=TEXT      Only these flags of spirv-opt: ours, stock ones or a mix.
  --load-pass=FILE  A plugin, whose passes --flags names. May be repeated.
  --command=TEXT    Any program, as in 'PROGRAM {in} -o {out}'. {env} is the
                    target environment. Quotes group words; there is no shell.

Options:
  --seed=N      The first seed (1). A seed stands for one program.
  --count=N     How many seeds (1; 250 for a plugin or a command).
  --minutes=N   Check seeds for this long, in place of --count.
  --timeout=N   Seconds after which a plugin or a command counts as hung (10).
  --device=N    Also run every Nth seed on lavapipe; 0 for none (20; 0 for a
                plugin or a command).
  --shrink=N    How many failures to shrink (3).
  --out=DIR     Where files go (fuzz-out).

Commands for the tests of spirv-direct itself:
  cases    Write the modules of test/cases to --out.
  hostile  Write GLSL with hostile names to --out, as SEED.comp and SEED.spv.
  verify   Run --module=FILE on the device, as the hostile program of --seed.
  checks   Print the names of the legality checks.

The exit status is 1 if a fault was found, and 2 if nothing could be checked.
)";

void Show(uint32_t seed, const test::Path&) {
  const AnyProgram program = ProgramFor(seed);
  if (const auto* tree = std::get_if<Program>(&program)) {
    std::cout << EmitGlsl(*tree, PlainNames(*tree)) << std::endl;
  }
  std::cout << test::Disassemble(MakeSpecimen(program).module);
}

void WriteCorpus(uint32_t seed, const test::Path& folder) {
  const Specimen specimen = MakeSpecimen(ProgramFor(seed));
  const std::string name = std::to_string(seed);
  test::WriteWords(
      folder / (name + (specimen.is_legal ? ".spv" : ".illegal.spv")),
      specimen.module);
  std::vector<std::string> valid_modules;
  if (specimen.is_legal && KeepsNewerRules(specimen.module)) {
    valid_modules.push_back(name + ".spv");
  }
  for (const Subject& pipeline : OurSubjects()) {
    if (!pipeline.Has(Subject::kIsPipeline) || !Suits(pipeline, specimen))
      continue;
    std::string messages;
    const auto output = pipeline.Run(specimen.module, specimen.env, messages);
    if (output.empty()) {
      throw std::runtime_error("seed " + name + ": " + messages);
    }
    const std::string file = name + "." + pipeline.flags.substr(2) + ".spv";
    test::WriteWords(folder / file, output);
    if (KeepsNewerRules(output)) valid_modules.push_back(file);
  }
  WriteOracle(specimen, valid_modules, folder / (name + ".json"));
}

void WriteHostile(uint32_t seed, const test::Path& folder) {
  const Specimen specimen = MakeHostileSpecimen(seed);
  const std::string name = std::to_string(seed);
  test::WriteFile(folder / (name + ".comp"),
                  "// env: " + specimen.env_name + "\n" + specimen.source);
  test::WriteWords(folder / (name + ".spv"), specimen.module);
}

int VerifyCommand(const Arguments& arguments) {
  const Specimen specimen = MakeHostileSpecimen(arguments.Seed());
  const vulkan::Words module = test::ReadWords(arguments.Text("--module"));
  std::string fault = Invalidity(module, SPV_ENV_VULKAN_1_3, true);
  if (fault.empty()) fault = DifferenceOnDevice(specimen, module);
  std::cout << (fault.empty() ? "ok" : "FAIL: " + fault) << "\n";
  return fault.empty() ? 0 : 1;
}

int CasesCommand(const Arguments& arguments) {
  const test::Path folder = arguments.Folder();
  int number = 0;
  for (const test::Path& path :
       test::FindCaseFiles(test::SourceDir() / "test/cases")) {
    const test::CaseFile file = test::ReadCaseFile(path);
    const auto write = [&](const test::Command& flags) {
      test::WriteWords(folder / ("case-" + std::to_string(++number) + ".spv"),
                       test::Compile(file.source, file.envs.back(), flags));
    };
    write(file.compile);
    if (!file.debug.empty()) {
      test::Command flags = file.compile;
      flags.push_back(file.debug.back());
      write(flags);
    }
  }
  if (number == 0) throw std::runtime_error("found no cases");
  return 0;
}

int ListChecksCommand(const Arguments&) {
  for (const Statistic& check : CheckStatistics()) {
    std::cout << check.name << "\n";
  }
  return 0;
}

template <void (*kWrite)(uint32_t, const test::Path&)>
int ForEachSeed(const Arguments& arguments) {
  for (uint32_t i = 0; i < arguments.Positive("--count", 1); ++i) {
    kWrite(arguments.Seed() + i, arguments.Folder());
  }
  return 0;
}

int Main(int argc, char** argv) {
  const std::map<std::string, int (*)(const Arguments&)> commands = {
      {"check", CheckCommand},
      {"show", ForEachSeed<Show>},
      {"corpus", ForEachSeed<WriteCorpus>},
      {"cases", CasesCommand},
      {"hostile", ForEachSeed<WriteHostile>},
      {"verify", VerifyCommand},
      {"checks", ListChecksCommand}};
  const std::string name = argc > 1 ? argv[1] : "";
  const bool wants_help =
      std::count(argv + 1, argv + argc, std::string("--help")) != 0;
  if (wants_help || commands.count(name) == 0) {
    std::cout << kUsage;
    return wants_help ? 0 : 2;
  }
  const int status = commands.at(name)(Arguments(argv + 2, argv + argc));
  if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
  return status;
}

}  // namespace
}  // namespace spvdirect::fuzz

int main(int argc, char** argv) {
  try {
    return spvdirect::fuzz::Main(argc, argv);
  } catch (const std::runtime_error& error) {
    std::cerr << "error: " << error.what() << "\n";
    return 2;
  }
}
