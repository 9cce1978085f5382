#include "passes/ir/call_graph.h"

#include <algorithm>

namespace spvdirect {
namespace {

using Edges = std::unordered_map<Id, std::vector<Id>>;

// Takes from `nodes` all that no cycle leads to, in the order of the edges.
std::vector<Id> Peel(std::vector<Id>& nodes, Edges& edges) {
  std::unordered_map<Id, uint32_t> incoming;
  for (Id node : nodes) incoming[node] = 0;
  const auto for_each_target = [&](Id node, auto visit) {
    for (Id target : edges[node]) {
      if (incoming.count(target)) visit(target);
    }
  };
  for (Id node : nodes) for_each_target(node, [&](Id to) { ++incoming[to]; });
  std::vector<Id> peeled;
  for (Id node : nodes) {
    if (incoming[node] == 0) peeled.push_back(node);
  }
  for (size_t next = 0; next < peeled.size(); ++next) {
    for_each_target(peeled[next], [&](Id to) {
      if (--incoming[to] == 0) peeled.push_back(to);
    });
  }
  nodes.erase(std::remove_if(nodes.begin(), nodes.end(),
                             [&](Id node) { return incoming[node] == 0; }),
              nodes.end());
  return peeled;
}

}  // namespace

std::vector<Instruction*> CallsIn(Function& function) {
  std::vector<Instruction*> calls;
  for (BasicBlock& block : function) {
    for (Instruction& inst : block) {
      if (inst.opcode() == spv::Op::OpFunctionCall) calls.push_back(&inst);
    }
  }
  return calls;
}

std::vector<Instruction*> CallsTo(const ModuleIndex& module, Id function) {
  std::vector<Instruction*> calls;
  for (const Use& use : module.Uses(function)) {
    if (use.user->opcode() == spv::Op::OpFunctionCall && use.operand == 0) {
      calls.push_back(use.user);
    }
  }
  return calls;
}

uint64_t InstructionCount(const ModuleIndex& module, const Function& function) {
  uint64_t count = 0;
  function.ForEachInst(
      [&](const Instruction* inst) { count += !module.IsDebug(inst); });
  return count;
}

bool IsEntryPoint(const ModuleIndex& module, Id function) {
  const auto entries = module.context()->module()->entry_points();
  return std::any_of(
      entries.begin(), entries.end(),
      [&](const Instruction& entry) { return In(&entry, 1) == function; });
}

bool IsExternal(const ModuleIndex& module, Id function) {
  return IsEntryPoint(module, function) ||
         module.Decorated(function, spv::Decoration::LinkageAttributes) ||
         !module.AllUses(function, [](const Use& use) {
           return use.user->opcode() == spv::Op::OpFunctionCall;
         });
}

bool HasOneCall(const ModuleIndex& module, Id function) {
  int calls = 0;
  return module.AllUses(function, [&](const Use&) { return ++calls == 1; }) &&
         !IsExternal(module, function);
}

CallGraph::CallGraph(const ModuleIndex& module) {
  std::vector<Id> rest;
  Edges callers;
  const std::vector<Function*> functions = module.Functions();
  // After inlining there is one large function, and no need to walk it.
  const bool has_calls = std::any_of(
      functions.begin(), functions.end(), [&](const Function* function) {
        return module.HasUses(function->result_id());
      });
  for (Function* function : functions) {
    const Id id = function->result_id();
    rest.push_back(id);
    std::vector<Id>& callees = callees_[id];
    if (!has_calls) continue;
    for (const BasicBlock& block : *function) {
      for (const Instruction& inst : block) {
        ForEachCallee(module, &inst, [&](Id callee) {
          callees.push_back(callee);
          callers[callee].push_back(id);
        });
      }
    }
  }
  std::vector<Id> order = Peel(rest, callees_);
  const std::vector<Id> below_cycles = Peel(rest, callers);
  recursive_.insert(rest.begin(), rest.end());
  order.insert(order.end(), rest.begin(), rest.end());
  order.insert(order.end(), below_cycles.rbegin(), below_cycles.rend());
  for (Id id : order) top_down_.push_back(module.FunctionOf(id));
}

}  // namespace spvdirect
