#include "tools/fuzz/checker/campaign.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "test/support/spirv.h"
#include "tools/fuzz/checker/oracle.h"

namespace spvdirect::fuzz {
namespace {

constexpr unsigned kSecondsForOneProgram = 60;
// Each smaller program that still hangs costs the whole time limit.
constexpr int kHangsWhileShrinking = 8;
constexpr int kCannotWrite = 74;  // An exit status of the child.
constexpr char kCrash[] = "a crash or a hang";

// A child process writes these to a file, each on its own, so that a crash
// loses only the program that caused it.
struct Record {
  uint32_t seed = 0;
  std::optional<Failure> failure;
  Counts counts;
};

void Write(std::ostream& out, const Record& record) {
  const Failure failure = record.failure.value_or(Failure{});
  out << record.seed << std::quoted(failure.flags) << std::quoted(failure.kind)
      << std::quoted(failure.detail) << record.counts.size();
  for (const auto& [name, count] : record.counts) {
    out << std::quoted(name) << count;
  }
  out << std::endl;
}

bool Read(std::istream& in, Record& record) {
  Failure failure;
  size_t size = 0;
  in >> record.seed >> std::quoted(failure.flags) >>
      std::quoted(failure.kind) >> std::quoted(failure.detail) >> size;
  if (!failure.kind.empty()) record.failure = failure;
  for (std::string name; size > 0 && in >> std::quoted(name); --size) {
    in >> record.counts[name];
  }
  return !in.fail();
}

using Checking = std::function<std::optional<Failure>(uint32_t seed, Counts&)>;

// The child's check of one program, which an alarm ends if it takes too long.
std::optional<Failure> CheckInTime(const AnyProgram& program,
                                   const std::vector<Subject>& subjects,
                                   bool on_device, Counts& counts) {
  unsigned seconds = kSecondsForOneProgram;
  for (const Subject& subject : subjects) {
    if (subject.command) seconds += subject.command->timeout_seconds();
  }
  alarm(seconds);
  return Check(program, subjects, on_device, counts);
}

// The child's work. An exception ends the child, as a crash does: it must not
// unwind into the child's copy of the caller.
[[noreturn]] void WriteRecords(const Checking& check, uint32_t first,
                               uint32_t count,
                               const test::Path& path) noexcept {
  std::ofstream out(path);
  for (uint32_t i = 0; i < count && out; ++i) {
    alarm(kSecondsForOneProgram);  // To generate the program.
    Record record{first + i};
    record.failure = check(record.seed, record.counts);
    Write(out, record);
  }
  _exit(out ? 0 : kCannotWrite);
}

// Checks seeds in one child process, until they are done or one kills it.
std::vector<Record> CheckInChild(const Checking& check, uint32_t first,
                                 uint32_t count) {
  const test::TempDir folder;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) WriteRecords(check, first, count, folder / "records");
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run a child process");
  }
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCannotWrite) {
    throw std::runtime_error("cannot write to " + folder.path().string());
  }
  std::ifstream in(folder / "records");
  std::vector<Record> records;
  for (Record record; Read(in, record); record = {}) records.push_back(record);
  if (records.size() < count) {
    records.push_back(
        {first + static_cast<uint32_t>(records.size()),
         Failure{"", kCrash,
                 WIFSIGNALED(status)
                     ? strsignal(WTERMSIG(status))
                     : "exit status " + std::to_string(WEXITSTATUS(status))}});
  }
  return records;
}

std::optional<Failure> CheckAlone(const AnyProgram& program,
                                  const Subject& subject, bool on_device) {
  std::vector<Subject> subjects;
  if (!subject.flags.empty()) subjects.push_back(subject);
  const auto check = [&](uint32_t, Counts& counts) {
    return CheckInTime(program, subjects, on_device, counts);
  };
  std::optional<Failure> failure =
      CheckInChild(check, SeedOf(program), 1)[0].failure;
  if (failure && failure->kind == kCrash) {
    failure->flags = subject.flags;
    // A command's own crash does not end the child.
    if (subject.command) failure->detail += ", while its output was checked";
  }
  return failure;
}

// Finds out whose crash it was.
Failure Blame(const Campaign& campaign, uint32_t seed, const Failure& crash) {
  const AnyProgram program = ProgramFor(seed);
  if (CheckAlone(program, {}, false)) return crash;
  for (const Subject& subject : campaign.subjects) {
    if (const auto failure = CheckAlone(program, subject, false)) {
      return *failure;
    }
  }
  return {"", crash.kind, crash.detail + ", perhaps in the driver"};
}

