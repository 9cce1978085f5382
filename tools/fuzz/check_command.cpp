#include "tools/fuzz/check_command.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <stdexcept>

#include "tools/fuzz/checker/campaign.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kSeedsBetweenReports = 250;
constexpr uint32_t kMaxTimeout = 3600;

bool IsForOutsider(const Arguments& arguments) {
  return arguments.Has("--command") || arguments.Has("--load-pass");
}

Subject OutsideSubject(const Arguments& arguments) {
  const uint32_t timeout =
      std::min(arguments.Positive("--timeout", 10), kMaxTimeout);
  if (!arguments.Has("--command")) {
    const std::string flags = arguments.Text("--flags");
    return SubjectFor(flags, Command::ForPlugins(arguments.All("--load-pass"),
                                                 flags, timeout));
  }
  if (arguments.Has("--load-pass") || arguments.Has("--flags")) {
    throw std::runtime_error(
        "--command takes no --flags or --load-pass; put them in the command");
  }
  const std::string text = arguments.Text("--command");
  return SubjectFor(text, Command::Parse(text, timeout));
}

Campaign CampaignFor(const Arguments& arguments) {
  if (IsForOutsider(arguments)) {
    return {{OutsideSubject(arguments)}, arguments.Number("--device", 0)};
  }
  Campaign campaign;
  campaign.device_period = arguments.Number("--device", campaign.device_period);
  if (!arguments.Text("--flags").empty()) {
    campaign.subjects = {SubjectFor(arguments.Text("--flags"))};
    const std::string error = FlagError(campaign.subjects[0]);
    if (!error.empty()) throw std::runtime_error(error);
  }
  return campaign;
}

void PrintFailure(uint32_t seed, const Failure& failure) {
  std::cout << "FAIL seed " << seed << ": "
            << (failure.flags.empty() ? "the input" : failure.flags) << " gave "
            << failure.kind << (failure.detail.empty() ? "" : ": ")
            << failure.detail.substr(0, failure.detail.find('\n')) << std::endl;
}

// Checks the seeds that `arguments` ask for, and prints failures as they come.
Report Search(const Campaign& campaign, const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  const bool is_outsider = IsForOutsider(arguments);
  const std::chrono::minutes minutes(arguments.Number("--minutes", 0));
  const auto deadline =
      minutes.count() > 0 ? Clock::now() + minutes : Clock::time_point::max();
  const uint32_t count =
      minutes.count() > 0
          ? ~0U
          : arguments.Positive("--count", is_outsider ? 250 : 1);
  const uint32_t first = arguments.Seed();
  // Each hang of an outsider costs its time limit, so the first one has to be
  // seen at once, and ends the search.
  const uint32_t batch_size = is_outsider ? 1 : kSeedsBetweenReports;
  if (is_outsider) WarmUpGlslang();

  Report report;
  std::map<uint32_t, Failure> failures;
  bool goes_on = true;
  for (uint32_t done = 0; goes_on;) {
    const uint32_t batch = std::min(batch_size, count - done);
    CheckSeeds(campaign, first + done, batch, report);
    done += batch;
    goes_on = done < count && Clock::now() < deadline;
    for (const auto& [seed, failure] : report.failures) {
      PrintFailure(seed, failure);
      if (failure.kind == Outcome::kHang) goes_on = false;
    }
    failures.merge(report.failures);
    if (!goes_on || done % kSeedsBetweenReports == 0) {
      std::cerr << "seeds " << first << " to " << first + done - 1 << ": "
                << failures.size() << " failures\n";
    }
  }
  return {report.counts, failures};
}

void ShrinkAndWrite(const Campaign& campaign, uint32_t seed,
                    const Failure& failure, const std::string& folder) {
  const Subject subject = campaign.Culprit(failure);
  const AnyProgram small = Reduce(seed, failure, subject);
  std::cout << "shrunk seed " << seed << " to "
            << WriteCase(small, failure, folder).string() << std::endl;
  if (subject.command) {
    std::cout << "  to see it again: "
              << WriteReproducer(small, *subject.command, folder) << std::endl;
  }
}

}  // namespace

int CheckCommand(const Arguments& arguments) {
  uint32_t to_shrink = arguments.Number("--shrink", 3);
  const Campaign campaign = CampaignFor(arguments);
  Report report = Search(campaign, arguments);
  for (const auto& [name, number] : report.counts) {
    std::cout << std::setw(10) << number << "  " << name << "\n";
  }
  if (report.failures.empty() &&
      report.counts[kSubjectRuns] == report.counts[kNotJudged]) {
    throw std::runtime_error(
        report.counts[kSubjectRuns] == 0
            ? "nothing was checked: no program suits the optimizer"
            : "nothing was checked: the interpreter could run no output");
  }
  for (const auto& [seed, failure] : report.failures) {
    if (to_shrink-- == 0) break;
    ShrinkAndWrite(campaign, seed, failure, arguments.Folder());
  }
  return report.failures.empty() ? 0 : 1;
}

}  // namespace spvdirect::fuzz
