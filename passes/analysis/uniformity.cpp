// A value is uniform if all that it depends on is: its operands, and the
// branches that choose among its definitions.

#include "passes/analysis/uniformity.h"

#include <algorithm>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: a value that depends on more nodes counts as divergent.
constexpr size_t kMaxProofSize = 1024;

bool IsUniformInput(const ModuleIndex& module, Id variable) {
  const auto built_in = module.Decoration(variable, spv::Decoration::BuiltIn);
  return built_in && (spv::BuiltIn(*built_in) == spv::BuiltIn::WorkgroupId ||
                      spv::BuiltIn(*built_in) == spv::BuiltIn::NumWorkgroups ||
                      spv::BuiltIn(*built_in) == spv::BuiltIn::DrawIndex);
}

// The header of the outermost construct that `block` runs in, or null.
const Block* OutermostConstruct(const Block* block) {
  const Block* header = block->loop;
  for (; block->parent; block = block->parent) header = block->parent;
  return header;
}

}  // namespace

const void* Uniformity::Node::key() const {
  if (value) return value;
  if (version) return version;
  return branch;
}

std::optional<std::set<Id>> Uniformity::Requirements(Id value, Point at) {
  Proof proof;
  return Prove(proof, value, at);
}

std::optional<std::set<Id>> Uniformity::OpenRequirements(Id value, Point at) {
  Proof proof;
  proof.is_open = true;
  return Prove(proof, value, at);
}

std::optional<std::set<Id>> Uniformity::OpenRequirementsToReach(Point at) {
  if (!returning_) {
    returning_.emplace();
    for (const Block& block : flow_.blocks()) {
      if (block.parent && block.terminator()->IsReturn())
        returning_->insert(OutermostConstruct(&block));
    }
  }
  Proof proof;
  proof.is_open = true;
  for (const Block* header : *returning_) {
    if (header->last >= at || proof.seen.size() > kMaxProofSize) break;
    NeedBranches(proof, header, header->merge);
  }
  if (const Block* header = OutermostConstruct(flow_.BlockAt(at)))
    NeedBranches(proof, header, header->merge);
  return Finish(proof);
}

std::optional<std::set<Id>> Uniformity::Prove(Proof& proof, Id value,
                                              Point at) {
  if (!facts_.module.IsLogicalPointer(value)) {
    NeedValue(proof, value, at);
  } else if (!NeedMemory(proof, TracePointer(facts_.module, value), at)) {
    return {};
  }
  return Finish(proof);
}

std::optional<std::set<Id>> Uniformity::Finish(Proof& proof) {
  while (!proof.work.empty()) {
    const Node node = proof.work.back();
    proof.work.pop_back();
    if (proof.seen.size() > kMaxProofSize || !Visit(proof, node)) return {};
  }
  if (proof.requirements.empty()) proven_.merge(proof.seen);
  return proof.requirements;
}

bool Uniformity::IsUniform(Id value, Point at) {
  return AreMet(Requirements(value, at));
}

bool Uniformity::ArriveTogether(const Block* join) {
  Proof proof;
  NeedBranchesInto(proof, join);
  return AreMet(Finish(proof));
}

bool Uniformity::AreMet(const std::optional<std::set<Id>>& parameters) const {
  const bool uniform =
      parameters &&
      std::all_of(parameters->begin(), parameters->end(),
                  [&](Id id) { return facts_.uniform_parameters.count(id); });
  return !Refuses(Check::kDivergentIndex, !uniform);
}

void Uniformity::Need(Proof& proof, const Node& node) const {
  if (!proven_.count(node.key()) && proof.seen.insert(node.key()).second) {
    proof.work.push_back(node);
  }
}

void Uniformity::NeedValue(Proof& proof, Id value, Point at) const {
  const Instruction* def = facts_.module.Def(value);
  if (facts_.module.IsConstant(value) || facts_.module.TypeOf(value) == 0) {
    return;
  }
  Need(proof, {def});
  NeedLoopExits(proof, flow_.PointOf(def), at);
}

