// spirv-run: runs, compares, times or compiles shaders on a Vulkan device.

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <list>
#include <string>
#include <vector>

#include "spirv-tools/libspirv.hpp"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::vulkan {
namespace {

constexpr const char* kUsage =
    R"(Usage: spirv-run COMMAND [--device NAME] [OPTION VALUE]... [MODULE.spv]...

A module is a compute, vertex or fragment shader.

Commands:
  device      Name the device: the first whose name contains NAME.
  run         Print the words that each module changes in its buffers, images
              and attachments.
  compare     Run each module in the place of the first. Print the first word
              that differs, and exit with 2 if one does.
  time        Print each module's build time and best dispatch, in ms.
  statistics  Print what the driver's compiler reports. Runs nothing.

Each line of output is MODULE, KEY and VALUE, with tabs between them.

Options:
)";

constexpr int kResultsDiffer = 2;  // An exit status.

// The modules take turns, so that a slow spell of the machine hits them all.
constexpr int kTimedRounds = 15;

Words ReadModule(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read " + path);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  Words module(bytes.size() / sizeof(uint32_t));
  std::copy_n(bytes.begin(), module.size() * sizeof(uint32_t),
              reinterpret_cast<char*>(module.data()));

  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
  std::string problem;
  tools.SetMessageConsumer(
      [&](auto, auto, const auto&, const char* message) { problem = message; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (!tools.Validate(module.data(), module.size(), options)) {
    throw Error(path + " is not valid for Vulkan: " + problem);
  }
  return module;
}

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

// Returns whether all modules write what the first one does.
bool Compare(const Device& device, const std::vector<std::string>& paths,
             const Job& job) {
  if (paths.size() < 2) throw Error("compare needs at least two modules");
  const Words original = ReadModule(paths[0]);
  const Buffers expected = Run(device, original, job);
  if (expected.empty()) throw Error(paths[0] + " writes nothing");
  bool all_same = true;
  for (size_t i = 1; i < paths.size(); ++i) {
    const std::string difference = DescribeDifference(
        expected, RunInPlaceOf(device, original, ReadModule(paths[i]), job));
    Print(paths[i], "result", difference.empty() ? "same" : difference);
    all_same &= difference.empty();
  }
  return all_same;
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

int Main(const std::string& command, const std::vector<std::string>& rest) {
  std::string device_name;
  std::vector<std::string> options;
  std::vector<std::string> paths;
  for (size_t i = 0; i < rest.size(); ++i) {
    if (rest[i].rfind("--", 0) != 0) {
      paths.push_back(rest[i]);
    } else if (i + 1 == rest.size()) {
      throw Error(rest[i] + " needs a value");
    } else if (rest[i] == "--device") {
      device_name = rest[++i];
    } else {
      options.push_back(rest[i]);
      options.push_back(rest[++i]);
    }
  }
  const Job job = ParseJob(options);
  const Device device(device_name);

  if (command == "device") {
    std::cout << device.name() << ", " << device.driver() << '\n';
  } else if (command == "run") {
    for (const std::string& path : paths) PrintChanges(device, path, job);
  } else if (command == "compare") {
    if (!Compare(device, paths, job)) return kResultsDiffer;
  } else if (command == "time") {
    PrintTimes(device, paths, job);
  } else if (command == "statistics") {
    for (const std::string& path : paths) {
      for (const auto& [key, value] :
           Pipeline(device, ReadModule(path), job).Statistics()) {
        Print(path, key, value);
      }
    }
  } else {
    throw Error("unknown command " + command);
  }
  return 0;
}

}  // namespace
}  // namespace spvdirect::vulkan

int main(int argc, char** argv) {
  namespace vulkan = spvdirect::vulkan;
  if (argc < 2 || std::strcmp(argv[1], "--help") == 0) {
    std::cout << vulkan::kUsage << vulkan::kJobOptions;
    return argc < 2 ? 1 : 0;
  }
  try {
    std::cout.precision(9);
    return vulkan::Main(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
