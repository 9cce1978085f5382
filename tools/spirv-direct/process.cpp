#include "tools/spirv-direct/process.h"

#include <iostream>
#include <memory>
#include <optional>

#include "nlohmann/json.hpp"
#include "tools/command_line/upstream_main.h"
#include "tools/common/files.h"
#include "tools/common/messages.h"
#include "tools/common/platform.h"
#include "tools/library/flag_table.h"

namespace spvdirect {

// How an item's outcome gets back from the process that worked on it.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLocation, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Remark, kind, location, function, name,
                                   bytes, reason_id, reason, blocker,
                                   blocker_location, hint, blocker_instruction,
                                   passed_to, in_registers)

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
  return tools::UpdateFile(item.output.string(), tools::AsBytes(words));
}

// What upstream's main does with one item.
class ItemSteps : public host::MainSteps {
 public:
  ItemSteps(const CommandLine& line, Item* item) : line_(line), item_(*item) {}

  // Returns whether every step succeeded.
  bool Run() {
    std::vector<std::string> arguments = {"-o", "unused"};
    arguments.insert(arguments.end(), line_.for_upstream.begin(),
                     line_.for_upstream.end());
    return host::RunUpstreamMain("spirv-direct", arguments, this) == 0;
  }

  bool AddPasses(spvtools::Optimizer* optimizer,
                 const std::vector<std::string>& flags,
                 bool preserve_interface) override {
    optimizer->SetMessageConsumer([this](spv_message_level_t level, const char*,
                                         const spv_position_t& position,
                                         const char* text) {
      item_.messages += tools::FormatMessage(level, position, text);
    });
    const auto options = std::make_shared<Options>();
    options->remarks = [this](const Remark& remark) {
      item_.remarks.push_back(remark);
    };
    FlagRegistry registry;
    AddDirectFlags(registry, options);
    const auto order = [&](const std::vector<std::string>& some) {
      return line_.arguments.OrderPassFlags(some, preserve_interface, registry);
    };
    std::vector<tools::PassFlag> ordered = order(flags);
    if (!line_.has_own_pass)
      ordered.insert(ordered.begin(), order({"--direct-O"})[0]);
    return pipeline_.emplace(optimizer).AddFlags(registry, ordered);
  }

  bool Read(const std::string& /*path*/) override {
    std::string bytes;
    if (!Succeeded(tools::ReadFile(item_.input.string(), &bytes))) return false;
    item_.input_bytes = bytes.size();
    return Succeeded(host::DecodeInput(bytes, &module_));
  }

  bool Optimize(spv_target_env env,
                const spv_optimizer_options_t& options) override {
    return pipeline_->Run(env, options, &module_);
  }

  bool Write(const std::string& /*path*/) override {
    if (!item_.output.empty() && !Succeeded(WriteOutput(item_, module_))) {
      return false;
    }
    item_.output_bytes = tools::AsBytes(module_).size();
    return true;
  }

 private:
  bool Succeeded(const MaybeError& error) {
    if (error) item_.Fail(*error);
    return !error;
  }

  const CommandLine& line_;
  Item& item_;
  std::optional<tools::Pipeline> pipeline_;
  std::vector<uint32_t> module_;
};

// Stops once the flags are accepted.
struct DryRun : ItemSteps {
  using ItemSteps::ItemSteps;
  bool Read(const std::string& /*path*/) override {
    accepted = true;
    return false;
  }
  bool accepted = false;
};

void OptimizeItem(const CommandLine& line, Item* item) {
  if (ItemSteps(line, item).Run()) return;
  item->failed = true;
  item->remarks.clear();
  // SPIRV-Tools may fail without a word.
  if (item->messages.find("error: ") == std::string::npos) {
    item->Fail("a pass failed");
  }
}

}  // namespace

bool CheckOptimizerFlags(const CommandLine& line) {
  Item item;
  DryRun run(line, &item);
  run.Run();
  if (!run.accepted) std::cerr << item.messages;
  return run.accepted;
}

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
