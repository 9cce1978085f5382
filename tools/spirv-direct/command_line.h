#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_COMMAND_LINE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_COMMAND_LINE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "source/spirv_optimizer_options.h"
#include "spirv-direct/flags.h"

namespace spvdirect::batch {

extern const char* const kUsage;

struct CommandLine {
  std::vector<std::string> inputs;

  // Exactly one of these three is set.
  std::string output_folder;
  bool in_place = false;
  std::optional<uint64_t> check_bytes;  // The largest copy that may stay.

  spv_target_env env = SPV_ENV_UNIVERSAL_1_6;
  spv_optimizer_options_t options;
  std::vector<std::string> pass_flags;

  uint64_t jobs = 0;  // 0 for one on each core.
  std::string json_path;
  bool remarks = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

MaybeError ParseCommandLine(const std::vector<std::string>& arguments,
                            CommandLine* line);

// Whether the flags together say what to do.
MaybeError CheckTask(const CommandLine& line);

}  // namespace spvdirect::batch

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_COMMAND_LINE_H_
