// spirv-direct: optimizes many modules, on all cores.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

#include "spirv-direct/build_id.h"
#include "spirv-direct/optimize.h"
#include "tools/common/file_id.h"
#include "tools/common/files.h"
#include "tools/common/platform.h"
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
  const bool show_progress = !line.quiet && tools::StandardErrorIsTerminal();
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

// Returns whether all went well.
bool Report(const CommandLine& line, const std::vector<Item>& items) {
  const bool json_is_printed =
      line.json_path == "-" ||
      (!line.json_path.empty() &&
       tools::FileId(line.json_path).ClashesWith(tools::FileId::OfOutput("-")));
  bool ok = true;
  for (const Item& item : items) {
    const std::string text = FormatDiagnostics(item, line);
    ok &= text.empty() || std::cerr << text;
    ok &= !item.failed && CopiesOverLimit(item, line).empty();
  }
  if (!line.quiet && !json_is_printed) {
    ok &= Succeeded(tools::WriteFile("-", FormatTable(items)));
  }
  if (!line.json_path.empty()) {
    ok &=
        Succeeded(tools::WriteReport(line.json_path, FormatJson(items, line)));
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
  if (const std::string errors = CheckFlags(line.pass_flags); !errors.empty()) {
    std::cerr << errors;
    return kWrongUsage;
  }
  if (!Succeeded(CheckTask(line))) return kWrongUsage;
  std::vector<Item> items = ListItems(line);
  if (!Succeeded(CheckReportPath(line, items))) return kFailure;
  ProcessAll(line, &items);
  return Report(line, items) ? 0 : kFailure;
}

}  // namespace
}  // namespace spvdirect::batch

int main(int argc, char** argv) {
  spvdirect::tools::ReportResourceLimitsAsErrors();
  return spvdirect::batch::Main({argv + 1, argv + argc});
}
