// Proves that a value is dynamically uniform, also through parameters, results
// and Private variables.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_

#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "passes/analysis/function_analysis.h"

namespace spvdirect {

// A snapshot, which analyzes the module when it is first asked.
class UniformCodes {
 public:
  explicit UniformCodes(const ModuleIndex& module) : module_(module) {}

  bool IsUniform(Id value, const Instruction* at);

 private:
  // What must be uniform for something else to be; nullopt if nothing suffices.
  using Requirements = std::optional<std::set<Id>>;

  void AnalyzeModule();
  FunctionAnalysis& AnalysisOf(const Instruction* inst);
  Requirements OfValue(Id value, const Instruction* at);
  Requirements ToReach(const Instruction* inst);
  // Only parameters and Private variables are left in the results of these two.
  Requirements WithoutCalls(const Requirements& requirements, int depth);
  Requirements OfResult(Function& callee, int depth);

  bool AreMet(const Requirements& requirements, int depth);
  bool IsAlwaysUniform(Id id, int depth);
  bool GetsUniformArguments(Id parameter, int depth);
  bool IsWrittenUniformly(Id variable, int depth);
  bool IsCalledUniformly(Id function, int depth);
  bool RunsUniformly(const Instruction* inst, int depth);

  const ModuleIndex& module_;
  std::optional<ModuleFacts> facts_;
  std::map<Id, FunctionAnalysis> analyses_;
  std::unordered_map<const Instruction*, Function*> owners_;
  std::unordered_map<Id, uint32_t> operands_;  // In a call, for each parameter.
  std::unordered_map<Id, Requirements> results_;
  std::unordered_map<Id, bool> known_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_UNIFORM_CODES_H_
