#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_WORK_LIST_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_WORK_LIST_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "spirv-direct/remark.h"
#include "tools/spirv-direct/command_line.h"

namespace spvdirect::batch {

// One module to optimize, and what came of it.
struct Item {
  std::filesystem::path input;
  std::filesystem::path output;  // Empty with --check alone.
  std::filesystem::path name;    // Its path under the folder that it is from.
  bool is_from_folder = false;

  bool failed = false;
  std::string messages;
  std::vector<Remark> remarks;
  uint64_t input_bytes = 0;
  uint64_t output_bytes = 0;
  std::vector<bool> fails_check;  // For each remark.

  std::string Label() const {
    return input == "-" ? "<stdin>" : input.string();
  }

  void Fail(const std::string& error) {
    failed = true;
    messages += "error: " + error + "\n";
  }
};

// Lists each module once, in a fixed order. An item has already failed if it is
// a folder that cannot be read or holds no module, or if its output would
// replace another item's input or output.
std::vector<Item> ListItems(const CommandLine& line);

// Fails if a report, the new baseline or an output would be written over a file
// that has another role.
MaybeError CheckWrittenFiles(const CommandLine& line,
                             const std::vector<Item>& items);

}  // namespace spvdirect::batch

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_WORK_LIST_H_
