// All that the analysis of one function needs from outside it.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/analysis/aliasing.h"
#include "passes/analysis/function_summary.h"
#include "passes/ir/call_graph.h"
#include "passes/ir/universal_limits.h"

namespace spvdirect {

// Leaves room for a pointer and an index array that legalizing may add later.
constexpr size_t kMaxOptionalParameters = kMaxParameters - 2;

struct ModuleFacts {
  ModuleFacts(const ModuleIndex& index, bool assume_no_alias);

  // Null for a function that is imported or recursive: it may do anything.
  const FunctionSummary* SummaryOf(Id function) const {
    const auto found = summaries.find(function);
    return found == summaries.end() ? nullptr : &found->second;
  }

  // Optional rewrites stop at half of SPIR-V's limits, since one step may add
  // many variables.
  bool has_room_for_globals() const {
    return usage.global_variables <= kMaxGlobalVariables / 2;
  }
  bool has_room_for_locals() const {
    return usage.local_variables <= kMaxLocalVariables / 2;
  }
  // For a new pointer argument, and the indices of the clones that it needs.
  bool has_room_for_parameters() const {
    return usage.parameters <= kMaxOptionalParameters;
  }

  // Recomputes the facts that depend on callers. Returns the functions whose
  // facts changed, and whose summaries are therefore out of date.
  std::vector<Id> Refresh(const CallGraph& calls);
  // Copies the facts about the parameters of `original` to those of its clone.
  void InheritParameters(Function& original, const std::vector<Id>& cloned);

  const ModuleIndex& module;
  Aliasing aliasing;
  LimitUsage usage;  // As of the last Refresh.
  std::unordered_map<Id, FunctionSummary> summaries;
  // Maps each Private array that only one entry point's own body uses to that
  // function, where it counts as a local.
  std::map<Id, Id> entry_locals;
  // Parameters of clones for which every caller passes a uniform value.
  std::unordered_set<Id> uniform_parameters;

 private:
  void FindEntryLocals();
  // A fingerprint of what the analysis of `function` learns from its callers.
  std::vector<uint32_t> CallingContextOf(Function& function) const;

  std::unordered_map<Id, std::vector<uint32_t>> calling_contexts_;
};

// A Private variable that holds an array, and that only this module can see.
bool IsPrivateArray(const ModuleFacts& facts, Id id);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_
