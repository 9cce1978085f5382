#include "passes/resources/clone_callees.h"

#include <map>
#include <unordered_set>

#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

// Names the first resource that only this clone gets.
std::string SuffixFor(const ModuleIndex& module,
                      const std::vector<Targets>& arguments,
                      const std::vector<Targets>& of_original) {
  std::string suffix;
  for (size_t i = 0; i < arguments.size() && suffix.empty(); ++i) {
    const std::set<Place>& places = arguments[i].places;
    if (places.empty() ||
        (i < of_original.size() && places == of_original[i].places))
      continue;
    for (const std::string& name : PlaceNames(module, *places.begin()))
      suffix += "_" + name;
  }
  return suffix;
}

}  // namespace

bool CloneForResources(Workspace& workspace, const ResourceFlow& flow,
                       uint64_t& budget) {
  const ModuleIndex& module = workspace.module();
  const CallGraph graph(module);
  std::unordered_set<Id> outdated;
  bool changed = false;
  for (Function* callee : graph.top_down()) {
    const Id id = callee->result_id();
    if (!outdated.count(id)) {
      if (callee->IsDeclaration() || graph.IsRecursive(id)) continue;
      std::map<std::vector<Targets>, std::vector<Instruction*>> groups;
      for (Instruction* call : CallsTo(module, id))
        groups[flow.TargetsOfArguments(call)].push_back(call);
      if (groups.size() < 2) continue;
      const uint64_t cost =
          (groups.size() - 1) * InstructionCount(module, *callee);
      if (cost > budget) continue;
      budget -= cost;
      for (auto group = std::next(groups.begin()); group != groups.end();
           ++group) {
        Fired(Rewrite::kCloneForResources);
        const Function* clone =
            workspace.cloner
                .Copy(*callee,
                      SuffixFor(module, group->first, groups.begin()->first))
                .function;
        for (Instruction* call : group->second)
          workspace.editor.SetOperand(call, 0, clone->result_id());
      }
      changed = true;
    }
    outdated.insert(graph.Callees(id).begin(), graph.Callees(id).end());
  }
  return changed;
}

}  // namespace spvdirect
