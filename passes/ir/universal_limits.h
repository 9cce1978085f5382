// The limits that SPIR-V sets for every module, in section 2.17 of its
// specification, where a pass could exceed them.

#ifndef SPIRV_DIRECT_PASSES_IR_UNIVERSAL_LIMITS_H_
#define SPIRV_DIRECT_PASSES_IR_UNIVERSAL_LIMITS_H_

#include <cstddef>
#include <optional>
#include <string>

#include "passes/ir/module_index.h"

namespace spvdirect {

constexpr size_t kMaxStringLength = 65535;
constexpr size_t kMaxGlobalVariables = 65535;
constexpr size_t kMaxLocalVariables = 524287;
constexpr size_t kMaxParameters = 255;
constexpr size_t kMaxConstructDepth = 1023;
constexpr size_t kMaxStructDepth = 255;
// Of one access chain or OpCompositeExtract.
constexpr size_t kMaxIndices = 255;

constexpr size_t kMaxInstructionWords = 65535;
// After the opcode, the type and the result id.
constexpr size_t kMaxConstituents = kMaxInstructionWords - 3;
constexpr size_t kMaxPhiInputs = kMaxConstituents / 2;

// How much of each limit a module uses.
struct LimitUsage {
  size_t global_variables = 0;
  size_t local_variables = 0;
  size_t parameters = 0;  // Of the function that has the most.
};

LimitUsage MeasureLimitUsage(const ModuleIndex& module);

// Describes a limit that the module exceeds, if there is one.
std::optional<std::string> FindExceededLimit(const ModuleIndex& module);

// Cuts `name` to the longest string that a module may hold, less `reserved`
// bytes, between two characters.
std::string TruncateName(std::string name, size_t reserved = 0);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_UNIVERSAL_LIMITS_H_
