// The options of spirv-run.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMMAND_LINE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMMAND_LINE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "tools/vulkan/job.h"

namespace spvdirect::run {

enum ExitStatus {
  kSuccess = 0,
  kResultsDiffer = 1,
  kCannotWork = 2,
  kAfterFails = 3,
};

struct CommandLine {
  std::string command;
  std::vector<std::string> paths;
  std::string device;  // A part of its name.
  vulkan::Job job;

  // The rest is for `compare`.
  std::string radv_chip;  // Empty to take the counts from `device`.
  bool runs = true;
  double tolerance = 0;
  uint32_t timeout_seconds = 60;
  uint32_t jobs = 0;  // 0 for one on each core.
  uint32_t top = 5;
  std::string json_path;
  std::string chart_path;

  // More, so that a module that just fits the limit is not taken for a fault.
  uint64_t seconds_for_after() const { return uint64_t{2} * timeout_seconds; }
};

std::string Usage();

// `arguments` start with the command. Throws vulkan::Error.
CommandLine ParseCommandLine(const std::vector<std::string>& arguments);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMMAND_LINE_H_
