#include "passes/ir/universal_limits.h"

#include <algorithm>

namespace spvdirect {

LimitUsage MeasureLimitUsage(const ModuleIndex& module) {
  LimitUsage usage;
  for (const Instruction& inst : module.context()->types_values()) {
    usage.global_variables += inst.opcode() == spv::Op::OpVariable;
  }
  for (Function* function : module.Functions()) {
    usage.parameters = std::max(usage.parameters, Parameters(*function).size());
    if (function->IsDeclaration()) continue;
    for (const Instruction& inst : *function->begin()) {
      usage.local_variables += inst.opcode() == spv::Op::OpVariable;
    }
  }
  return usage;
}

std::optional<std::string> FindExceededLimit(const ModuleIndex& module) {
  const auto exceeds = [](size_t limit, const char* what) {
    return "the output would exceed SPIR-V's limit of " +
           std::to_string(limit) + " " + what;
  };
  const LimitUsage usage = MeasureLimitUsage(module);
  if (usage.global_variables > kMaxGlobalVariables) {
    return exceeds(kMaxGlobalVariables, "global variables");
  }
  if (usage.local_variables > kMaxLocalVariables) {
    return exceeds(kMaxLocalVariables, "local variables");
  }
  if (usage.parameters > kMaxParameters) {
    return exceeds(kMaxParameters, "parameters for one function");
  }
  for (const Instruction& entry : module.context()->module()->entry_points()) {
    if (1 + entry.NumOperandWords() > kMaxInstructionWords) {
      return exceeds(kMaxInstructionWords, "words for one entry point");
    }
  }
  return std::nullopt;
}

std::string TruncateName(std::string name, size_t reserved) {
  size_t length = kMaxStringLength - reserved;
  if (name.size() <= length) return name;
  // In UTF-8, the later bytes of a character start with the bits 10.
  while (length > 0 && (name[length] & 0xC0) == 0x80) --length;
  name.resize(length);
  return name;
}

}  // namespace spvdirect
