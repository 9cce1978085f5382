// Proves that a value is dynamically uniform, also through parameters.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_

#include <map>
#include <optional>
#include <unordered_map>

#include "passes/analysis/function_analysis.h"

namespace spvdirect {

// A snapshot, which analyzes a function when it is first asked about it.
class UniformCodes {
 public:
  explicit UniformCodes(const ModuleIndex& module) : module_(module) {}

  bool IsUniform(Function& function, Id value, const Instruction* at,
                 int depth = 0);

 private:
  bool IsAlwaysUniform(Function& function, Id parameter, int depth);

  const ModuleIndex& module_;
  std::optional<ModuleFacts> facts_;
  std::map<Id, FunctionAnalysis> analyses_;
  std::unordered_map<const Instruction*, Function*> callers_;
  std::unordered_map<Id, bool> parameters_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_