std::string CaseName(const AnyProgram& program) {
  return "seed-" + std::to_string(SeedOf(program));
}

std::string Commented(const std::string& text) {
  std::istringstream lines(text);
  std::string comment;
  for (std::string line; std::getline(lines, line);) {
    comment += line.empty() ? ";\n" : ";   " + line + "\n";
  }
  return comment;
}

}  // namespace

Subject Campaign::Culprit(const Failure& failure) const {
  const auto culprit = std::find_if(
      subjects.begin(), subjects.end(),
      [&](const Subject& it) { return it.flags == failure.flags; });
  return culprit == subjects.end() ? Subject() : *culprit;
}

void WarmUpGlslang() {
  uint32_t seed = 1;
  while (!MakeSpecimen(ProgramFor(seed)).is_from_glslang) ++seed;
}

void CheckSeeds(const Campaign& campaign, uint32_t first, uint32_t count,
                Report& report) {
  const auto check = [&](uint32_t seed, Counts& counts) {
    const bool on_device =
        campaign.device_period != 0 && seed % campaign.device_period == 0;
    return CheckInTime(ProgramFor(seed), campaign.subjects, on_device, counts);
  };
  for (uint32_t done = 0; done < count;) {
    for (Record& record : CheckInChild(check, first + done, count - done)) {
      ++done;
      for (const auto& [name, number] : record.counts) {
        report.counts[name] += number;
      }
      if (!record.failure) continue;
      report.failures[record.seed] =
          record.failure->kind == kCrash
              ? Blame(campaign, record.seed, *record.failure)
              : *record.failure;
    }
  }
}

AnyProgram Reduce(uint32_t seed, const Failure& failure,
                  const Subject& subject) {
  const AnyProgram program = ProgramFor(seed);
  if (!failure.flags.empty()) WarmUpGlslang();
  const bool on_device = !CheckAlone(program, subject, false);
  int hangs = 0;
  return ShrinkAny(program, [&](const AnyProgram& candidate) {
    if (hangs == kHangsWhileShrinking) return false;
    const auto again = CheckAlone(candidate, subject, on_device);
    if (again && again->kind == Outcome::kHang) ++hangs;
    return again && again->flags == failure.flags &&
           again->kind == failure.kind;
  });
}

std::filesystem::path WriteCase(const AnyProgram& program,
                                const Failure& failure,
                                const std::filesystem::path& folder) {
  const Specimen specimen = MakeSpecimen(program);
  const std::string name = CaseName(program);
  std::string run = "--groups 1";
  for (const auto& [id, value] : specimen.runs[0].job.spec_constants) {
    run += " --spec " + std::to_string(id) + "=" + std::to_string(value);
  }
  if (specimen.runs[0].job.addresses != 0) run += " --addresses 1";
  if (!specimen.runs[0].job.aliases.empty()) run += " --alias 1";
  if (specimen.runs[0].changed.empty()) {
    run = "none";
  } else if (!specimen.is_legal) {
    std::string messages;
    const auto twin = SubjectFor("--legalize-hlsl")
                          .Run(specimen.module, specimen.env, messages);
    if (!twin.empty() && Invalidity(twin, specimen.env, true).empty()) {
      test::WriteFile(folder / (name + ".ref.spvasm"), test::Disassemble(twin));
    } else {
      run = "none";
    }
  }
  std::ostringstream text;
  // A command may have several lines.
  std::string flags = failure.flags;
  std::replace(flags.begin(), flags.end(), '\n', ' ');
  text << "; what: " << flags << " gave " << failure.kind
       << "\n; env: " << specimen.env_name
       << "\n; input: " << (specimen.is_legal ? "valid" : "illegal")
       << "\n; expect: " << (specimen.is_legal ? "same" : "legal")
       << "\n; flags: " << flags << "\n; run: " << run << "\n\n"
       << Commented(specimen.source) << "\n"
       << test::Disassemble(specimen.module);
  return test::WriteFile(folder / (name + ".spvasm"), text.str());
}

std::string WriteReproducer(const AnyProgram& program, const Command& command,
                            const std::filesystem::path& folder) {
  const Specimen specimen = MakeSpecimen(program);
  const std::string name = CaseName(program);
  WriteOracle(specimen, {name + ".spv"}, folder / (name + ".json"));
  return command.ForShell(
      test::WriteWords(folder / (name + ".spv"), specimen.module),
      folder / (name + ".out.spv"), specimen.env_name);
}

}  // namespace spvdirect::fuzz
