#include "tools/fuzz/checker/subject.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <sstream>

#include "tools/common/pipeline.h"
#include "tools/common/round_trip.h"
#include "tools/library/flag_table.h"

namespace spvdirect::fuzz {
namespace {

using spvtools::Optimizer;

constexpr char kAssumeNoAlias[] = "--direct-assume-no-alias";

std::vector<std::string> Split(const std::string& flags) {
  std::istringstream words(flags);
  return {std::istream_iterator<std::string>(words), {}};
}

spvtools::MessageConsumer AppendTo(std::string& messages) {
  return [&messages](spv_message_level_t, const char*, const spv_position_t&,
                     const char* message) { messages += message; };
}

// The flags are read by the code that the host uses.
Subject MakeSubject(const std::string& flags, int traits) {
  const auto add_passes = [flags, traits](Optimizer& optimizer) {
    const auto options = std::make_shared<Options>();
    if ((traits & Subject::kMakesRemarks) != 0) {
      options->remarks = [](const Remark&) {};
    }
    FlagRegistry registry;
    AddDirectFlags(registry, options);
    std::vector<tools::PassFlag> list;
    for (const std::string& flag : Split(flags)) list.push_back({flag});
    return tools::Pipeline(&optimizer).AddFlags(registry, list);
  };
  return {flags, add_passes, traits};
}

// The traits of the subject that names `flag`; none for a stock flag.
int TraitsOf(const std::string& flag) {
  for (const Subject& subject : OurSubjects()) {
    const std::vector<std::string> flags = Split(subject.flags);
    if (std::count(flags.begin(), flags.end(),
                   flag.substr(0, flag.find('='))) != 0) {
      return subject.traits;
    }
  }
  return 0;
}

// The promises that still hold when passes run one after another.
int TraitsOfMix(const std::string& flags) {
  int traits = Subject::kIsPipeline | Subject::kIsOursAlone;
  for (const std::string& flag : Split(flags)) {
    if (flag == kAssumeNoAlias) {
      traits |= Subject::kAssumesNoAlias;
      continue;
    }
    const int own = TraitsOf(flag);
    traits |= own & (Subject::kLegalizes | Subject::kDeletesDeclarations);
    if ((own & Subject::kIsOursAlone) == 0) traits &= ~Subject::kIsOursAlone;
  }
  return traits;
}

}  // namespace

std::vector<uint32_t> Subject::Run(const std::vector<uint32_t>& module,
                                   spv_target_env env,
                                   std::string& messages) const {
  Optimizer optimizer(env);
  optimizer.SetMessageConsumer(AppendTo(messages));
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> output;
  if (!add_passes(optimizer) ||
      !optimizer.Run(module.data(), module.size(), &output, options)) {
    return {};
  }
  // As in the host: debug scopes get new ids even if no pass changes anything.
  return tools::IsRoundTripOf(module, output, env) ? module : output;
}

const std::vector<Subject>& OurSubjects() {
  constexpr int kDirect = Subject::kLegalizes | Subject::kIsOursAlone |
                          Subject::kNeverAddsCopies | Subject::kIsIdempotent;
  constexpr int kDeletes =
      Subject::kIsOursAlone | Subject::kDeletesDeclarations;
  static const std::vector<Subject> subjects = {
      MakeSubject("--inline-pointer-lets", Subject::kIsOursAlone),
      MakeSubject("--direct-variable-access",
                  Subject::kIsOursAlone | Subject::kLegalizes),
      MakeSubject("--propagate-array-copies", Subject::kIsOursAlone),
      MakeSubject("--direct", kDirect | Subject::kIsPipeline),
      MakeSubject("--direct-assume-no-alias --direct",
                  kDirect | Subject::kAssumesNoAlias | Subject::kMakesRemarks),
      MakeSubject("--direct-O",
                  Subject::kLegalizes | Subject::kIsPipeline | kDeletes),
      MakeSubject("--direct-Os",
                  Subject::kLegalizes | Subject::kIsPipeline | kDeletes),
      MakeSubject("--direct-dead-code", kDeletes),
      MakeSubject("--direct-simplify", Subject::kIsOursAlone),
      MakeSubject("--direct-promote", Subject::kIsOursAlone),
      MakeSubject("--direct-control-flow", Subject::kIsOursAlone),
      MakeSubject("--direct-inline", Subject::kIsOursAlone),
      MakeSubject("--direct-unroll", Subject::kIsOursAlone),
      MakeSubject("--value-to-let --rename-conflicts",
                  Subject::kIsOursAlone | Subject::kIsIdempotent),
  };
  return subjects;
}

Subject SubjectFor(const std::string& flags) {
  for (const Subject& subject : OurSubjects()) {
    if (subject.flags == flags) return subject;
  }
  return MakeSubject(flags, TraitsOfMix(flags));
}

Subject SubjectFor(const std::string& name, const Command& command) {
  return {name, nullptr, Subject::kIsPipeline, command};
}

std::string FlagError(const Subject& subject) {
  std::string messages;
  Optimizer optimizer(SPV_ENV_VULKAN_1_3);
  optimizer.SetMessageConsumer(AppendTo(messages));
  if (!subject.add_passes(optimizer)) {
    return "bad flags '" + subject.flags + "': " + messages;
  }
  if (optimizer.GetPassNames().empty()) {
    return "'" + subject.flags + "' names no pass";
  }
  return "";
}

}  // namespace spvdirect::fuzz
