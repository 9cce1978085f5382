#include "tools/spirv-run/compare.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <iostream>
#include <mutex>
#include <thread>

#include "tools/common/files.h"
#include "tools/common/platform.h"
#include "tools/spirv-run/examine.h"
#include "tools/spirv-run/pairs.h"
#include "tools/spirv-run/report.h"
#include "tools/spirv-run/summary.h"
#include "tools/vulkan/error.h"

namespace spvdirect::run {
namespace {

// Draws nothing unless standard error is a terminal.
class ProgressBar {
 public:
  explicit ProgressBar(size_t total) : total_(total) { Draw(); }
  ~ProgressBar() {
    if (is_shown_) std::cerr << "\r\x1b[K";
  }

  void Advance() {
    const std::lock_guard<std::mutex> lock(mutex_);
    ++done_;
    Draw();
  }

 private:
  void Draw() const {
    if (!is_shown_) return;
    std::string bar(40, '.');
    std::fill_n(bar.begin(), bar.size() * done_ / total_, '#');
    std::cerr << "\r[" << bar << "] " << done_ << '/' << total_;
  }

  const bool is_shown_ = tools::StandardErrorIsTerminal();
  const size_t total_;
  size_t done_ = 0;
  std::mutex mutex_;
};

void ExamineAll(Examiner& examiner, size_t jobs, std::vector<Module>& modules) {
  ProgressBar progress(modules.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < modules.size(); i = next++) {
      examiner.Examine(modules[i]);
      progress.Advance();
    }
  };
  if (jobs == 0) jobs = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<void>> workers(std::min(jobs, modules.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
}

// A file that cannot be written does not cost the other forms.
bool WriteReports(const CommandLine& line, const Comparison& comparison) {
  bool ok = true;
  const auto write = [&](const std::string& path, const std::string& text) {
    if (const MaybeError error = tools::WriteReport(path, text)) {
      std::cerr << "error: " << *error << '\n';
      ok = false;
    }
  };
  if (line.json_path != "-" && line.chart_path != "-") {
    write("-", FormatText(comparison, line.top));
  }
  if (!line.json_path.empty()) write(line.json_path, FormatJson(comparison));
  if (!line.chart_path.empty()) {
    write(line.chart_path, FormatChart(comparison, line.top));
  }
  return ok;
}

}  // namespace

ExitStatus Compare(const CommandLine& line) {
  if (!line.json_path.empty() && line.json_path == line.chart_path) {
    throw vulkan::Error("--json and --chart need a file each");
  }
  std::vector<Module> modules = FindPairs(line.paths[0], line.paths[1]);
  Examiner examiner(line);
  ExamineAll(examiner, line.jobs, modules);
  const Summary all = Summarize(modules);
  const bool is_written = WriteReports(
      line, {examiner.compiler(), examiner.runner(), std::move(modules)});

  if (all.Count(Result::kDifferent) > 0) return kResultsDiffer;
  if (all.Count(Status::kFailed) > 0) return kAfterFails;
  if (all.Count(Status::kCompared) == 0 &&
      all.Count(Result::kNotRun) == all.modules) {
    throw vulkan::Error("no module could be compared");
  }
  return is_written ? kSuccess : kCannotWork;
}

}  // namespace spvdirect::run
