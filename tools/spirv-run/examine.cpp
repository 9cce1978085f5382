#include "tools/spirv-run/examine.h"

#include <cstdlib>
#include <functional>

#include "tools/spirv-run/isolation.h"
#include "tools/spirv-run/module_file.h"
#include "tools/spirv-run/results.h"
#include "tools/vulkan/pipeline.h"

namespace spvdirect::run {
namespace {

using nlohmann::json;
using vulkan::Device;
using vulkan::Error;
using vulkan::Words;

constexpr uint64_t kSecondsToOpenDevice = 60;

// For a child process: it changes the environment.
Device OpenCompiler(const CommandLine& line) {
  if (line.radv_chip.empty()) {
    return Device(line.device, vulkan::Purpose::kCost);
  }
  setenv("RADV_FORCE_FAMILY", line.radv_chip.c_str(), 1);
  // Older releases hide pipeline libraries behind this.
  const char* const given = std::getenv("RADV_PERFTEST");
  const std::string features = std::string("gpl,") + (given ? given : "");
  setenv("RADV_PERFTEST", features.c_str(), 1);
  return Device("RADV", vulkan::Purpose::kCost);
}

struct DeviceFacts {
  std::string description;
  bool is_cpu = false;
  bool has_statistics = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceFacts, description, is_cpu,
                                   has_statistics)

DeviceFacts Probe(const CommandLine& line, Device (*open)(const CommandLine&)) {
  const auto describe = [&]() -> json {
    const Device device = open(line);
    return DeviceFacts{device.name() + ", " + device.driver(), device.is_cpu(),
                       device.has_statistics()};
  };
  return Isolated(kSecondsToOpenDevice, describe).get<DeviceFacts>();
}

DeviceChoice FindCompiler(const CommandLine& line) {
  try {
    const DeviceFacts facts = Probe(line, OpenCompiler);
    if (facts.has_statistics) return {facts.description};
    return {"", facts.description + " reports none; try --radv"};
  } catch (const Error& error) {
    if (line.radv_chip.empty()) {
      throw Error(std::string(error.what()) + "\nWith no GPU, try --radv.");
    }
    throw Error("cannot start RADV for the chip '" + line.radv_chip +
                "': " + error.what() +
                "\nIt needs Mesa's Vulkan drivers, and a chip that they know.");
  }
}

DeviceChoice FindRunner(const CommandLine& line) {
  if (!line.runs) return {"", "--no-run is given"};
  try {
    const DeviceFacts facts = Probe(line, OpenRunner);
    return {facts.description, "", facts.is_cpu};
  } catch (const Error& error) {
    // RADV's counts are of use alone, unless the user has asked for a device.
    if (line.radv_chip.empty() || !line.device.empty()) throw;
    return {"", "there is no device that can run shaders"};
  }
}

std::string StageOf(const Words& module, const vulkan::Job& job) {
  switch (vulkan::ReadStage(module, job).value_or(VK_SHADER_STAGE_ALL)) {
    case VK_SHADER_STAGE_COMPUTE_BIT:
      return "compute";
    case VK_SHADER_STAGE_VERTEX_BIT:
      return "vertex";
    case VK_SHADER_STAGE_FRAGMENT_BIT:
      return "fragment";
    case VK_SHADER_STAGE_MESH_BIT_EXT:
      return "mesh";
    default:
      return "other";
  }
}

}  // namespace

Examiner::Examiner(const CommandLine& line)
    : line_(line), compiler_(FindCompiler(line)), runner_(FindRunner(line)) {}

Words Examiner::Read(Version& version) const {
  const auto read = [&]() -> json { return ReadModule(version.path.string()); };
  Words words = Isolated(line_.timeout_seconds, read).get<Words>();
  version.bytes = words.size() * sizeof(uint32_t);
  return words;
}

void Examiner::Count(const Words& before, const Words& after,
                     Module& module) const {
  const auto measure = [&](const Words& words, uint64_t seconds) {
    const auto compile = [&]() -> json {
      return vulkan::Pipeline::Measure(OpenCompiler(line_), words, line_.job);
    };
    return Isolated(seconds, compile).get<vulkan::Statistics>();
  };
  try {
    module.before.statistics = measure(before, line_.timeout_seconds);
  } catch (const Error& error) {
    return module.SetProblem(Status::kNotCompiled, error.what());
  }
  try {
    module.after.statistics = before == after
                                  ? module.before.statistics
                                  : measure(after, line_.seconds_for_after());
  } catch (const Error& error) {
    module.SetProblem(Status::kFailed,
                      std::string("AFTER does not compile: ") + error.what());
  }
}

void Examiner::Examine(Module& module) {
  if (module.status == Status::kUnpaired) return;
  Words before;
  Words after;
  try {
    before = Read(module.before);
    module.stage = StageOf(before, line_.job);
    after = Read(module.after);
    if (StageOf(after, line_.job) != module.stage) {
      throw Error("AFTER is not a " + module.stage + " shader");
    }
  } catch (const Error& error) {
    return module.SetProblem(
        before.empty() ? Status::kInvalid : Status::kFailed, error.what());
  }
  if (compiler_.exists()) Count(before, after, module);
  if (!runner_.exists() || module.status == Status::kFailed) return;
  std::unique_lock<std::mutex> lock(gpu_mutex_, std::defer_lock);
  if (!runner_.is_cpu) lock.lock();
  CompareResults(line_, before, after, module);
}

}  // namespace spvdirect::run
