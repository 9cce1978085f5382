// spirv-run: compares, runs, times or compiles shaders on a Vulkan device.

#include <algorithm>
#include <iostream>
#include <list>
#include <string>
#include <vector>

#include "tools/spirv-run/command_line.h"
#include "tools/spirv-run/compare.h"
#include "tools/spirv-run/module_file.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::run {
namespace {

using vulkan::Device;
using vulkan::Dispatch;
using vulkan::Job;
using vulkan::Pipeline;
using vulkan::Purpose;
using vulkan::Words;

// The modules take turns, so that a slow spell of the machine hits them all.
constexpr int kTimedRounds = 15;

template <typename Value>
void Print(const std::string& path, const std::string& key, Value value) {
  std::cout << path << '\t' << key << '\t' << value << '\n';
}

void PrintChanges(const Device& device, const std::string& path,
                  const Job& job) {
  const Pipeline pipeline(device, ReadModule(path), job);
  Dispatch dispatch(pipeline, job);
  dispatch.Submit();
  for (const auto& [slot, words] : dispatch.ChangedBuffers()) {
    const Words& initial = dispatch.InitialContents(slot);
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] == initial[i]) continue;
      Print(path, ToString(slot) + " word " + std::to_string(i), words[i]);
    }
  }
}

struct TimedModule {
  TimedModule(const Device& device, const std::string& file, const Job& job)
      : path(file),
        pipeline(device, ReadModule(file), job),
        dispatch(pipeline, job),
        first(dispatch.Submit()),
        best(first) {}

  std::string path;
  Pipeline pipeline;
  Dispatch dispatch;
  Dispatch::Times first;
  Dispatch::Times best;
};

void PrintTimes(const Device& device, const std::vector<std::string>& paths,
                const Job& job) {
  // The first pipeline of a process also pays for starting the compiler.
  if (!paths.empty()) Run(device, ReadModule(paths.back()), job);
  std::list<TimedModule> modules;
  for (const std::string& path : paths) modules.emplace_back(device, path, job);
  for (int round = 0; round < kTimedRounds; ++round) {
    for (TimedModule& module : modules) {
      const Dispatch::Times times = module.dispatch.Submit();
      module.best.host_ms = std::min(module.best.host_ms, times.host_ms);
      module.best.device_ms = std::min(module.best.device_ms, times.device_ms);
    }
  }
  for (const TimedModule& module : modules) {
    const double deferred_ms = module.first.host_ms - module.best.host_ms;
    Print(module.path, "build_ms", module.pipeline.build_ms() + deferred_ms);
    Print(module.path, "dispatch_ms", module.best.device_ms);
  }
}

ExitStatus Main(const CommandLine& line) {
  if (line.command == "compare") return Compare(line);
  const Device device(
      line.device, line.command == "run" ? Purpose::kResults : Purpose::kCost);
  if (line.command == "device") {
    std::cout << device.name() << ", " << device.driver() << '\n';
  } else if (line.command == "run") {
    for (const std::string& path : line.paths)
      PrintChanges(device, path, line.job);
  } else if (line.command == "time") {
    PrintTimes(device, line.paths, line.job);
  } else {
    for (const std::string& path : line.paths) {
      for (const auto& [key, value] :
           Pipeline::Measure(device, ReadModule(path), line.job)) {
        Print(path, key, value);
      }
    }
  }
  return kSuccess;
}

}  // namespace
}  // namespace spvdirect::run

int main(int argc, char** argv) {
  namespace run = spvdirect::run;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty()) {
    std::cerr << run::Usage();
    return run::kCannotWork;
  }
  if (std::count(arguments.begin(), arguments.end(), "--help") != 0) {
    std::cout << run::Usage();
    return run::kSuccess;
  }
  try {
    std::cout.precision(9);
    return run::Main(run::ParseCommandLine(arguments));
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return run::kCannotWork;
  }
}
