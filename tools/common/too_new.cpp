#include "tools/common/too_new.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "source/extensions.h"
#include "source/spirv_constant.h"
#include "source/util/string_utils.h"
#include "spirv-direct/build_id.h"
#include "spirv-tools/libspirv.hpp"
#include "tools/common/module_check.h"

// 2025.1 declares GetExtensionFromString here.
#if __has_include("source/enum_string_mapping.h")
#include "source/enum_string_mapping.h"
#endif

namespace spvdirect::tools {
namespace {

// The passes that the current release has, and the oldest supported one lacks.
constexpr std::string_view kNewPasses[] = {
    "--canonicalize-ids", "--legalize-multidim-array",
    "--resolve-binding-conflicts", "--split-combined-image-sampler"};

constexpr char kUseCheckout[] =
    "build against a newer checkout of SPIRV-Tools: "
    "cmake -B build -DSPIRV_TOOLS_SOURCE_DIR=DIR";

std::string ThisBuild() {
  return std::string("this build's SPIRV-Tools ") + spvSoftwareVersionString();
}

std::string Remedy() {
  // Releases are named vYEAR.DIGIT, and so sort as text.
  if (std::string_view(spvSoftwareVersionString()) >=
      SPIRV_DIRECT_CURRENT_TOOLS_RELEASE) {
    return kUseCheckout;
  }
  return "rebuild with " SPIRV_DIRECT_CURRENT_TOOLS_RELEASE
         ": scripts/setup --current";
}

std::string VersionName(uint32_t word) {
  return std::to_string(word >> 16 & 0xff) + "." +
         std::to_string(word >> 8 & 0xff);
}

// Returns their names, separated by commas.
std::string UnknownExtensions(const std::vector<uint32_t>& module) {
  std::string names;
  for (size_t at = kHeaderWords, size = 0; at < module.size(); at += size) {
    size = module[at] >> spv::WordCountShift;
    const auto opcode = static_cast<spv::Op>(module[at] & spv::OpCodeMask);
    if (opcode == spv::Op::OpCapability) continue;
    if (opcode != spv::Op::OpExtension) break;
    const std::string name =
        spvtools::utils::MakeString(module.data() + at + 1, size - 1, false);
    const bool is_well_formed =
        name.rfind("SPV_", 0) == 0 &&
        std::all_of(name.begin(), name.end(),
                    [](char c) { return c >= '0' && c <= 'z'; });
    spvtools::Extension known;
    if (is_well_formed &&
        !spvtools::GetExtensionFromString(name.c_str(), &known)) {
      names += (names.empty() ? "" : ", ") + name;
    }
  }
  return names;
}

// Empty if the module can be parsed.
std::string ParserMessage(const std::vector<uint32_t>& module) {
  std::string message;
  spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  context.SetMessageConsumer([&message](spv_message_level_t, const char*,
                                        const spv_position_t&,
                                        const char* text) { message = text; });
  const spv_result_t result =
      spvBinaryParse(context.CContext(), nullptr, module.data(), module.size(),
                     nullptr, nullptr, nullptr);
  return result == SPV_SUCCESS ? "" : message;
}

bool HasAny(const std::string& text,
            std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return text.find(part) != std::string::npos;
  });
}

// An extension adds opcodes, values of operands, operands and instruction sets.
// It does not explain an id that is 0 or defined twice, or a missing operand.
bool AnExtensionExplains(const std::string& parser_message) {
  return HasAny(parser_message,
                {"Invalid opcode", " operand: ", "Invalid extended instruction",
                 "Invalid OpSpecConstantOp", "expected no more operands"});
}

}  // namespace

MaybeError CheckModuleIsNotTooNew(const std::vector<uint32_t>& module) {
  if (const uint32_t version = module[SPV_INDEX_VERSION_NUMBER];
      version > spv::Version) {
    return "the module is SPIR-V " + VersionName(version) +
           ", newer than the " + VersionName(spv::Version) + " of " +
           ThisBuild() + "; " + kUseCheckout;
  }
  const std::string extensions = UnknownExtensions(module);
  if (extensions.empty() || !AnExtensionExplains(ParserMessage(module))) {
    return std::nullopt;
  }
  return "the module is too new for " + ThisBuild() + ", which does not know " +
         extensions + "; " + Remedy();
}

std::optional<std::string> WhyItMayBeTooNew(
    const std::vector<uint32_t>& module) {
  const std::string message = ParserMessage(module);
  // SPIR-V has gained such values with no new extension to declare.
  if (HasAny(message,
             {"Invalid capability operand", "Invalid source language operand",
              "Invalid loop control operand",
              "Invalid extended instruction import"})) {
    return "the module is damaged, unless that value is newer than " +
           ThisBuild() + "; if it is, " + Remedy();
  }
  const std::string extensions = UnknownExtensions(module);
  if (!message.empty() || extensions.empty()) return std::nullopt;
  return ThisBuild() + " does not know " + extensions +
         "; if that allows what was refused, " + Remedy();
}

MaybeError CheckFlagIsNotTooNew(const std::string& flag) {
  const std::string name = flag.substr(0, flag.find('='));
  if (std::count(std::begin(kNewPasses), std::end(kNewPasses), name) == 0) {
    return std::nullopt;
  }
  spvtools::Optimizer probe(SPV_ENV_UNIVERSAL_1_6);
  probe.SetMessageConsumer([](auto&&...) {});
  if (probe.RegisterPassFromFlag(name)) return std::nullopt;
  return name + " is too new for " + ThisBuild() + "; " + Remedy();
}

}  // namespace spvdirect::tools
