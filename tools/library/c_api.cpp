#include "spirv-direct/c_api.h"

#include <string>
#include <utility>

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
