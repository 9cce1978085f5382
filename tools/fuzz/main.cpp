// spirv-direct-fuzz: checks the passes on generated programs.

#include <algorithm>
#include <charconv>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>

#include "passes/analysis/statistics.h"
#include "test/harness/case_file.h"
#include "test/support/files.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/fuzz/checker/campaign.h"
#include "tools/fuzz/emit/glsl.h"

namespace spvdirect::fuzz {
namespace {

constexpr char kUsage[] =
    R"(Usage: spirv-direct-fuzz COMMAND [--OPTION=VALUE...]

Commands:
  check    Check the passes, and shrink the first failures into test cases.
  show     Print each program's source and module.
  corpus   Write each module, before and after the pipelines, to --out.
  cases    Write the modules of test/cases to --out.
  hostile  Write GLSL with hostile names to --out, as SEED.comp and SEED.spv.
  verify   Run --module on the device, as the hostile program of --seed.
  checks   Print the names of the legality checks.

Options:
  --seed=N      The first seed (1).
  --count=N     How many seeds (1).
  --minutes=N   Check seeds for this long, in place of --count.
  --flags=TEXT  Check only these flags: ours, stock ones or a mix.
  --device=N    Also run every Nth seed on a Vulkan device; 0 for none (20).
  --shrink=N    How many failures to shrink (3).
  --out=DIR     Where files go (fuzz-out).
  --module=FILE
)";

constexpr uint32_t kBatch = 250;

class Arguments {
 public:
  Arguments(char** begin, char** end) {
    for (; begin != end; ++begin) {
      const std::string argument = *begin;
      const size_t equals = argument.find('=');
      const auto option = values_.find(argument.substr(0, equals));
      if (equals == std::string::npos || option == values_.end()) {
        throw std::runtime_error("unknown option " + argument);
      }
      option->second = argument.substr(equals + 1);
    }
  }

  const std::string& Text(const std::string& option) const {
    return values_.at(option);
  }

  uint32_t Number(const std::string& option) const {
    const std::string& text = Text(option);
    const char* end = text.data() + text.size();
    uint32_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end) {
      throw std::runtime_error(option + " needs a number, not '" + text + "'");
    }
    return number;
  }

  uint32_t Count() const {
    const uint32_t count = Number("--count");
    if (count == 0) throw std::runtime_error("--count must be above 0");
    return count;
  }

 private:
  std::map<std::string, std::string> values_ = {
      {"--seed", "1"},       {"--count", "1"},   {"--minutes", "0"},
      {"--flags", ""},       {"--device", "20"}, {"--shrink", "3"},
      {"--out", "fuzz-out"}, {"--module", ""}};
};

void PrintFailure(uint32_t seed, const Failure& failure) {
  std::cout << "FAIL seed " << seed << ": "
            << (failure.flags.empty() ? "the input" : failure.flags) << " gave "
            << failure.kind << (failure.detail.empty() ? "" : ": ")
            << failure.detail.substr(0, failure.detail.find('\n')) << std::endl;
}

int CheckCommand(const Arguments& arguments) {
  Campaign campaign;
  campaign.device_period = arguments.Number("--device");
  if (!arguments.Text("--flags").empty()) {
    campaign.subjects = {SubjectFor(arguments.Text("--flags"))};
    const std::string error = FlagError(campaign.subjects[0]);
    if (!error.empty()) throw std::runtime_error(error);
  }
  using Clock = std::chrono::steady_clock;
  const std::chrono::minutes minutes(arguments.Number("--minutes"));
  const auto deadline =
      minutes.count() > 0 ? Clock::now() + minutes : Clock::time_point::max();
  const uint32_t count = minutes.count() > 0 ? ~0U : arguments.Count();
  const uint32_t first = arguments.Number("--seed");
  uint32_t to_shrink = arguments.Number("--shrink");

  Report report;
  std::map<uint32_t, Failure> failures;
  for (uint32_t done = 0; done < count && Clock::now() < deadline;) {
    const uint32_t batch = std::min(kBatch, count - done);
    CheckSeeds(campaign, first + done, batch, report);
    done += batch;
    for (const auto& [seed, failure] : report.failures) {
      PrintFailure(seed, failure);
    }
    failures.merge(report.failures);
    std::cerr << "seeds " << first << " to " << first + done - 1 << ": "
              << failures.size() << " failures\n";
  }
  for (const auto& [name, number] : report.counts) {
    std::cout << std::setw(10) << number << "  " << name << "\n";
  }

  if (failures.empty() && report.counts.count(kSubjectRuns) == 0) {
    throw std::runtime_error("nothing was checked: no program suits the flags");
  }

  for (const auto& [seed, failure] : failures) {
    if (to_shrink-- == 0) break;
    const auto path =
        WriteCase(Reduce(seed, failure), failure, arguments.Text("--out"));
    std::cout << "shrunk seed " << seed << " to " << path.string() << std::endl;
  }
  return failures.empty() ? 0 : 1;
}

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
  for (const Subject& pipeline : OurSubjects()) {
    if (!pipeline.Has(Subject::kIsPipeline) || !Suits(pipeline, specimen))
      continue;
    std::string messages;
    const auto output = pipeline.Run(specimen.module, specimen.env, messages);
    if (output.empty()) {
      throw std::runtime_error("seed " + name + ": " + messages);
    }
    test::WriteWords(folder / (name + "." + pipeline.flags.substr(2) + ".spv"),
                     output);
  }
}

void WriteHostile(uint32_t seed, const test::Path& folder) {
  const Specimen specimen = MakeHostileSpecimen(seed);
  const std::string name = std::to_string(seed);
  test::WriteFile(folder / (name + ".comp"),
                  "// env: " + specimen.env_name + "\n" + specimen.source);
  test::WriteWords(folder / (name + ".spv"), specimen.module);
}

int VerifyCommand(const Arguments& arguments) {
  const Specimen specimen = MakeHostileSpecimen(arguments.Number("--seed"));
  const vulkan::Words module = test::ReadWords(arguments.Text("--module"));
  std::string fault = Invalidity(module, SPV_ENV_VULKAN_1_3, true);
  if (fault.empty()) fault = DifferenceOnDevice(specimen, module);
  std::cout << (fault.empty() ? "ok" : "FAIL: " + fault) << "\n";
  return fault.empty() ? 0 : 1;
}

int CasesCommand(const Arguments& arguments) {
  const test::Path folder = arguments.Text("--out");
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
  for (uint32_t i = 0; i < arguments.Count(); ++i) {
    kWrite(arguments.Number("--seed") + i, arguments.Text("--out"));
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
  if (commands.count(name) == 0) {
    std::cout << kUsage;
    return name == "--help" ? 0 : 2;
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