void Uniformity::NeedVersion(Proof& proof, Id variable, const Version* version,
                             Point at) const {
  Need(proof, {nullptr, version, variable});
  NeedLoopExits(proof, version->point(), at);
}

void Uniformity::NeedBranches(Proof& proof, const Block* first,
                              const Block* end) const {
  for (; first < end && proof.seen.size() <= kMaxProofSize; ++first) {
    if (first->successors.size() > 1) Need(proof, {nullptr, nullptr, 0, first});
  }
}

void Uniformity::NeedBranchesInto(Proof& proof, const Block* join) const {
  // At a loop header, all invocations in one iteration come from the same
  // predecessor.
  if (join->latch && join->predecessors.size() == 2) return;
  NeedBranches(proof, join->dominator, join);
}

// Invocations may leave a loop in different iterations.
void Uniformity::NeedLoopExits(Proof& proof, Point from, Point to) const {
  for (const Block* loop = flow_.BlockAt(from)->loop;
       loop && !loop->Encloses(to); loop = loop->outer_loop) {
    NeedBranches(proof, loop, loop->merge);
  }
}

bool Uniformity::NeedMemory(Proof& proof, const AccessPath& path, Point at) {
  for (Id index : path.indices) NeedValue(proof, index, at);
  if (accesses_.IsLocal(path.root)) {
    NeedVersion(proof, path.root, versions_.Of(path.root).At(at), at);
    return true;
  }
  const RootInfo& root = facts_.aliasing.Root(path.root);
  if (proof.is_open && root.storage == spv::StorageClass::Private &&
      facts_.module.IsGlobalVariable(path.root)) {
    proof.requirements.insert(path.root);
    return true;
  }
  if (root.storage == spv::StorageClass::Input) {
    return IsUniformInput(facts_.module, path.root);
  }
  return facts_.module.IsGlobalVariable(path.root) && root.read_only() &&
         (root.storage == spv::StorageClass::Uniform ||
          root.storage == spv::StorageClass::PushConstant);
}

bool Uniformity::Visit(Proof& proof, const Node& node) {
  if (node.value) return VisitValue(proof, node.value);
  if (node.version) return VisitVersion(proof, node.variable, node.version);
  NeedValue(proof, In(flow_.At(node.branch->last), 0), node.branch->last);
  return true;
}

bool Uniformity::VisitValue(Proof& proof, const Instruction* def) {
  if (def->opcode() == Op::OpFunctionParameter) {
    proof.requirements.insert(def->result_id());
    return true;
  }
  if (!flow_.Contains(def)) return false;
  const Point at = flow_.PointOf(def);
  if (!flow_.BlockAt(at)->reachable) return false;
  if (proof.is_open && def->opcode() == Op::OpFunctionCall) {
    proof.requirements.insert(def->result_id());
    return true;
  }
  if (const Access* load = accesses_.Of(def)) {
    return NeedMemory(proof, load->path, at);
  }
  if (def->opcode() == Op::OpPhi) {
    NeedBranchesInto(proof, flow_.BlockAt(at));
  } else if (BehaviorOf(facts_.module, def) != Behavior::kPure) {
    return false;
  }
  def->ForEachInId([&](const Id* operand) { NeedValue(proof, *operand, at); });
  return true;
}

bool Uniformity::VisitVersion(Proof& proof, Id variable,
                              const Version* version) {
  const Access* write = version->write;
  if (version->index == 0) {
    // A variable starts as a constant or undefined, which any value refines.
    if (facts_.module.OpcodeOf(variable) == Op::OpFunctionParameter) {
      proof.requirements.insert(variable);
    }
    return true;
  }
  if (write == nullptr) {
    NeedBranchesInto(proof, version->block);
  } else {
    if (write->kind != Access::kStore) return false;
    NeedValue(proof, In(write->use.user, 1), write->point);
    for (Id index : write->path.indices) NeedValue(proof, index, write->point);
    if (write->path.pattern.empty()) return true;
  }
  for (const Version* input : version->inputs) {
    NeedVersion(proof, variable, input, version->point());
  }
  return true;
}

}  // namespace spvdirect
