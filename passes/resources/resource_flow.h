// Finds the places that each stored, passed, returned or chosen resource may
// stand for.
//
// It is a points-to analysis in Andersen's style over the whole module: a node
// for each cell of a value or a variable, and an edge for each assignment. It
// tells members apart, but neither program points nor calls. Promotion makes up
// for the first, and cloning for the second.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_FLOW_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_FLOW_H_

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/ir/control_flow.h"
#include "passes/resources/errors.h"
#include "passes/resources/resource_path.h"
#include "passes/resources/resource_types.h"

namespace spvdirect {

// The most targets of one resource, and the most branches around one use.
constexpr size_t kMaxResourceChoices = 256;

struct Targets {
  std::set<Place> places;  // One more than kMaxResourceChoices at most.
  // It is a choice, or is carried from one iteration of a loop to a later
  // point, so invocations may disagree even if each index was uniform.
  bool may_diverge = false;
  bool non_uniform = false;

  bool operator<(const Targets& other) const {
    return std::tie(places, may_diverge, non_uniform) <
           std::tie(other.places, other.may_diverge, other.non_uniform);
  }
};

class ResourceFlow {
 public:
  // The module has no unreachable code.
  ResourceFlow(const ModuleIndex& module, const ResourceTypes& types);

  // Whether `value` is one resource that has to become a number.
  bool IsIndirect(Id value) const { return indirect_.count(value); }
  // Whether `value` is such a resource, holds some, or points to some.
  bool Carries(Id value) const;
  // The operands that take a number in place of a resource, in `function`.
  const std::vector<Use>& Sinks(Id function) const {
    return sinks_.at(function);
  }

  // The variables that are, or are in, the initializer of another.
  const std::set<Id>& initial_targets() const { return initial_targets_; }

  const Targets& TargetsOf(Id indirect) const;
  // For each cell that `call` passes.
  std::vector<Targets> TargetsOfArguments(const Instruction* call) const;
  // Why the module cannot be legalized.
  const std::optional<Obstacle>& obstacle() const { return obstacle_; }

 private:
  using NodeId = uint32_t;
  enum class Flow {
    kPasses,   // As an argument does: each call has its own parameter.
    kAssigns,  // Two of these into one node make a choice.
    kRepeats,  // In a loop: a choice between iterations.
  };
  struct Edge {
    NodeId to;
    Flow flow;
    ResourcePath path;  // What it adds to each target.
  };
  struct Node {
    Targets targets;
    std::vector<Edge> edges;
    const Edge* assigned_by = nullptr;
    bool forgets_descriptor_indices = false;
  };

  // In indirect_values.cpp.
  void FindIndirectValues();
  void FindSinks(Instruction* inst, std::vector<Use>& sinks) const;
  void CheckSupported(const Instruction* inst, const Function* function);

  NodeId AddNodes(Id type);
  NodeId NodesOf(Id value);
  NodeId Held(Id root);
  NodeId Written(Id root);
  void Connect(NodeId from, NodeId to, Id type, Flow flow,
               bool non_uniform = false);
  std::vector<uint32_t> CellsOf(const AccessPath& path);
  void Visit(const Instruction* inst, Function* function);
  void VisitComposite(const Instruction* inst);
  void VisitCall(const Instruction* call, Function& caller);
  Flow FlowOfWrite(const Instruction* write, Id root, Function& function);
  bool RunsOnce(Id function);
  void Obstruct(const std::string& reason, Id subject = 0);
  void Solve();
  bool Propagate(const Node& from, const Edge& edge);

  const ModuleIndex& module_;
  const ResourceTypes& types_;
  std::unordered_set<Id> indirect_;
  std::unordered_map<Id, std::vector<Use>> sinks_;
  std::set<Id> initial_targets_;
  std::vector<std::pair<const Instruction*, Id>> qualified_parameters_;
  std::vector<Node> nodes_;
  // The first node of a value, or of a function's result; of what a variable or
  // a parameter holds; and of what is written through a parameter.
  std::unordered_map<Id, NodeId> values_, held_, written_;
  std::unordered_map<const Instruction*, std::vector<NodeId>> arguments_;
  std::unordered_map<Id, std::pair<Id, bool>> last_call_;  // Caller, in loop.
  std::optional<ControlFlow> flow_;  // Of the function being visited.
  const Instruction* visited_ = nullptr;
  std::optional<Obstacle> obstacle_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_FLOW_H_
