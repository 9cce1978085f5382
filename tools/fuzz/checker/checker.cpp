#include "tools/fuzz/checker/checker.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "passes/analysis/statistics.h"
#include "test/harness/host_view.h"
#include "test/support/copy_bytes.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/fuzz/checker/newer_rules.h"
#include "tools/fuzz/interpreter/interpreter.h"

namespace spvdirect::fuzz {
namespace {

using vulkan::Words;
using Verdict = std::optional<Failure>;

Failure Broken(const std::string& kind, const std::string& detail = "") {
  return {"", kind, detail};
}

Counts Statistics() {
  Counts counts;
  for (const auto& [name, count] : RewriteStatistics()) {
    counts["rewrite " + std::string(name)] = count;
  }
  for (const auto& [name, count] : CheckStatistics()) {
    counts["refusal " + std::string(name)] = count;
  }
  return counts;
}

std::vector<Execution> InterpretAll(const Specimen& specimen,
                                    const Words& words) {
  const Module module(words, specimen.runs[0].job.spec_constants);
  std::vector<Execution> executions;
  for (const Expectation& run : specimen.runs) {
    executions.push_back(Interpret(module, run.job));
  }
  return executions;
}

Verdict CheckResults(const Specimen& specimen,
                     const std::vector<Execution>& executions) {
  for (size_t i = 0; i < executions.size(); ++i) {
    if (!executions[i].fault.empty()) return Broken(executions[i].fault);
    const std::string difference = vulkan::DescribeDifference(
        specimen.runs[i].changed, executions[i].changed);
    if (!difference.empty()) return Broken("a wrong result", difference);
  }
  return std::nullopt;
}

class Checker {
 public:
  Checker(const Specimen& specimen, Counts& counts)
      : specimen_(specimen),
        counts_(counts),
        before_(InterpretAll(specimen, specimen.module)),
        checked_({specimen.module}) {}

  Verdict CheckInput() const { return CheckResults(specimen_, before_); }

  Verdict CheckSubject(const Subject& subject) {
    if (subject.command) return CheckCommand(subject);
    std::string messages;
    ++counts_[kSubjectRuns];
    Counts earlier = Statistics();
    output_ = subject.Run(specimen_.module, specimen_.env, messages);
    for (const auto& [name, count] : Statistics()) {
      counts_[name] += count - earlier[name];
    }
    if (output_.empty()) return Broken("an error", messages);
    if (messages.find("safety limit") != std::string::npos)
      return Broken("a warning", messages);
    if (output_ != specimen_.module) ++counts_["changed by " + subject.flags];

    is_strict_ = specimen_.is_legal || subject.Has(Subject::kLegalizes);
    if (checked_.insert(output_).second ||
        (is_strict_ && !specimen_.is_legal)) {
      if (auto failure = CheckOutput(subject)) return failure;
    }
    if (subject.Has(Subject::kNeverAddsCopies)) {
      const uint64_t before =
          test::MeasureModule(specimen_.module).copy_bytes();
      const uint64_t after = test::MeasureModule(output_).copy_bytes();
      counts_["copy bytes before " + subject.flags] += before;
      counts_["copy bytes after " + subject.flags] += after;
      if (after > before && specimen_.is_legal &&
          after > LegalizedCopyBytes()) {
        return Broken("more copy bytes",
                      std::to_string(before) + " -> " + std::to_string(after));
      }
    }
    if (subject.Has(Subject::kIsIdempotent) &&
        subject.Run(output_, specimen_.env, messages) != output_) {
      return Broken("a change on the second run", messages);
    }
    return std::nullopt;
  }

  // A second opinion on the latest output.
  Verdict CheckOnDevice() {
    const auto capabilities = test::ReadHostView(output_).capabilities;
    const auto needs = [&](spv::Capability capability) {
      return capabilities.count(static_cast<uint32_t>(capability)) != 0;
    };
    if (!is_strict_ || needs(spv::Capability::VariablePointers)) {
      return std::nullopt;
    }
    const std::string error = test::Validate(output_, specimen_.env_name);
    if (!error.empty()) {
      // Older releases of glslang put layouts where newer validators want none.
      if (specimen_.is_from_glslang &&
          !test::Validate(specimen_.module, specimen_.env_name).empty()) {
        return std::nullopt;
      }
      return Broken("invalid output for the reference validator", error);
    }
    // A driver has its own subgroup size, and need not reconverge.
    if (needs(spv::Capability::GroupNonUniform)) return std::nullopt;
    // Older drivers lack it.
    if (needs(spv::Capability::ShaderNonUniform) &&
        !test::ReferenceTool("spirv-val")) {
      return std::nullopt;
    }
    if (specimen_.may_trip_drivers && !DeviceRunsInput()) {
      ++counts_["inputs that the device gets wrong"];
      return std::nullopt;
    }
    ++counts_["modules run on the device"];
    const std::string difference = DifferenceOnDevice(specimen_, output_);
    if (!difference.empty()) {
      return Broken("a wrong result on the device alone", difference);
    }
    return std::nullopt;
  }

