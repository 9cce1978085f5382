#include "passes/resources/resource_flow.h"

#include <algorithm>
#include <deque>

#include "passes/ir/call_graph.h"

namespace spvdirect {

using spv::Op;

ResourceFlow::ResourceFlow(const ModuleIndex& module,
                           const ResourceTypes& types)
    : module_(module), types_(types) {
  FindIndirectValues();
  for (const Instruction& inst : module.context()->types_values())
    Visit(&inst, nullptr);
  const CallGraph graph(module);
  for (Function* function : graph.top_down()) {
    if (!function->IsDeclaration()) flow_.emplace(*function);
    function->ForEachInst(
        [&](const Instruction* inst) { Visit(inst, function); });
  }
  flow_.reset();
  Solve();
  for (const auto& [call, parameter] : qualified_parameters_) {
    visited_ = call;
    for (const Place& target : TargetsOf(parameter).places) {
      if (!module.HasQualifiersOf(target.root, parameter))
        Obstruct("only the parameter is Volatile or Coherent", parameter);
    }
  }
}

void ResourceFlow::Obstruct(const std::string& reason, Id subject) {
  if (!obstacle_) obstacle_ = Obstacle{visited_, {subject}, reason};
}

ResourceFlow::NodeId ResourceFlow::AddNodes(Id type) {
  const auto first = static_cast<NodeId>(nodes_.size());
  nodes_.resize(first + std::max(1u, types_.CountCells(type)));
  return first;
}

ResourceFlow::NodeId ResourceFlow::NodesOf(Id value) {
  if (module_.OpcodeOf(value) == Op::OpVariable &&
      (visited_->opcode() == Op::OpVariable ||
       visited_->opcode() == Op::OpConstantComposite))
    initial_targets_.insert(value);
  if (const auto found = values_.find(value); found != values_.end())
    return found->second;
  const NodeId node = values_[value] = AddNodes(module_.TypeOf(value));
  if (Carries(value) || module_.FunctionOf(value)) return node;
  const ResourcePath path = TraceResource(module_, value);
  const Op source = module_.OpcodeOf(path.base);
  if (IsIndirect(path.base)) {
    const NodeId base = NodesOf(path.base);
    nodes_[base].edges.push_back({node, Flow::kPasses, path});
  } else if (source == Op::OpVariable) {
    nodes_[node].targets = {
        {ExtendTarget(module_, {path.base, {}}, path.indices)},
        false,
        path.non_uniform};
  } else if (source != Op::OpUndef && source != Op::OpConstantNull) {
    Obstruct(std::string("it gets the result of an Op") +
                 spvOpcodeString(source) +
                 ", which is not a part of a variable",
             visited_->opcode() == Op::OpStore
                 ? TracePointer(module_, In(visited_, 0)).root
                 : value);
  }
  return node;
}

ResourceFlow::NodeId ResourceFlow::Held(Id root) {
  if (!held_.count(root)) held_[root] = AddNodes(module_.Pointee(root));
  return held_[root];
}

// A parameter gives its caller only what was written through it. Otherwise the
// arguments of all calls would flow into each other.
ResourceFlow::NodeId ResourceFlow::Written(Id root) {
  if (module_.OpcodeOf(root) != Op::OpFunctionParameter) return Held(root);
  if (!written_.count(root)) {
    const NodeId written = written_[root] = AddNodes(module_.Pointee(root));
    Connect(written, Held(root), module_.Pointee(root), Flow::kPasses);
  }
  return written_[root];
}

void ResourceFlow::Connect(NodeId from, NodeId to, Id type, Flow flow,
                           bool non_uniform) {
  const uint32_t count = types_.CountCells(type);
  if (std::max(from, to) + count > nodes_.size())
    return Obstruct("its type differs from that of its source");
  for (uint32_t i = 0; i < count; ++i)
    nodes_[from + i].edges.push_back({to + i, flow, {0, {}, non_uniform}});
}

std::vector<uint32_t> ResourceFlow::CellsOf(const AccessPath& path) {
  if (module_.IsDeclaration(path.root) && types_.PointsToHolder(path.root))
    return types_.CellsAt(module_.Pointee(path.root), path.pattern);
  Obstruct("it is accessed through a pointer that cannot be traced", path.root);
  return {};
}

void ResourceFlow::Visit(const Instruction* inst, Function* function) {
  if (module_.IsDebug(inst)) return;
  visited_ = inst;
  const Op opcode = inst->opcode();
  const Id id = inst->result_id();
  const Id type = inst->type_id();
  CheckSupported(inst, function);
  if (obstacle_) return;
  if (opcode == Op::OpFunctionCall) {
    VisitCall(inst, *function);
  } else if (opcode == Op::OpVariable) {
    if (!types_.PointsToHolder(id) || inst->NumInOperands() == 1) return;
    const NodeId value = NodesOf(In(inst, 1));
    Connect(value, Held(id), module_.Pointee(id), Flow::kAssigns);
  } else if (opcode == Op::OpStore) {
    if (!types_.PointsToHolder(In(inst, 0))) return;
    const AccessPath path = TracePointer(module_, In(inst, 0));
    const Flow flow = FlowOfWrite(inst, path.root, *function);
    const NodeId value = NodesOf(In(inst, 1));
    for (const uint32_t cell : CellsOf(path)) {
      Connect(value, Written(path.root) + cell, module_.Pointee(In(inst, 0)),
              flow);
    }
  } else if (opcode == Op::OpReturnValue) {
    if (!types_.Holds(function->type_id())) return;
    const NodeId value = NodesOf(In(inst, 0));
    Connect(value, NodesOf(function->result_id()), function->type_id(),
            flow_->BlockAt(flow_->PointOf(inst))->loop ? Flow::kRepeats
                                                       : Flow::kAssigns);
  } else if (id != 0 && types_.Holds(type) && Carries(id)) {
    VisitComposite(inst);
  }
}

void ResourceFlow::VisitComposite(const Instruction* inst) {
  const Id type = inst->type_id();
  const NodeId result = NodesOf(inst->result_id());
  const bool non_uniform =
      module_.Decorated(inst->result_id(), spv::Decoration::NonUniform);
  const bool is_loop_phi = inst->opcode() == Op::OpPhi &&
                           flow_->BlockAt(flow_->PointOf(inst))->latch;
  const auto assign = [&](Id value, uint32_t cell) {
    if (!types_.Holds(module_.TypeOf(value))) return;
    Connect(NodesOf(value), result + cell, module_.TypeOf(value),
            is_loop_phi ? Flow::kRepeats : Flow::kAssigns, non_uniform);
  };
  switch (inst->opcode()) {
    case Op::OpFunction:
    case Op::OpFunctionParameter:
    case Op::OpUndef:
    case Op::OpConstantNull:
      return;
    case Op::OpLoad: {
      const AccessPath path = TracePointer(module_, In(inst, 0));
      for (const uint32_t cell : CellsOf(path)) {
        Connect(Held(path.root) + cell, result, type, Flow::kAssigns,
                non_uniform || path.non_uniform);
      }
      return;
    }
    case Op::OpPhi:
    case Op::OpSelect:
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
      return ForEachIdOperand(inst, [&](uint32_t, Id id) { assign(id, 0); });
    case Op::OpCompositeConstruct:
    case Op::OpConstantComposite:
      return ForEachIdOperand(inst, [&](uint32_t i, Id part) {
        assign(part, types_.CellsAt(type, {static_cast<int32_t>(i)})[0]);
      });
    case Op::OpCompositeExtract: {
      const Id whole = In(inst, 0);
      return Connect(NodesOf(whole) + types_.CellsAt(module_.TypeOf(whole),
                                                     LiteralIndices(inst))[0],
                     result, type, Flow::kAssigns, non_uniform);
    }
    case Op::OpCompositeInsert: {
      const Pattern pattern = LiteralIndices(inst);
      const uint32_t first = types_.CellsAt(type, pattern)[0];
      assign(In(inst, 0), first);
      // Cells that other elements share keep their old targets too.
      uint32_t replaced = types_.CountCells(module_.TypeOf(In(inst, 0)));
      Id part = type;
      for (const int32_t index : pattern) {
        if (module_.type(part).is_array() && types_.SharesCells(part))
          replaced = 0;
        part = module_.PartType(part, index);
      }
      const NodeId whole = NodesOf(In(inst, 1));
      for (uint32_t i = 0; i < types_.CountCells(type); ++i) {
        if (i < first || i >= first + replaced)
          nodes_[whole + i].edges.push_back({result + i, Flow::kAssigns, {}});
      }
      return;
    }
    default:
      Obstruct(std::string("it is the result of an Op") +
                   spvOpcodeString(inst->opcode()),
               inst->result_id());
  }
}

void ResourceFlow::VisitCall(const Instruction* call, Function& caller) {
  const Id callee = In(call, 0);
  last_call_[callee] = {caller.result_id(),
                        flow_->BlockAt(flow_->PointOf(call))->loop != nullptr};
  if (types_.Holds(call->type_id())) {
    const NodeId returned = NodesOf(callee);
    Connect(returned, NodesOf(call->result_id()), call->type_id(),
            Flow::kPasses,
            module_.Decorated(call->result_id(), spv::Decoration::NonUniform));
  }
  uint32_t operand = 0;
  for (const Instruction* inst : Parameters(*module_.FunctionOf(callee))) {
    const Id parameter = inst->result_id();
    const Id argument = In(call, ++operand);
    if (!Carries(parameter)) continue;
    if (IsIndirect(parameter) && module_.IsVolatileOrCoherent(parameter))
      qualified_parameters_.push_back({call, parameter});
    const bool by_reference =
        !IsIndirect(parameter) && types_.PointsToHolder(parameter);
    const auto pass = [&](NodeId from, NodeId to, Id type) {
      const uint32_t count = std::max(1u, types_.CountCells(type));
      for (uint32_t i = 0; i < count && from + i < nodes_.size(); ++i) {
        nodes_[from + i].edges.push_back({to + i, Flow::kPasses, {}});
        arguments_[call].push_back(from + i);
      }
    };
    if (!by_reference) {
      const NodeId from = NodesOf(argument);
      pass(from, NodesOf(parameter), inst->type_id());
      continue;
    }
    const Id type = module_.Pointee(parameter);
    const AccessPath path = TracePointer(module_, argument);
    const Flow flow = FlowOfWrite(call, path.root, caller);
    for (const uint32_t cell : CellsOf(path)) {
      const NodeId held = Held(path.root) + cell;
      pass(held, Held(parameter), type);
      const NodeId written = Written(parameter);
      Connect(written, Written(path.root) + cell, type, flow);
    }
  }
}

// The callers of `function` have been visited.
bool ResourceFlow::RunsOnce(Id function) {
  for (size_t depth = 0; module_.HasUses(function); ++depth) {
    const auto call = last_call_.find(function);
    if (call == last_call_.end() || call->second.second ||
        !HasOneCall(module_, function) || depth > last_call_.size())
      return false;
    function = call->second.first;
  }
  return true;
}

// A write that runs several times is still no choice if each read follows it in
// the same iteration, as with the temporary for an argument.
ResourceFlow::Flow ResourceFlow::FlowOfWrite(const Instruction* write, Id root,
                                             Function& function) {
  const bool is_global = module_.IsGlobalVariable(root);
  if (is_global && !RunsOnce(function.result_id())) return Flow::kRepeats;
  const Point at = flow_->PointOf(write);
  const Block* loop = flow_->BlockAt(at)->loop;
  if (loop == nullptr) return Flow::kAssigns;
  if (is_global || write->opcode() != Op::OpStore ||
      module_.OpcodeOf(root) != Op::OpVariable)
    return Flow::kRepeats;
  const Pattern written = TracePointer(module_, In(write, 0)).pattern;
  if (KnownPrefix(written) != written) return Flow::kRepeats;
  for (std::vector<Id> work{root}; !work.empty();) {
    const Id pointer = work.back();
    work.pop_back();
    const bool is_fresh = module_.AllUses(pointer, [&](const Use& use) {
      if (ExtendsResourcePath(module_, use.user) &&
          use.user->opcode() != Op::OpLoad) {
        work.push_back(use.user->result_id());
        return true;
      }
      const Point read = flow_->PointOf(use.user);
      return use.user->opcode() == Op::OpStore ||
             (loop->Encloses(read) && flow_->Dominates(at, read));
    });
    if (!is_fresh) return Flow::kRepeats;
  }
  return Flow::kAssigns;
}

bool ResourceFlow::Propagate(const Node& from, const Edge& edge) {
  Node& node = nodes_[edge.to];
  Targets& to = node.targets;
  const auto state = [&] {
    return std::make_tuple(to.places.size(), to.may_diverge, to.non_uniform,
                           node.forgets_descriptor_indices);
  };
  const auto before = state();
  to.non_uniform |= from.targets.non_uniform || edge.path.non_uniform;
  to.may_diverge |= from.targets.may_diverge || edge.flow == Flow::kRepeats;
  if (edge.flow != Flow::kPasses) {
    to.may_diverge |= node.assigned_by != nullptr && node.assigned_by != &edge;
    node.assigned_by = &edge;
  }
  for (const Place& source : from.targets.places) {
    if (to.places.size() > kMaxResourceChoices) break;
    Place place = edge.path.indices.empty()
                      ? source
                      : ExtendTarget(module_, source, edge.path.indices);
    to.places.insert(node.forgets_descriptor_indices
                         ? ShapeOfTarget(module_, std::move(place))
                         : std::move(place));
    if (node.forgets_descriptor_indices ||
        to.places.size() <= kMaxResourceChoices)
      continue;
    // Too many for a branch each, so constant indices count as run-time ones.
    node.forgets_descriptor_indices = true;
    for (const Place& exact : std::exchange(to.places, {}))
      to.places.insert(ShapeOfTarget(module_, exact));
  }
  return state() != before;
}

void ResourceFlow::Solve() {
  std::deque<NodeId> work;
  std::vector<bool> is_queued(nodes_.size());
  const auto enqueue = [&](NodeId node) {
    if (!is_queued[node]) work.push_back(node);
    is_queued[node] = true;
  };
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (!nodes_[node].targets.places.empty()) enqueue(node);
  }
  for (; !work.empty() && !obstacle_; work.pop_front()) {
    const NodeId node = work.front();
    is_queued[node] = false;
    for (const Edge& edge : nodes_[node].edges) {
      if (edge.to != node && Propagate(nodes_[node], edge)) enqueue(edge.to);
    }
  }
}

const Targets& ResourceFlow::TargetsOf(Id indirect) const {
  static const Targets kNone;
  const auto found = values_.find(indirect);
  return found == values_.end() ? kNone : nodes_[found->second].targets;
}

std::vector<Targets> ResourceFlow::TargetsOfArguments(
    const Instruction* call) const {
  std::vector<Targets> targets;
  if (const auto found = arguments_.find(call); found != arguments_.end()) {
    for (const NodeId node : found->second)
      targets.push_back(nodes_[node].targets);
  }
  return targets;
}

}  // namespace spvdirect
