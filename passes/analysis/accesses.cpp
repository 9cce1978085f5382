#include "passes/analysis/accesses.h"

#include <algorithm>
#include <utility>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/call_graph.h"
#include "source/opcode.h"
#include "source/operand.h"

namespace spvdirect {

using spv::Op;

Accesses::Accesses(const ModuleFacts& facts, const ControlFlow& flow,
                   Id function)
    : facts_(facts), flow_(flow), function_(function), at_(flow.end()) {
  for (Point point = 0; point < flow.end(); ++point) {
    Scan(flow.At(point), point);
  }
  for (const Access& access : all_) {
    const RootInfo& root = facts.aliasing.Root(access.path.root);
    if (access.kind == Access::kLoad || access.kind == Access::kStore) {
      at_[access.point] = &access;
    }
    if (!access.writes && root.read_only()) continue;
    for (AliasClass joined : root.joins) by_class_[joined].push_back(&access);
    if (root.storage == spv::StorageClass::Function && root.owned &&
        Escapes(access.path.root)) {
      by_class_[kAnyMemory].push_back(&access);
    }
  }
}

void Accesses::Scan(Instruction* inst, Point point) {
  const ModuleIndex& module = facts_.module;
  if (module.IsDebug(inst)) return;
  if (inst->opcode() == Op::OpFunctionCall) return ScanCall(inst, point);
  // Backwards, so that an OpCopyMemory reads before it writes.
  for (uint32_t i = inst->NumInOperands(); i-- > 0;) {
    if (spvIsInIdType(inst->GetInOperand(i).type) &&
        module.TypeOf(In(inst, i)) != 0 &&
        module.StorageOf(In(inst, i)) != spv::StorageClass::Max) {
      ScanPointer({inst, i}, point);
    }
  }
  switch (BehaviorOf(module, inst)) {
    case Behavior::kReadsImage:
      AddEffect(false, inst, point, {kImageRoot, {}});
      break;
    case Behavior::kWritesImage:
      AddEffect(true, inst, point, {kImageRoot, {}});
      break;
    case Behavior::kSynchronizes:
      AddEffect(true, inst, point, {kBarrierRoot, {}});
      ForEachCallee(module, inst, [&](Id callback) {
        AddCalleeEffects(inst, point, facts_.SummaryOf(callback));
      });
      if (inst->opcode() == Op::OpFunctionPointerCallINTEL) {
        AddCalleeEffects(inst, point, nullptr);
      }
      break;
    default:
      break;
  }
  if (inst->opcode() == Op::OpDemoteToHelperInvocation ||
      (spvOpcodeIsAbort(inst->opcode()) &&
       inst->opcode() != Op::OpUnreachable)) {
    stops_.push_back(point);
  }
}

void Accesses::ScanPointer(const Use& use, Point point) {
  const ModuleIndex& module = facts_.module;
  const PointerUse how = PointerUseOf(module, use);
  if (how == PointerUse::kDerives || how == PointerUse::kInspects) return;
  const Id pointer = In(use.user, use.operand);
  AccessPath path = TracePointer(module, pointer);
  const Op opcode = use.user->opcode();
  const bool plain = opcode == Op::OpLoad || opcode == Op::OpStore;
  if (how == PointerUse::kEscapes) {
    // Passing a device address around is not an access; only dereferencing it
    // is.
    const bool is_data =
        module.StorageOf(pointer) == spv::StorageClass::PhysicalStorageBuffer &&
        opcode != Op::OpCopyMemory &&
        BehaviorOf(module, use.user) != Behavior::kSynchronizes;
    if (!is_data) Escape(use, point, path);
    return;
  }
  if (plain && MemoryOperandsOf(use.user).is_volatile()) {
    escaped_.insert(path.root);
  }
  if (how == PointerUse::kLocates) {
    Add(Access::kLocate, false, use, point, std::move(path));
  } else if (how == PointerUse::kReads) {
    Add(plain ? Access::kLoad : Access::kOther, false, use, point,
        std::move(path));
  } else {
    if (how == PointerUse::kUpdates) {
      Add(Access::kOther, false, use, point, path);
    }
    Add(plain ? Access::kStore : Access::kOther, true, use, point,
        std::move(path), how == PointerUse::kWrites);
  }
}

void Accesses::ScanCall(Instruction* call, Point point) {
  const FunctionSummary* callee = facts_.SummaryOf(In(call, 0));
  for (uint32_t i = 1; i < call->NumInOperands(); ++i) {
    if (!facts_.module.IsLogicalPointer(In(call, i))) continue;
    if (callee && !callee->effects[i - 1].escapes) {
      ScanArgument({call, i}, point, callee->effects[i - 1]);
    } else {
      Escape({call, i}, point, TracePointer(facts_.module, In(call, i)));
    }
  }
  AddCalleeEffects(call, point, callee);
}

// Adds the callee's effects on memory other than its pointer parameters. A
// callee with no summary may read and write anything.
void Accesses::AddCalleeEffects(Instruction* call, Point point,
                                const FunctionSummary* callee) {
  if (callee == nullptr) {
    AddEffect(false, call, point, {kUnknownRoot, {}});
    AddEffect(true, call, point, {kUnknownRoot, {}});
  } else {
    for (const Place& place : callee->reads.places()) {
      AddEffect(false, call, point, place);
    }
    for (const Place& place : callee->writes.places()) {
      AddEffect(true, call, point, place);
    }
  }
  if (callee == nullptr || callee->may_stop) stops_.push_back(point);
}

void Accesses::ScanArgument(const Use& use, Point point,
                            const ParameterEffects& effects) {
  const AccessPath path =
      TracePointer(facts_.module, In(use.user, use.operand));
  if (effects.overwritten) {
    return Add(Access::kArgument, true, use, point, path, true);
  }
  // Even an ignored argument keeps its variable in use.
  if (!effects.read.places().empty() || effects.written.places().empty()) {
    Add(Access::kArgument, false, use, point, path);
  }
  for (const Place& written : effects.written.places()) {
    AccessPath part = path;
    part.Append({written, std::vector<Id>(written.pattern.size())});
    Add(Access::kArgument, true, use, point, std::move(part));
  }
}

void Accesses::Escape(const Use& use, Point point, const AccessPath& path) {
  escaped_.insert(path.root);
  // The user may reach any part of the root, not only the part pointed to.
  AddEffect(false, use.user, point, {path.root, {}});
  AddEffect(true, use.user, point, {path.root, {}});
}

void Accesses::AddEffect(bool writes, Instruction* inst, Point point,
                         Place place) {
  std::vector<Id> indices(place.pattern.size());
  Add(Access::kOther, writes, {inst, 0}, point,
      {std::move(place), std::move(indices)});
}

void Accesses::Add(Access::Kind kind, bool writes, const Use& use, Point point,
                   AccessPath path, bool certain) {
  // The other analyses rely on dominance, which says nothing about unreachable
  // code.
  if (!flow_.BlockAt(point)->reachable) escaped_.insert(path.root);
  if (!HasKnownType(facts_.module, path)) escaped_.insert(path.root);
  // If TracePointer hit its length limit, this access is missing from the list
  // of its real root, so that root escapes.
  for (Id root = path.root; IsAccessChain(facts_.module.OpcodeOf(root)) ||
                            facts_.module.OpcodeOf(root) == Op::OpCopyObject;) {
    root = TracePointer(facts_.module, root).root;
    if (!escaped_.insert(root).second) break;
  }
  all_.push_back({kind, writes, certain, point, use, std::move(path)});
}

const AccessList& Accesses::Of(AliasClass alias_class) const {
  static const AccessList kNone;
  const auto found = by_class_.find(alias_class);
  return found == by_class_.end() ? kNone : found->second;
}

const Access* Accesses::Of(const Instruction* inst) const {
  const Access* access = at_[flow_.PointOf(inst)];
  return access && access->use.user == inst ? access : nullptr;
}

std::pair<AccessList::const_iterator, AccessList::const_iterator>
Accesses::Between(AliasClass alias_class, Point from, Point to) const {
  const AccessList& list = Of(alias_class);
  const auto before = [](const Access* access, Point point) {
    return access->point < point;
  };
  const auto first = std::lower_bound(list.begin(), list.end(), from, before);
  return {first, std::lower_bound(first, list.end(), to, before)};
}

bool Accesses::IsLocal(Id root) const {
  const RootInfo& info = facts_.aliasing.Root(root);
  if (!info.owned || info.is_volatile || Escapes(root)) return false;
  if (info.storage == spv::StorageClass::Function) return true;
  const auto owner = facts_.entry_locals.find(root);
  return owner != facts_.entry_locals.end() && owner->second == function_;
}

bool Accesses::MayStop(Point from, Point to) const {
  const auto stop = std::lower_bound(stops_.begin(), stops_.end(), from);
  return stop != stops_.end() && *stop < to;
}

const std::vector<AliasClass>& Accesses::Watches(Id root) const {
  const RootInfo& info = facts_.aliasing.Root(root);
  return info.owned && Escapes(root)
             ? facts_.aliasing.Root(kUnknownRoot).watches
             : info.watches;
}

}  // namespace spvdirect
