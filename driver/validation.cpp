#include "driver/validation.h"

#include <set>

#include "driver/module_check.h"
#include "source/ext_inst.h"
#include "source/latest_version_spirv_header.h"
#include "source/spirv_constant.h"
#include "source/util/string_utils.h"
#include "spirv-tools/libspirv.hpp"

namespace spvdirect::driver {
namespace {

constexpr uint32_t FirstWord(spv::Op opcode, size_t word_count) {
  return static_cast<uint32_t>(word_count) << spv::WordCountShift |
         static_cast<uint32_t>(opcode);
}

// Declares VariablePointers, unless `module` is a kernel, which has no need.
void DeclareVariablePointers(std::vector<uint32_t>* module) {
  constexpr uint32_t kCapability = FirstWord(spv::Op::OpCapability, 2);
  auto at = module->begin() + kHeaderWords;
  for (; module->end() - at >= 2 && at[0] == kCapability; at += 2) {
    if (at[1] == static_cast<uint32_t>(spv::Capability::Kernel)) return;
  }
  const std::vector<uint32_t> extension =
      spvtools::utils::MakeVector("SPV_KHR_variable_pointers");
  at = module->insert(at, extension.begin(), extension.end());
  module->insert(at, {kCapability,
                      static_cast<uint32_t>(spv::Capability::VariablePointers),
                      FirstWord(spv::Op::OpExtension, 1 + extension.size())});
}

// The validator of 2025.1 refuses forward references in a non-semantic set that
// it does not know, as glslang's NonSemantic.Shader.DebugInfo.102 is. Returns a
// module to validate instead, in which the operands of such an instruction
// belong to a new one at the end; or nothing if there is no such instruction.
std::vector<uint32_t> DeferForwardReferences(
    const std::vector<uint32_t>& module) {
  constexpr size_t kExtInstWords = 5;
  std::set<uint32_t> unknown_sets;
  std::vector<uint32_t> result;
  std::vector<uint32_t> deferred;
  uint32_t bound = module[SPV_INDEX_BOUND];
  const uint32_t* copied = module.data();
  const uint32_t* end = module.data() + module.size();
  size_t size = 0;
  for (const uint32_t* inst = copied + kHeaderWords; inst < end; inst += size) {
    size = inst[0] >> spv::WordCountShift;
    const auto opcode = static_cast<spv::Op>(inst[0] & spv::OpCodeMask);
    if (opcode == spv::Op::OpFunction) break;
    if (opcode == spv::Op::OpExtInstImport && size > 2) {
      const std::string name =
          spvtools::utils::MakeString(inst + 2, size - 2, false);
      if (spvExtInstImportTypeGet(name.c_str()) ==
          SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN) {
        unknown_sets.insert(inst[1]);
      }
    } else if (opcode == spv::Op::OpExtInstWithForwardRefsKHR &&
               size > kExtInstWords && unknown_sets.count(inst[3]) != 0) {
      result.insert(result.end(), copied, inst);
      result.push_back(FirstWord(spv::Op::OpExtInst, kExtInstWords));
      result.insert(result.end(), inst + 1, inst + kExtInstWords);
      copied = inst + size;
      deferred.insert(deferred.end(),
                      {FirstWord(spv::Op::OpExtInst, size), inst[1], bound++});
      deferred.insert(deferred.end(), inst + 3, inst + size);
    }
  }
  if (deferred.empty()) return {};
  result.insert(result.end(), copied, end);
  result.insert(result.end(), deferred.begin(), deferred.end());
  result[SPV_INDEX_BOUND] = bound;
  return result;
}

}  // namespace

spv_validator_options_t Strict(spv_validator_options_t options) {
  options.before_hlsl_legalization = false;
  options.relax_logical_pointer = false;
  return options;
}

spv_validator_options_t Relaxed(spv_validator_options_t options) {
  options.before_hlsl_legalization = true;
  options.relax_logical_pointer = true;
  return options;
}

bool IsValid(const std::vector<uint32_t>& module, spv_target_env env,
             spv_validator_options_t options) {
  options.use_friendly_names = false;
  return !Validate(module, env, options);
}

MaybeError Validate(const std::vector<uint32_t>& module, spv_target_env env,
                    spv_validator_options_t options) {
  std::string message;
  spvtools::SpirvTools tools(env);
  tools.SetMessageConsumer([&message](spv_message_level_t, const char*,
                                      const spv_position_t&,
                                      const char* text) { message = text; });
  const std::vector<uint32_t> stand_in = DeferForwardReferences(module);
  const std::vector<uint32_t>& words = stand_in.empty() ? module : stand_in;
  if (tools.Validate(words.data(), words.size(), &options)) {
    return std::nullopt;
  }
  return message.erase(message.find_last_not_of('\n') + 1);
}

MaybeError ValidateApartFromPointers(std::vector<uint32_t> module,
                                     spv_target_env env,
                                     const spv_validator_options_t& options) {
  DeclareVariablePointers(&module);
  return Validate(module, env, Relaxed(options));
}

}  // namespace spvdirect::driver
