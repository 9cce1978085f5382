#include "passes/resources/entry_points.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/call_graph.h"

namespace spvdirect {
namespace {

// Not those that an initializer points to: it would not point to the copy.
std::set<Id> FindPrivateHolders(const ModuleIndex& module,
                                const ResourceTypes& types) {
  std::set<Id> holders;
  for (const Instruction& inst : module.context()->types_values()) {
    if (module.IsDebug(&inst)) continue;
    ForEachIdOperand(&inst, [&](uint32_t, Id id) { holders.erase(id); });
    if (inst.opcode() == spv::Op::OpVariable &&
        types.PointsToHolder(inst.result_id()))
      holders.insert(inst.result_id());
  }
  return holders;
}

class EntryPointSeparator {
 public:
  EntryPointSeparator(Workspace& workspace, std::set<Id> holders)
      : workspace_(workspace),
        editor_(workspace.editor),
        module_(workspace.module()),
        holders_(std::move(holders)) {}

  // Copies what `entry` shares with the entry points before it.
  void Separate(Id entry, uint64_t& budget) {
    const Users users = FindUsers(entry);
    const std::set<Id> affected = LeadToTakenHolders(users);
    uint64_t cost = 0;
    for (const Id id : affected) {
      if (taken_.count(id) && !holders_.count(id))
        cost += InstructionCount(module_, *module_.FunctionOf(id));
    }
    std::map<Id, Id> copies;
    if (cost <= budget) {
      budget -= cost;
      for (const Id id : affected)
        copies[id] = taken_.count(id) ? Copy(id, entry) : id;
    }
    for (const auto& [original, copy] : copies) {
      if (!holders_.count(original)) Rename(*module_.FunctionOf(copy), copies);
      taken_.insert(copy);
    }
    for (const auto& used : users) taken_.insert(used.first);
  }

 private:
  // For each function and holder that an entry point reaches, the functions
  // that name it.
  using Users = std::map<Id, std::set<Id>>;

  Users FindUsers(Id entry) const {
    Users users{{entry, {}}};
    for (std::vector<Id> work{entry}; !work.empty();) {
      const Id function = work.back();
      work.pop_back();
      module_.FunctionOf(function)->ForEachInst([&](const Instruction* inst) {
        if (module_.IsDebug(inst)) return;
        ForEachCallee(module_, inst, [&](Id callee) {
          if (!users.count(callee)) work.push_back(callee);
          users[callee].insert(function);
        });
        ForEachIdOperand(inst, [&](uint32_t, Id id) {
          if (holders_.count(id)) users[id].insert(function);
        });
      });
    }
    return users;
  }

  // With those holders themselves.
  std::set<Id> LeadToTakenHolders(const Users& users) const {
    std::set<Id> found;
    std::vector<Id> work;
    for (const auto& used : users) {
      if (holders_.count(used.first) && taken_.count(used.first))
        work.push_back(used.first);
    }
    while (!work.empty()) {
      const Id id = work.back();
      work.pop_back();
      if (found.insert(id).second)
        work.insert(work.end(), users.at(id).begin(), users.at(id).end());
    }
    return found;
  }

  Id Copy(Id id, Id entry) {
    if (Function* function = module_.FunctionOf(id)) {
      Fired(Rewrite::kCloneForResources);
      const std::string name = module_.Name(entry);
      return workspace_.cloner.Copy(*function, name.empty() ? "" : "_" + name)
          .function->result_id();
    }
    const Instruction* variable = module_.Def(id);
    const Id copy = editor_.declarations().Private(
        module_.Pointee(id), module_.Name(id),
        variable->NumInOperands() > 1 ? In(variable, 1) : 0);
    editor_.CopyDecorations(id, copy);
    holders_.insert(copy);
    return copy;
  }

  void Rename(Function& function, const std::map<Id, Id>& copies) {
    function.ForEachInst([&](Instruction* inst) {
      if (module_.IsDebug(inst)) return;
      ForEachIdOperand(inst, [&](uint32_t operand, Id id) {
        if (const auto copy = copies.find(id);
            copy != copies.end() && copy->second != id)
          editor_.SetOperand(inst, operand, copy->second);
      });
    });
  }

  Workspace& workspace_;
  Editor& editor_;
  const ModuleIndex& module_;
  std::set<Id> holders_;
  std::set<Id> taken_;  // The functions and holders of earlier entry points.
};

}  // namespace

void SeparateEntryPoints(Workspace& workspace, const ResourceTypes& types,
                         uint64_t& budget) {
  const ModuleIndex& module = workspace.module();
  // Once it is linked, an entry point may call any exported function.
  if (module.Has(spv::Capability::Linkage)) return;
  std::vector<Id> entries;
  for (const Function* function : module.Functions()) {
    if (!module.HasUses(function->result_id()))
      entries.push_back(function->result_id());
  }
  if (entries.size() < 2) return;
  std::set<Id> holders = FindPrivateHolders(module, types);
  if (holders.empty()) return;
  std::stable_partition(entries.begin(), entries.end(),
                        [&](Id id) { return IsEntryPoint(module, id); });
  EntryPointSeparator separator(workspace, std::move(holders));
  for (const Id entry : entries) separator.Separate(entry, budget);
}

}  // namespace spvdirect
