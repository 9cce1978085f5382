#include "passes/analysis/function_analysis.h"

#include <cassert>

namespace spvdirect {

FunctionAnalysis::FunctionAnalysis(const ModuleFacts& module_facts,
                                   Function& analyzed)
    : facts(module_facts),
      module(facts.module),
      aliasing(facts.aliasing),
      function(analyzed),
      flow(analyzed),
      accesses(facts, flow, analyzed.result_id()),
      versions(facts, flow, accesses),
      numbers(facts, flow, accesses, versions),
      loops(module, flow, numbers),
      uniformity(facts, flow, accesses, versions) {
  for (const Access& access : accesses.all()) {
    const Id root = access.path.root;
    if (module.OpcodeOf(root) == spv::Op::OpVariable &&
        (module.type(module.Pointee(root)).holds_array ||
         access.kind == Access::kLocate) &&
        module.type(module.Pointee(root)).depth <= kMaxTypeDepth &&
        accesses.IsLocal(root) && is_candidate_.insert(root).second) {
      candidates_.push_back(root);
    }
  }
}

const Liveness& FunctionAnalysis::LivenessOf(Id root) {
  assert(accesses.IsLocal(root));
  return liveness_
      .try_emplace(root, module, flow, accesses.Of(root), versions.Of(root),
                   loops, root)
      .first->second;
}

const Web* FunctionAnalysis::WebOf(const Access* access) {
  return access && IsCandidate(access->path.root)
             ? LivenessOf(access->path.root).WebOf(access)
             : nullptr;
}

}  // namespace spvdirect
