// The flags of spirv-direct itself. All others go to upstream's main, so they
// are those of spirv-opt in whichever release this is built against.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_COMMAND_LINE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_COMMAND_LINE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "spirv-direct/flags.h"
#include "tools/command_line/arguments.h"
#include "tools/report/remark_output.h"

namespace spvdirect::batch {

extern const char* const kUsage;

struct CommandLine {
  std::vector<std::string> inputs;  // "-" is standard input.

  // At most one of these three is set.
  std::string output_folder;
  std::string output_file;  // "-" is standard output.
  bool in_place = false;

  std::optional<uint64_t> check_bytes;  // The largest copy that may stay.
  std::string baseline_path;
  std::string new_baseline_path;

  host::Arguments arguments;
  std::vector<std::string> for_upstream;  // With no input and no output.
  bool has_own_pass = false;
  bool looks_for_copies = true;

  RemarkOutput remarks;
  uint64_t jobs = 0;  // 0 for one on each core.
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
