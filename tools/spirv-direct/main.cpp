// spirv-direct: optimizes one module, or many on all cores.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>
#include <utility>

#include "spirv-direct/build_id.h"
#include "tools/common/file_id.h"
#include "tools/common/files.h"
#include "tools/common/platform.h"
#include "tools/spirv-direct/baseline.h"
#include "tools/spirv-direct/command_line.h"
#include "tools/spirv-direct/process.h"
#include "tools/spirv-direct/report.h"
#include "tools/spirv-direct/work_list.h"

namespace spvdirect::batch {
namespace {

constexpr int kFailure = 1;
constexpr int kWrongUsage = 2;

constexpr char kVersion[] =
    "spirv-direct " SPIRV_DIRECT_VERSION
    ", with SPIRV-Tools " SPIRV_DIRECT_TOOLS_BUILD_ID "\n";

bool Succeeded(const MaybeError& error) {
  if (error) std::cerr << "error: " << *error << "\n";
  return !error;
}

void ProcessAll(const CommandLine& line, std::vector<Item>* items) {
  const bool show_progress = !line.quiet && line.output_file.empty() &&
                             tools::StandardErrorIsTerminal();
  std::atomic<size_t> next = 0;
  std::mutex progress_mutex;
  size_t done = 0;
  const auto work = [&] {
    for (size_t i = next++; i < items->size(); i = next++) {
      if (!(*items)[i].failed) Process(line, &(*items)[i]);
      if (!show_progress) continue;
      const std::lock_guard<std::mutex> lock(progress_mutex);
      std::cerr << "\r" + FormatProgress(++done, items->size());
    }
  };

  constexpr uint64_t kMaxJobs = 256;
  const uint64_t wanted =
      line.jobs != 0 ? line.jobs : std::thread::hardware_concurrency();
  const uint64_t jobs = std::min({wanted, kMaxJobs, uint64_t{items->size()}});
  std::vector<std::thread> helpers;
  for (uint64_t i = 1; i < jobs; ++i) helpers.emplace_back(work);
  work();
  for (std::thread& helper : helpers) helper.join();
  if (show_progress) std::cerr << "\r\x1b[K";
}

// Marks the copies that fail --check, and returns whether all went well. A new
// baseline takes them instead.
bool Check(const CommandLine& line, Baseline baseline,
           std::vector<Item>* items) {
  const bool writes_baseline = !line.new_baseline_path.empty();
  Baseline new_baseline;
  bool ok = true;
  for (Item& item : *items) {
    ok &= !item.failed;
    for (const Remark& remark : item.remarks) {
      const bool is_over = line.check_bytes &&
                           remark.kind == Remark::Kind::kKept &&
                           remark.bytes > *line.check_bytes;
      if (is_over && writes_baseline) new_baseline.Add(item, remark);
      const bool fails =
          is_over && !writes_baseline && !baseline.Accept(item, remark);
      item.fails_check.push_back(fails);
      ok &= !fails;
    }
  }
  if (writes_baseline) {
    return Succeeded(
        ok ? tools::WriteReport(line.new_baseline_path, new_baseline.ToText())
           : "a module failed, so the baseline was not written");
  }
  if (ok && !line.quiet &&
      std::any_of(items->begin(), items->end(), [&](const Item& item) {
        return baseline.CountLeft(item) != 0;
      })) {
    std::cerr << "note: some copies of the baseline are gone; --write-baseline "
                 "renews it\n";
  }
  return ok;
}

bool GoesToStandardOutput(const std::string& path) {
  return path == "-" || (!path.empty() && tools::FileId(path).ClashesWith(
                                              tools::FileId::OfOutput("-")));
}

// Returns whether all of it could be written.
bool Report(const CommandLine& line, const std::vector<Item>& items) {
  const std::string& json_path = line.remarks.json_path;
  const std::string& sarif_path = line.remarks.sarif_path;
  bool ok = true;
  for (const Item& item : items) {
    const std::string text = FormatDiagnostics(item, line);
    ok &= text.empty() || std::cerr << text;
  }
  // For one output file it is as silent as spirv-opt.
  if (!line.quiet && line.output_file.empty() &&
      !GoesToStandardOutput(json_path) && !GoesToStandardOutput(sarif_path) &&
      !GoesToStandardOutput(line.new_baseline_path)) {
    ok &= Succeeded(tools::WriteFile("-", FormatTable(items)));
  }
  if (!json_path.empty()) {
    ok &= Succeeded(tools::WriteReport(json_path, FormatJson(items)));
  }
  if (!sarif_path.empty()) {
    ok &= Succeeded(tools::WriteReport(sarif_path, FormatSarif(items, line)));
  }
  return ok;
}

int Main(const std::vector<std::string>& arguments) {
  CommandLine line;
  if (!Succeeded(ParseCommandLine(arguments, &line))) return kWrongUsage;
  if (line.help || line.version) {
    const char* text = line.help ? kUsage : kVersion;
    return Succeeded(tools::WriteFile("-", text)) ? 0 : kFailure;
  }
  if (!CheckOptimizerFlags(line) || !Succeeded(CheckTask(line)))
    return kWrongUsage;
  Baseline baseline;
  if (!line.baseline_path.empty() && line.new_baseline_path.empty() &&
      !Succeeded(baseline.Read(line.baseline_path))) {
    return kFailure;
  }
  std::vector<Item> items = ListItems(line);
  if (!Succeeded(CheckWrittenFiles(line, items))) return kFailure;
  ProcessAll(line, &items);
  const bool passed = Check(line, std::move(baseline), &items);
  return Report(line, items) && passed ? 0 : kFailure;
}

}  // namespace
}  // namespace spvdirect::batch

int main(int argc, char** argv) {
  spvdirect::tools::ReportResourceLimitsAsErrors();
  return spvdirect::batch::Main({argv + 1, argv + argc});
}
