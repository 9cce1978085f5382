#include "tools/spirv-direct/process.h"

#include "nlohmann/json.hpp"
#include "spirv-direct/optimize.h"
#include "tools/common/files.h"
#include "tools/common/platform.h"

namespace spvdirect {

// How an item's outcome gets back from the process that worked on it.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLocation, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remark, kind, location, function, name,
                                   bytes, reason_id, reason, blocker,
                                   blocker_location, hint)

namespace batch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Item, failed, messages, remarks, input_bytes,
                                   output_bytes)

namespace {

MaybeError WriteOutput(const Item& item, const std::vector<uint32_t>& words) {
  const std::filesystem::path folder = item.output.parent_path();
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) {
    return "cannot create the folder '" + folder.string() +
           "': " + error.message();
  }
  return tools::WriteFile(item.output.string(), tools::AsBytes(words));
}

void OptimizeItem(const CommandLine& line, Item* item) {
  std::string bytes;
  if (const auto error = tools::ReadFile(item->input.string(), &bytes)) {
    item->Fail(*error);
    return;
  }
  item->input_bytes = bytes.size();
  spv_optimizer_options_t options = line.options;
  OptimizeResult result = Optimize(bytes.data(), bytes.size(),
                                   {line.env, line.pass_flags, &options});
  item->failed = !result.ok;
  item->messages = std::move(result.messages);
  if (item->failed) return;
  if (!item->output.empty()) {
    if (const auto error = WriteOutput(*item, result.words)) {
      item->Fail(*error);
      return;
    }
  }
  item->remarks = std::move(result.remarks);
  item->output_bytes = tools::AsBytes(result.words).size();
}

}  // namespace

void Process(const CommandLine& line, Item* item) {
  const auto work = [&] {
    OptimizeItem(line, item);
    // Unlike JSON text, this holds names that are not UTF-8.
    std::string bytes;
    nlohmann::json::to_msgpack(*item, bytes);
    return bytes;
  };
  std::string outcome;
  if (const MaybeError error = tools::CallInIsolation(work, &outcome)) {
    item->Fail(*error);
  } else {
    nlohmann::json::from_msgpack(outcome).get_to(*item);
  }
}

}  // namespace batch
}  // namespace spvdirect
