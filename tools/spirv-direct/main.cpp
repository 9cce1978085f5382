// spirv-direct: optimizes many modules, on all cores.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

#include "spirv-direct/build_id.h"
#include "spirv-direct/optimize.h"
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
  bool ok = true;
  for (const Item& item : items) {
    std::cerr << FormatDiagnostics(item, line);
    ok = ok && !item.failed && CopiesOverLimit(item, line).empty();
  }
  MaybeError error;
  if (!line.quiet && line.json_path != "-") {
    error = tools::WriteFile("-", FormatTable(items));
  }
  if (!error && !line.json_path.empty()) {
    error = tools::WriteReport(line.json_path, FormatJson(items, line));
  }
  if (error) std::cerr << "error: " << *error << "\n";
  return ok && !error;
}

int Main(const std::vector<std::string>& arguments) {
  CommandLine line;
  if (const MaybeError error = ParseCommandLine(arguments, &line)) {
    std::cerr << "error: " << *error << "\n";
    return kWrongUsage;
  }
  if (line.help || line.version) {
    std::cout << (line.help ? kUsage
                            : "spirv-direct " SPIRV_DIRECT_VERSION
                              ", with SPIRV-Tools " SPIRV_DIRECT_TOOLS_BUILD_ID
                              "\n");
    return 0;
  }
  if (const std::string errors = CheckFlags(line.pass_flags); !errors.empty()) {
    std::cerr << errors;
    return kWrongUsage;
  }
  if (const MaybeError error = CheckTask(line)) {
    std::cerr << "error: " << *error << "\n";
    return kWrongUsage;
  }
  std::vector<Item> items = ListItems(line);
  ProcessAll(line, &items);
  return Report(line, items) ? 0 : kFailure;
}

}  // namespace
}  // namespace spvdirect::batch

int main(int argc, char** argv) {
  spvdirect::tools::ReportResourceLimitsAsErrors();
  return spvdirect::batch::Main({argv + 1, argv + argc});
}
