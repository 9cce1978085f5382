// The analyses of one function. They are a snapshot: any edit invalidates them.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_ANALYSIS_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/analysis/liveness.h"
#include "passes/analysis/uniformity.h"

namespace spvdirect {

class FunctionAnalysis {
 public:
  FunctionAnalysis(const ModuleFacts& module_facts, Function& analyzed);

  // The variables that may be copies: locals that contain an array, or that are
  // the operand of an interpolation or a texel pointer.
  const std::vector<Id>& candidates() const { return candidates_; }
  bool IsCandidate(Id root) const { return is_candidate_.count(root); }
  // `root` must be a local (Accesses::IsLocal).
  const Liveness& LivenessOf(Id root);
  // Null unless `access` is a live access to a candidate.
  const Web* WebOf(const Access* access);
  Point PointOf(Id value) const { return flow.PointOf(module.Def(value)); }

  const ModuleFacts& facts;
  const ModuleIndex& module;
  const Aliasing& aliasing;
  Function& function;
  const ControlFlow flow;
  const Accesses accesses;
  MemoryVersions versions;
  ValueNumbers numbers;
  CountedLoops loops;
  Uniformity uniformity;

 private:
  std::vector<Id> candidates_;
  std::unordered_set<Id> is_candidate_;
  std::unordered_map<Id, Liveness> liveness_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_ANALYSIS_H_
