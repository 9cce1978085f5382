// From flags to a finished module: what the host and the library share.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_PIPELINE_H_
#define SPIRV_DIRECT_TOOLS_COMMON_PIPELINE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "source/spirv_optimizer_options.h"
#include "spirv-direct/flags.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect::tools {

// A stock or registered flag, as it was typed.
struct PassFlag {
  std::string text;
  bool preserve_interface = false;
};

// Returns the flag that `text`, such as "--name=argument", stands for, or null.
const Flag* FindFlag(const FlagRegistry& registry, const std::string& text);

// Fills an optimizer and runs it once. Errors go to the optimizer's consumer.
class Pipeline {
 public:
  explicit Pipeline(spvtools::Optimizer* optimizer) : optimizer_(optimizer) {}

  // Applies the options among `flags`, then registers the passes in order.
  bool AddFlags(const FlagRegistry& registry,
                const std::vector<PassFlag>& flags);

  // Optimizes `module`, which DecodeModule gave, and changes it only on
  // success. With stock flags alone this is Optimizer::Run. With a registered
  // pass, the output is validated strictly as well, and is the very input if no
  // pass changed that.
  bool Run(spv_target_env env, const spv_optimizer_options_t& options,
           std::vector<uint32_t>* module) const;

 private:
  bool Apply(const Flag& flag, const PassFlag& use);
  bool RunChecked(spv_target_env env, spv_optimizer_options_t options,
                  const std::vector<uint32_t>& input,
                  std::vector<uint32_t>* output) const;

  // After a failure: says so if the fault may be this build's, not the input's.
  void NoteIfTooNew(spv_target_env env, const spv_optimizer_options_t& options,
                    const std::vector<uint32_t>& input) const;

  // Reports `error`, if there is one, after `context`.
  bool Succeeded(const MaybeError& error,
                 const std::string& context = "") const;

  spvtools::Optimizer* optimizer_;
  bool has_registered_pass_ = false;
  bool legalizes_pointers_ = false;
};

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_PIPELINE_H_
