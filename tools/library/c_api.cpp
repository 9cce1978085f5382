#include "spirv-direct/c_api.h"

#include <string>
#include <utility>

#include "source/spirv_optimizer_options.h"
#include "spirv-direct/optimize.h"
#include "spirv-direct/remark_format.h"

namespace spvdirect {
namespace {

constexpr char kModuleName[] = "<module>";

// A result together with the storage that it points to.
class OwningResult : public spv_direct_result {
 public:
  explicit OwningResult(OptimizeResult result)
      : result_(std::move(result)),
        text_(FormatRemarks(result_.remarks, kModuleName)),
        json_(FormatRemarksAsJson(result_.remarks, kModuleName)) {
    ok = result_.ok ? 1 : 0;
    words = result_.words.data();
    word_count = result_.words.size();
    messages = result_.messages.c_str();
    remarks = text_.c_str();
    remarks_json = json_.c_str();
  }

 private:
  OptimizeResult result_;
  std::string text_;
  std::string json_;
};

}  // namespace
}  // namespace spvdirect

const spv_direct_result* spvDirectOptimize(spv_target_env env,
                                           const uint32_t* words,
                                           size_t word_count,
                                           const char* const* flags,
                                           spv_optimizer_options options) {
  spvdirect::OptimizeSettings settings;
  settings.env = env;
  settings.options = options;
  if (flags != nullptr) {
    settings.flags.clear();
    for (; *flags != nullptr; ++flags) settings.flags.emplace_back(*flags);
  }
  const size_t byte_count = words == nullptr ? 0 : word_count * sizeof(*words);
  return new spvdirect::OwningResult(
      spvdirect::Optimize(words, byte_count, settings));
}

void spvDirectResultDestroy(const spv_direct_result* result) {
  delete static_cast<const spvdirect::OwningResult*>(result);
}

spv_optimizer_options spvDirectOptionsCreate() {
  return spvOptimizerOptionsCreate();
}

void spvDirectOptionsDestroy(spv_optimizer_options options) {
  spvOptimizerOptionsDestroy(options);
}

int spvDirectOptionsSet(spv_optimizer_options options, spv_direct_option option,
                        uint32_t value) {
  spv_validator_options_t& validator = options->val_options_;
  const bool on = value != 0;
  switch (option) {
    case SPV_DIRECT_OPTION_PRESERVE_BINDINGS:
      options->preserve_bindings_ = on;
      return 1;
    case SPV_DIRECT_OPTION_PRESERVE_SPEC_CONSTANTS:
      options->preserve_spec_constants_ = on;
      return 1;
    case SPV_DIRECT_OPTION_SKIP_VALIDATION:
      options->run_validator_ = !on;
      return 1;
    case SPV_DIRECT_OPTION_RELAX_BLOCK_LAYOUT:
      validator.relax_block_layout = on;
      return 1;
    case SPV_DIRECT_OPTION_RELAX_STRUCT_STORE:
      validator.relax_struct_store = on;
      return 1;
    case SPV_DIRECT_OPTION_SCALAR_BLOCK_LAYOUT:
      validator.scalar_block_layout = on;
      return 1;
    case SPV_DIRECT_OPTION_SKIP_BLOCK_LAYOUT:
      validator.skip_block_layout = on;
      return 1;
    case SPV_DIRECT_OPTION_UNIFORM_BUFFER_STANDARD_LAYOUT:
      validator.uniform_buffer_standard_layout = on;
      return 1;
    case SPV_DIRECT_OPTION_WORKGROUP_SCALAR_BLOCK_LAYOUT:
      validator.workgroup_scalar_block_layout = on;
      return 1;
    case SPV_DIRECT_OPTION_MAX_ID_BOUND:
      options->max_id_bound_ = value;
      validator.universal_limits_.max_id_bound = value;
      return 1;
    default:
      return 0;
  }
}