 private:
  Verdict CheckCommand(const Subject& subject) {
    ++counts_[kSubjectRuns];
    Outcome outcome =
        subject.command->Run(specimen_.module, specimen_.env_name);
    if (!outcome.fault.empty()) return Broken(outcome.fault, outcome.messages);
    output_ = std::move(outcome.module);
    is_strict_ = true;
    if (output_ != specimen_.module) ++counts_["changed by " + subject.flags];
    Verdict failure = CheckOutput(subject);
    // The interpreter knows only the instructions that our own tools write.
    if (failure && failure->kind.rfind("cannot run opcode", 0) == 0) {
      ++counts_[kNotJudged];
      return std::nullopt;
    }
    return failure;
  }

  bool DeviceRunsInput() const {
    test::SharedDevice();  // The lack of a driver is still an error.
    try {
      return DifferenceOnDevice(specimen_, specimen_.module).empty();
    } catch (const vulkan::Error&) {
      return false;
    }
  }

  // Legalizing clones a callee, and so repeats the copies in it. That growth is
  // allowed.
  uint64_t LegalizedCopyBytes() const {
    std::string messages;
    const Words legalized = SubjectFor("--direct-variable-access")
                                .Run(specimen_.module, specimen_.env, messages);
    if (legalized.empty()) throw std::runtime_error(messages);
    return test::MeasureModule(legalized).copy_bytes();
  }

  Verdict CheckOutput(const Subject& subject) {
    const std::string error = Invalidity(output_, specimen_.env, is_strict_);
    if (!error.empty()) return Broken("invalid output", error);
    ++counts_["modules interpreted"];
    const std::vector<Execution> after = InterpretAll(specimen_, output_);
    if (auto failure = CheckResults(specimen_, after)) return failure;

    const bool is_ours = subject.Has(Subject::kIsOursAlone);
    for (size_t i = 0; i < after.size(); ++i) {
      // An illegal input may pass a non-uniform pointer to a callee that does
      // not mark its accesses. The legalizer must add the decorations.
      const bool must_mend = !specimen_.is_legal && is_strict_;
      if (after[i].breaks_uniformity &&
          (!before_[i].breaks_uniformity || must_mend)) {
        return Broken("an index that is not uniform");
      }
      if (after[i].breaks_alignment && !before_[i].breaks_alignment) {
        return Broken("an alignment that does not hold");
      }
      if (is_ours && after[i].shared_stores > before_[i].shared_stores) {
        return Broken("more stores to shared memory");
      }
      if (is_ours && after[i].volatile_traces != before_[i].volatile_traces) {
        return Broken("changed Volatile or Coherent accesses");
      }
    }
    return is_ours ? CheckHostView(subject) : std::nullopt;
  }

  Verdict CheckHostView(const Subject& subject) const {
    const test::HostView before = test::ReadHostView(specimen_.module);
    const test::HostView after = test::ReadHostView(output_);
    if (after.version == before.version &&
        (subject.Has(Subject::kDeletesDeclarations)
             ? std::includes(
                   before.declarations.begin(), before.declarations.end(),
                   after.declarations.begin(), after.declarations.end())
             : after.declarations == before.declarations) &&
        std::includes(before.capabilities.begin(), before.capabilities.end(),
                      after.capabilities.begin(), after.capabilities.end())) {
      return std::nullopt;
    }
    return Broken("a change that the host sees");
  }

  const Specimen& specimen_;
  Counts& counts_;
  const std::vector<Execution> before_;
  std::set<Words> checked_;
  Words output_;
  bool is_strict_ = false;
};

Verdict CheckSpecimen(const Specimen& specimen,
                      const std::vector<Subject>& subjects, bool on_device,
                      Counts& counts) {
  ++counts["programs"];
  ++counts[specimen.is_from_glslang ? "programs through glslang"
           : specimen.is_legal      ? "programs written as valid SPIR-V"
                                    : "programs with illegal pointers"];
  if (specimen.is_basic) ++counts["programs that are basic"];
  counts["words of input"] += specimen.module.size();
  Checker checker(specimen, counts);
  if (auto failure = checker.CheckInput()) return failure;
  for (const Subject& subject : subjects) {
    if (!Suits(subject, specimen)) continue;
    Verdict failure = checker.CheckSubject(subject);
    if (!failure && on_device && subject.Has(Subject::kIsPipeline)) {
      failure = checker.CheckOnDevice();
    }
    if (failure) return Failure{subject.flags, failure->kind, failure->detail};
  }
  return std::nullopt;
}

}  // namespace

bool Suits(const Subject& subject, const Specimen& specimen) {
  if (subject.command) {
    // SPIR-V lets an optimizer assume that buffers do not overlap.
    return specimen.is_legal && !OverlapsBuffers(specimen) &&
           KeepsNewerRules(specimen.module) &&
           IsValidAsItIs(specimen.module, specimen.env);
  }
  return !subject.Has(Subject::kAssumesNoAlias) ||
         specimen.runs[0].job.aliases.empty();
}

std::optional<Failure> Check(const AnyProgram& program,
                             const std::vector<Subject>& subjects,
                             bool on_device, Counts& counts) {
  try {
    return CheckSpecimen(MakeSpecimen(program), subjects, on_device, counts);
  } catch (const std::runtime_error& error) {
    return Broken("no verdict", error.what());
  }
}

}  // namespace spvdirect::fuzz
