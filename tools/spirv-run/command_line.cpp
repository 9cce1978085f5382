#include "tools/spirv-run/command_line.h"

#include <cstdlib>
#include <set>

#include "tools/vulkan/error.h"

namespace spvdirect::run {
namespace {

using vulkan::Error;
using vulkan::ParseNumber;

constexpr const char* kDefaultChip = "navi21";

constexpr const char* kUsage =
    R"(Usage: spirv-run compare [OPTION]... BEFORE AFTER
       spirv-run device|run|time|statistics [OPTION]... [MODULE.spv]...

Commands:
  compare     Compare two modules, or the .spv files under two folders: what the
              driver compiles them to, and what they write from seeded inputs.
  device      Name the device.
  run         Print the words that each module changes in its buffers, images
              and attachments.
  time        Print each module's build time and best dispatch, in ms.
  statistics  Print what the driver's compiler reports. Runs nothing.

The last three print lines of MODULE, KEY and VALUE, with tabs between them.

Exit status:
  0  No results differ.
  1  The results of a module differ.
  2  Wrong usage, no device, or nothing that could be compared.
  3  None differ, but a module of AFTER is invalid, does not compile or does not
     run, where that of BEFORE does.

Options of compare:
  --radv            Count with Mesa's compiler for AMD GPUs, which needs no GPU.
  --chip NAME       The same, for this chip (navi21).
  --no-run          Only compile.
  --tolerance X     Let 32-bit floats differ by this fraction of their size (0).
  --timeout SECONDS Time for BEFORE to compile, and to run (60). AFTER gets
                    twice that.
  --jobs N          Modules to work on at a time (one for each core).
  --top N           Largest changes to list, in each direction (5).
  --json FILE       Write all figures as JSON; with -, in place of the text.
  --chart FILE      Write a chart, as SVG.

Options of all commands:
  --device NAME     Use the first device with this in its name (the first GPU).
)";

uint32_t ParsePositive(const std::string& option, const std::string& value) {
  const uint32_t number = ParseNumber(option, value);
  if (number == 0) throw Error(option + " needs a number from 1 up");
  return number;
}

double ParseFraction(const std::string& option, const std::string& value) {
  char* end = nullptr;
  const double number = std::strtod(value.c_str(), &end);
  if (*end != '\0' || !(number >= 0 && number < 1)) {
    throw Error(option + " needs a fraction below 1, not '" + value + "'");
  }
  return number;
}

// These two return whether `option` is theirs.
bool SetCompareSwitch(const std::string& option, CommandLine& line) {
  if (option == "--radv") {
    if (line.radv_chip.empty()) line.radv_chip = kDefaultChip;
  } else if (option == "--no-run") {
    line.runs = false;
  } else {
    return false;
  }
  return true;
}

bool SetCompareValue(const std::string& option, const std::string& value,
                     CommandLine& line) {
  if (option == "--chip") {
    line.radv_chip = value;
  } else if (option == "--tolerance") {
    line.tolerance = ParseFraction(option, value);
  } else if (option == "--timeout") {
    line.timeout_seconds = ParsePositive(option, value);
  } else if (option == "--jobs") {
    line.jobs = ParsePositive(option, value);
  } else if (option == "--top") {
    line.top = ParseNumber(option, value);
  } else if (option == "--json") {
    line.json_path = value;
  } else if (option == "--chart") {
    line.chart_path = value;
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::string Usage() { return std::string(kUsage) + vulkan::kJobOptions; }

CommandLine ParseCommandLine(const std::vector<std::string>& arguments) {
  CommandLine line;
  line.command = arguments.at(0);
  if (!std::set<std::string>{"compare", "device", "run", "statistics", "time"}
           .count(line.command)) {
    throw Error("unknown command " + line.command + "; see spirv-run --help");
  }
  const bool compares = line.command == "compare";
  std::vector<std::string> job_options;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    if (argument.rfind("--", 0) != 0) {
      line.paths.push_back(argument);
      continue;
    }
    if (compares && SetCompareSwitch(argument, line)) continue;
    const size_t equals = argument.find('=');
    const std::string option = argument.substr(0, equals);
    std::string value;
    if (equals != std::string::npos) {
      value = argument.substr(equals + 1);
    } else if (i + 1 < arguments.size()) {
      value = arguments[++i];
    }
    if (option == "--device") {
      line.device = value;
    } else if (value.empty()) {
      throw Error(option + " is unknown, or needs a value");
    } else if (!compares || !SetCompareValue(option, value, line)) {
      job_options.insert(job_options.end(), {option, value});
    }
  }
  line.job = vulkan::ParseJob(job_options);
  if (compares) {
    if (line.paths.size() != 2) {
      throw Error("compare needs two modules or two folders");
    }
    // Real shaders take their inputs for trip counts and indices, unchecked.
    line.job.seeds_by_type = line.job.seeds_by_type.value_or(true);
  }
  return line;
}

}  // namespace spvdirect::run
