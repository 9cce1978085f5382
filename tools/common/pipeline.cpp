#include "tools/common/pipeline.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "source/spirv_constant.h"
#include "source/util/string_utils.h"
#include "tools/common/platform.h"
#include "tools/common/round_trip.h"
#include "tools/common/strip_debug_set.h"
#include "tools/common/too_new.h"
#include "tools/common/validation.h"

namespace spvdirect::tools {
namespace {

// Many stock passes crash when they run out of ids. So they get this many
// beyond the limit, and the limit is checked afterwards.
constexpr uint32_t kSpareIds = 1 << 20;

MaybeError CheckIdBound(const std::vector<uint32_t>& module, uint32_t limit) {
  if (module[SPV_INDEX_BOUND] <= limit) return std::nullopt;
  return "ID overflow: the output needs more ids than the limit of " +
         std::to_string(limit) +
         "; run --compact-ids first, or raise --max-id-bound";
}

}  // namespace

const Flag* FindFlag(const FlagRegistry& registry, const std::string& text) {
  const std::string name = text.substr(0, text.find('='));
  const auto found =
      std::find_if(registry.flags.begin(), registry.flags.end(),
                   [&](const Flag& flag) { return "--" + flag.name == name; });
  return found == registry.flags.end() ? nullptr : &*found;
}

bool Pipeline::AddFlags(const FlagRegistry& registry,
                        const std::vector<PassFlag>& flags) {
  // With stock flags alone, a run does just what the stock program does.
  bool is_stock = true;
  for (const PassFlag& use : flags) {
    const Flag* flag = FindFlag(registry, use.text);
    is_stock &= flag == nullptr;
    const bool is_option = flag != nullptr && flag->kind == Flag::Kind::kOption;
    if (is_option && !Apply(*flag, use)) return false;
  }
  return std::all_of(flags.begin(), flags.end(), [&](const PassFlag& use) {
    const Flag* flag = FindFlag(registry, use.text);
    if (flag == nullptr) {
      if (!is_stock && use.text == "--strip-debug")
        optimizer_->RegisterPass(CreateStripDebugSetPass());
      return Succeeded(CheckFlagIsNotTooNew(use.text)) &&
             optimizer_->RegisterPassFromFlag(use.text, use.preserve_interface);
    }
    return flag->kind == Flag::Kind::kOption || Apply(*flag, use);
  });
}

bool Pipeline::Apply(const Flag& flag, const PassFlag& use) {
  has_registered_pass_ |= flag.kind != Flag::Kind::kOption;
  legalizes_pointers_ |= flag.kind == Flag::Kind::kLegalizingPass;

  const std::string context = "--" + flag.name + ": ";
  const std::string argument = spvtools::utils::SplitFlagArgs(use.text).second;
  const bool has_equals = use.text.find('=') != std::string::npos;
  if (flag.argument.empty() && has_equals) {
    return Succeeded("this flag takes no argument", context);
  }
  if (argument.empty() && (has_equals || flag.argument.rfind('=', 0) == 0)) {
    return Succeeded("expected --" + flag.name + flag.argument, context);
  }
  return Succeeded(flag.apply({*optimizer_, argument, use.preserve_interface}),
                   context);
}

bool Pipeline::Run(spv_target_env env, const spv_optimizer_options_t& options,
                   std::vector<uint32_t>* module) const {
  std::vector<uint32_t> output;
  bool ok = false;
  const auto run = [&] {
    spv_optimizer_options_t stock_options = options;
    ok = has_registered_pass_ ? RunChecked(env, options, *module, &output)
                              : optimizer_->Run(module->data(), module->size(),
                                                &output, &stock_options);
    if (!ok) NoteIfTooNew(env, options, *module);
  };
  if (!Succeeded(CallOnLargeStack(module->size(), run)) || !ok) return false;
  *module = std::move(output);
  return true;
}

bool Pipeline::RunChecked(spv_target_env env, spv_optimizer_options_t options,
                          const std::vector<uint32_t>& input,
                          std::vector<uint32_t>* output) const {
  const bool validate = std::exchange(options.run_validator_, false);
  const spv_validator_options_t strict = Strict(options.val_options_);
  const bool input_is_strict = validate && IsValid(input, env, strict);
  // HLSL front ends also break Vulkan's own rules, with arrays of arrays of
  // textures and with declarations that they expect to be deleted. The passes
  // rely only on SPIR-V's rules, and the output is held to both.
  bool breaks_vulkan_rules = false;
  if (validate && !input_is_strict) {
    MaybeError error = legalizes_pointers_
                           ? ValidateApartFromPointers(input, env, strict)
                           : Validate(input, env, options.val_options_);
    breaks_vulkan_rules =
        error && legalizes_pointers_ &&
        !ValidateApartFromPointers(input, WithoutVulkanRules(env), strict);
    if (breaks_vulkan_rules) error.reset();
    if (!Succeeded(error, "the input is not valid: ")) return false;
  }
  // For --validate-after-all.
  if (legalizes_pointers_ && !input_is_strict) {
    options.val_options_ = Relaxed(strict);
  }

  const uint32_t id_limit = options.max_id_bound_;
  options.max_id_bound_ +=
      std::min(kSpareIds, std::numeric_limits<uint32_t>::max() - id_limit);
  if (!optimizer_->Run(input.data(), input.size(), output, &options)) {
    return false;
  }
  if (IsRoundTripOf(input, *output, env)) *output = input;
  if (!Succeeded(CheckIdBound(*output, id_limit))) return false;

  if (!validate || (input_is_strict && *output == input) ||
      IsValid(*output, env, strict)) {
    return true;
  }
  return Succeeded(Validate(*output, env, strict),
                   input_is_strict ? "a pass made the module invalid: "
                   : breaks_vulkan_rules
                       ? "the input is not valid: "
                       : "the input needs legalizing, and these passes did "
                         "not legalize all of it: ");
}

void Pipeline::NoteIfTooNew(spv_target_env env,
                            const spv_optimizer_options_t& options,
                            const std::vector<uint32_t>& input) const {
  const std::optional<std::string> note = WhyItMayBeTooNew(input);
  if (note && optimizer_->consumer() &&
      ValidateApartFromPointers(input, env, options.val_options_)) {
    optimizer_->consumer()(SPV_MSG_INFO, "", {}, note->c_str());
  }
}

bool Pipeline::Succeeded(const MaybeError& error,
                         const std::string& context) const {
  if (error && optimizer_->consumer()) {
    optimizer_->consumer()(SPV_MSG_ERROR, "", {}, (context + *error).c_str());
  }
  return !error;
}

}  // namespace spvdirect::tools
