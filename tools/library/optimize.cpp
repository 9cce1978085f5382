#include "spirv-direct/optimize.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>

#include "tools/common/messages.h"
#include "tools/common/module_check.h"
#include "tools/common/pipeline.h"
#include "tools/library/flag_table.h"

namespace spvdirect {
namespace {

// An optimizer whose messages and remarks go to a result.
class Job {
 public:
  explicit Job(spv_target_env env) : env_(env), optimizer_(env) {
    optimizer_.SetMessageConsumer([this](spv_message_level_t level, const char*,
                                         const spv_position_t& position,
                                         const char* text) {
      result_.messages += tools::FormatMessage(level, position, text);
    });
  }

  bool AddFlags(const std::vector<std::string>& flags) {
    const auto options = std::make_shared<Options>();
    options->remarks = [this](const Remark& remark) {
      result_.remarks.push_back(remark);
    };
    FlagRegistry registry;
    AddDirectFlags(registry, options);
    std::vector<tools::PassFlag> pass_flags;
    constexpr std::string_view kPreserve = "--preserve-interface";
    const bool preserve =
        std::find(flags.begin(), flags.end(), kPreserve) != flags.end();
    for (const std::string& flag : flags) {
      if (flag != kPreserve) pass_flags.push_back({flag, preserve});
    }
    return Explained(pipeline_.AddFlags(registry, pass_flags),
                     "a flag was refused");
  }

  void Run(std::string_view bytes, const spv_optimizer_options_t& options) {
    if (const MaybeError error = tools::DecodeModule(bytes, &result_.words)) {
      result_.messages += tools::FormatMessage(SPV_MSG_ERROR, {}, *error);
    } else {
      result_.ok = Explained(pipeline_.Run(env_, options, &result_.words),
                             "a pass failed");
    }
  }

  OptimizeResult TakeResult() {
    if (!result_.ok) {
      result_.words.clear();
      result_.remarks.clear();
    }
    return std::move(result_);
  }

 private:
  // SPIRV-Tools may fail without a word.
  bool Explained(bool ok, const char* error) {
    if (!ok && result_.messages.find("error: ") == std::string::npos) {
      result_.messages += tools::FormatMessage(SPV_MSG_ERROR, {}, error);
    }
    return ok;
  }

  OptimizeResult result_;
  spv_target_env env_;
  spvtools::Optimizer optimizer_;
  tools::Pipeline pipeline_{&optimizer_};
};

}  // namespace

OptimizeResult Optimize(const void* module, size_t byte_count,
                        const OptimizeSettings& settings) {
  if (spvtools::Context(settings.env).CContext() == nullptr) {
    return {false,
            {},
            {},
            "error: unknown target environment " +
                std::to_string(settings.env) + "\n"};
  }
  Job job(settings.env);
  if (job.AddFlags(settings.flags)) {
    job.Run({static_cast<const char*>(module), byte_count},
            settings.options != nullptr ? *settings.options
                                        : spv_optimizer_options_t());
  }
  return job.TakeResult();
}

std::string CheckFlags(const std::vector<std::string>& flags) {
  Job job(OptimizeSettings().env);
  job.AddFlags(flags);
  return job.TakeResult().messages;
}

}  // namespace spvdirect
