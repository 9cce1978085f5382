#include "passes/copies/forwarding_plan.h"

#include <algorithm>

namespace spvdirect {
namespace {

using spv::Op;

// Whether `inst` only repackages arrays, so that its operands are live only if
// its result is.
bool PassesArraysOn(const ModuleIndex& module, const Instruction* inst) {
  switch (inst->opcode()) {
    case Op::OpCompositeExtract:
    case Op::OpCompositeConstruct:
    case Op::OpCompositeInsert:
    case Op::OpCopyObject:
    case Op::OpCopyLogical:
    case Op::OpPhi:
    case Op::OpSelect:
      return module.type(inst->type_id()).holds_array;
    default:
      return false;
  }
}

}  // namespace

ForwardingPlan::ForwardingPlan(CopyAnalysis& analysis, ReadScope scope,
                               OriginAnalysis::Reach reach)
    : analysis_(analysis),
      module_(analysis.module),
      reach_(reach),
      sites_(analysis, analysis.origins(reach)),
      has_deferred_reads_(RejectCostlySites(analysis, sites_, scope)) {
  FindNeeds();
  Decide();
}

const Refusal* ForwardingPlan::RefusalOf(Id id) const {
  const auto found = refusals_.find(id);
  return found == refusals_.end() ? nullptr : &found->second;
}

void ForwardingPlan::FindNeeds() {
  // A read of a whole array is assumed dead until something needs its result,
  // so that a chain of copies is deleted in one step.
  for (const ReadSite& site : sites_.all()) {
    const bool makes_array =
        !site.argument && HoldsArray(module_, site.use.user->result_id());
    if (!makes_array || (site.access && site.access->kind != Access::kLoad)) {
      Activate(site);
    }
  }
  for (Point at = 0; at < analysis_.flow.end(); ++at) {
    FindNeedsOf(analysis_.flow.At(at));
  }
  while (!newly_needed_.empty()) {
    Instruction* def = module_.Def(newly_needed_.back());
    newly_needed_.pop_back();
    const Refusal why = refusals_.at(def->result_id());
    if (const ReadSite* site = sites_.Of(def)) {
      Activate(*site);
    } else if (PassesArraysOn(module_, def)) {
      def->ForEachInId([&](const Id* operand) { Need(*operand, why); });
    }
  }
}

void ForwardingPlan::FindNeedsOf(Instruction* inst) {
  if (module_.IsDebug(inst) || PassesArraysOn(module_, inst)) return;
  const bool has_site = inst->opcode() == Op::OpCompositeExtract
                            ? sites_.Of(inst) != nullptr
                            : inst->opcode() == Op::OpFunctionCall;
  if (has_site &&
      analysis_.flow.BlockAt(analysis_.flow.PointOf(inst))->reachable) {
    return;
  }
  if (inst->opcode() == Op::OpStore) {
    const Access* store = analysis_.accesses.Of(inst);
    if (store && analysis_.IsCandidate(store->path.root)) return;
  }
  // The return may itself be rewritten to give the caller the source.
  if (inst->opcode() == Op::OpReturnValue &&
      reach_ == OriginAnalysis::kThroughCalls &&
      HasOneCall(module_, analysis_.function.result_id())) {
    return;
  }
  inst->ForEachInId([&](const Id* operand) {
    Need(*operand, {Refusal::kNeededWhole, inst});
  });
}

void ForwardingPlan::Activate(const ReadSite& site) {
  const Refusal& why = site.available.refusal;
  if (site.available) {
    KeepSourcesOf(*site.available.origin, {Refusal::kComputed, site.use.user});
  } else if (site.access) {
    Keep(*site.access, site.access->path.pattern, why);
  } else if (site.argument ||
             site.use.user->opcode() == Op::OpCompositeExtract) {
    Need(In(site.use.user, site.use.operand), why);
  } else {
    site.use.user->ForEachInId([&](const Id* operand) { Need(*operand, why); });
  }
}

void ForwardingPlan::Need(Id value, const Refusal& why) {
  if (HoldsArray(module_, value) && refusals_.emplace(value, why).second) {
    newly_needed_.push_back(value);
  }
}

void ForwardingPlan::Keep(const Access& read, const Pattern& pattern,
                          const Refusal& why) {
  const Web* web = analysis_.WebOf(&read);
  if (web == nullptr) return;
  PartSet& kept = kept_parts_[web];
  const bool first = kept.empty();
  kept.Insert(KnownPrefix(pattern));
  if (!first) return;
  Refusal& recorded = refusals_.emplace(web->variable, why).first->second;
  if (!recorded.blocker) recorded.blocker = read.use.user;
  for (const Access* access : web->accesses) {
    if (access->kind == Access::kStore) Need(In(access->use.user, 1), why);
  }
}

// Marks the values and copies that a forwarded read will use as live.
void ForwardingPlan::KeepSourcesOf(const Origin& origin, const Refusal& why) {
  if (origin.constant) return;
  if (origin.is(Origin::kValue)) Need(origin.id, why);
  if (origin.is(Origin::kMemory) && origin.read.at < analysis_.flow.end()) {
    const Access* load =
        analysis_.accesses.Of(analysis_.flow.At(origin.read.at));
    const Place place = PlaceOf(origin);
    if (load && !load->writes && load->path.root == place.root) {
      const ReadSite* site = sites_.Of(load->use.user);
      if (site && !site->available) {
        Keep(*load, place.pattern, site->available.refusal);
      }
    }
  }
  for (const Origin* operand : origin.operands) KeepSourcesOf(*operand, why);
}

// Whether to forward a whole load that the plan expects to become dead. It may
// survive: the copy that it feeds may stay, or a planned clone may not be made.
bool ForwardingPlan::IsWorthMovingAnyway(const ReadSite& site) const {
  if (!site.access) return false;
  const Origin& origin = *site.available.origin;
  return origin.is(Origin::kMemory) ||
         ((origin.constant || origin.is(Origin::kValue)) &&
          module_.AllUses(site.use.user->result_id(), [](const Use& use) {
            return use.user->opcode() == Op::OpFunctionCall;
          }));
}

// Whether `origin` would load an array again that is part of a load that stays.
bool ForwardingPlan::RepeatsNeededLoad(const Origin& origin) const {
  if (!origin.reads_memory || !module_.type(origin.type).holds_array) {
    return false;
  }
  if (!origin.is(Origin::kMemory)) {
    return std::any_of(
        origin.operands.begin(), origin.operands.end(),
        [&](const Origin* part) { return RepeatsNeededLoad(*part); });
  }
  if (origin.read.at >= analysis_.flow.end()) return false;
  const Instruction* load = analysis_.flow.At(origin.read.at);
  return load->opcode() == Op::OpLoad && IsNeeded(load->result_id());
}

void ForwardingPlan::Decide() {
  for (const ReadSite& site : sites_.all()) {
    if (!site.available) continue;
    Instruction* user = site.use.user;
    if (site.access) {
      const bool locates = site.access->kind == Access::kLocate;
      if (!locates &&
          kept_parts_[site.web].Container(site.access->path.pattern)) {
        continue;
      }
    } else if (user->opcode() == Op::OpCompositeExtract &&
               (IsNeeded(In(user, 0)) ||
                RepeatsNeededLoad(*site.available.origin))) {
      continue;
    }
    if (site.argument) {
      AddToCall(site);
      continue;
    }
    const bool pointer = site.access && site.access->kind == Access::kLocate;
    // A whole value that only feeds a copy is deleted with that copy.
    if (!pointer && HoldsArray(module_, user->result_id()) &&
        !IsNeeded(user->result_id()) && !IsWorthMovingAnyway(site)) {
      continue;
    }
    reads_.push_back({site.use, pointer, site.available.origin});
  }
}

void ForwardingPlan::AddToCall(const ReadSite& site) {
  const ArgumentPlan& argument = *site.argument;
  Instruction* call = site.use.user;
  if (argument.same_callee) {
    // Two arguments may not both become the same local.
    if (reads_.empty() || reads_.back().use.user != call) {
      reads_.push_back({site.use, true, argument.origin});
    }
    return;
  }
  if (calls_.empty() || calls_.back().call != call) {
    calls_.push_back({call, {}, {}, &analysis_.flow});
  }
  CallPlan& plan = calls_.back();
  plan.bindings.push_back(
      {site.use.operand - 1, Binding::kContents, argument.origin});
  plan.uniform_parameters.insert(argument.uniform_parameters.begin(),
                                 argument.uniform_parameters.end());
  plan.bytes_saved += argument.bytes_saved;
}

}  // namespace spvdirect
