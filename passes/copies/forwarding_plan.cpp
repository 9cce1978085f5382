#include "passes/copies/forwarding_plan.h"

#include <algorithm>

#include "passes/analysis/value_parts.h"

namespace spvdirect {
namespace {

using spv::Op;

// Stands in for the trips of a loop that is not counted.
constexpr uint64_t kAssumedTrips = 64;

// Whether the result is made of the operands, and needs them only if it is
// needed itself.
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

bool HoldsArray(const ModuleIndex& module, Id value) {
  return module.TypeOfValue(value).holds_array && !module.IsConstant(value) &&
         module.OpcodeOf(value) != Op::OpFunction;
}

// The bytes of the arrays in `origin` that are loaded whole, from `since` on.
uint64_t BytesLoadedWhole(const ModuleIndex& module, const Origin& origin,
                          Point since) {
  const Type& type = module.type(origin.type);
  if (!origin.reads_memory || !type.holds_array) return 0;
  if (origin.is(Origin::kMemory))
    return origin.read.at < since ? 0 : type.bytes;
  uint64_t bytes = 0;
  for (const Origin* part : origin.operands) {
    bytes += BytesLoadedWhole(module, *part, since);
  }
  return origin.is(Origin::kMapped) ? bytes * type.length : bytes;
}

}  // namespace

ForwardingPlan::ForwardingPlan(CopyAnalysis& analysis, Effort effort,
                               OriginAnalysis::Reach reach)
    : analysis_(analysis),
      module_(analysis.module),
      origins_(analysis.origins(reach)),
      effort_(effort),
      reach_(reach) {
  FindSites();
  WeighCosts();
  FindNeeds();
  Decide();
}

const Refusal* ForwardingPlan::RefusalOf(Id id) const {
  const auto found = refusals_.find(id);
  return found == refusals_.end() ? nullptr : &found->second;
}

void ForwardingPlan::FindSites() {
  auto access = analysis_.accesses.all().begin();
  for (Point at = 0; at < analysis_.flow.end(); ++at) {
    for (; access != analysis_.accesses.all().end() && access->point == at;
         ++access) {
      if (!access->writes && analysis_.IsCandidate(access->path.root)) {
        AddAccessSite(*access);
      }
    }
    if (analysis_.flow.BlockAt(at)->reachable) {
      AddValueSites(analysis_.flow.At(at), at);
    }
  }
}

ForwardingPlan::Site& ForwardingPlan::AddSite(const Use& use, Point at) {
  return sites_.emplace_back(Site{use, at});
}

void ForwardingPlan::AddAccessSite(const Access& access) {
  Site& site = AddSite(access.use, access.point);
  site.access = &access;
  site.web = analysis_.WebOf(&access);
  site.available.refusal = {Refusal::kUnknownUse, access.use.user};
  if (access.kind == Access::kArgument) return AddArgumentSite(site);
  if (access.kind == Access::kOther) return;
  if (access.kind == Access::kLoad) site_of_value_[access.use.user] = &site;
  site.available = FindContents(origins_, access);
  // The first source may be gone while a copy of it on the way is still good.
  const Refusal::Reason reason = site.available.refusal.reason;
  if (!site.available && reason != Refusal::kModified &&
      (reason != Refusal::kComputed || site.available.refusal.blocker)) {
    if (Availability nearer =
            FindContents(analysis_.origins(OriginAnalysis::kNearest), access)) {
      site.available = nearer;
    }
  }
}

Availability ForwardingPlan::FindContents(OriginAnalysis& origins,
                                          const Access& read) {
  const Id type = module_.Pointee(In(read.use.user, read.use.operand));
  const Origin* contents = origins.Contents(read.path, read.point);
  if (read.kind == Access::kLocate) {
    contents = origins.Expand(contents);
    if (!contents->is(Origin::kMemory) || contents->type != type) {
      return {nullptr, {Refusal::kUnknownUse, read.use.user}};
    }
    return FindAvailability(analysis_, origins, contents, type, read.point,
                            Availability::kPointer);
  }
  if (contents->is(Origin::kMemory) &&
      contents->operands[0]->id == read.path.root &&
      PatternsOverlap(PlaceOf(*contents).pattern, read.path.pattern)) {
    return {nullptr,
            {Refusal::kModified, analysis_.flow.At(contents->read.at)}};
  }
  const Availability available = FindAvailability(
      analysis_, origins, contents, type, read.point, Availability::kValue);
  if (available || !module_.type(type).holds_array) return available;
  const Origin* memory = origins.MemoryAt(read.path, read.point, read.use.user);
  const Origin* repaired = origins.Repair(contents, memory, read.point);
  if (repaired == memory || repaired == contents) return available;
  Availability in_parts = FindAvailability(analysis_, origins, repaired, type,
                                           read.point, Availability::kValue);
  in_parts.unrolls = true;
  return in_parts;
}

void ForwardingPlan::AddArgumentSite(Site& site) {
  site.argument = PlanArgument(analysis_, origins_, site.use);
  const Refusal::Reason reason = site.argument->refusal.reason;
  if (!site.argument->origin && reason != Refusal::kModified &&
      (reason != Refusal::kComputed || site.argument->refusal.blocker)) {
    ArgumentPlan nearer = PlanArgument(
        analysis_, analysis_.origins(OriginAnalysis::kNearest), site.use);
    if (nearer.origin) site.argument = std::move(nearer);
  }
  site.available = {site.argument->origin, site.argument->refusal};
}

// Parts of a plain load are left to narrowing; others have no source to go to.
bool ForwardingPlan::IsTakenApartElsewhere(const Instruction* extract) const {
  const Instruction* whole = TraceValue(module_, extract->result_id()).whole;
  if (whole->opcode() == Op::OpLoad) return !site_of_value_.count(whole);
  return !analysis_.flow.Contains(whole) ||
         origins_.Of(whole->result_id()) ==
             origins_.pool().Value(whole->result_id());
}

// A getter that is needed whole at several calls holds one load for them all,
// and one that reads by elements holds none.
bool ForwardingPlan::CallCanGo(const Instruction* call,
                               const Origin* origin) const {
  const FunctionSummary* callee = analysis_.facts.SummaryOf(In(call, 0));
  if (HasOneCall(module_, In(call, 0))) {
    return callee->copy_bytes >=
           BytesLoadedWhole(module_, *origin, analysis_.flow.PointOf(call));
  }
  return !origin->reads_memory ||
         callee->copy_bytes > module_.type(call->type_id()).bytes;
}

void ForwardingPlan::AddValueSites(Instruction* inst, Point at) {
  const Id id = inst->result_id();
  const Origin* origin = nullptr;
  if (inst->opcode() == Op::OpCompositeExtract &&
      HoldsArray(module_, In(inst, 0))) {
    if (IsTakenApartElsewhere(inst)) return;
    origin = origins_.Of(In(inst, 0));
    for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
      origin = origins_.Project(origin, origins_.pool().Literal(In(inst, i)));
    }
    origin = origins_.Simplify(origin);
    // It would only take the same part of the same value again.
    if (origin->is(Origin::kExtract) &&
        HoldsArray(module_, origin->operands[0]->id) &&
        origin->operands[0]->id == In(inst, 0)) {
      return;
    }
  } else if (inst->opcode() == Op::OpFunctionCall) {
    const FunctionSummary* callee = analysis_.facts.SummaryOf(In(inst, 0));
    for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
      if (module_.TypeOfValue(In(inst, i)).holds_array) {
        AddArgumentSite(AddSite({inst, i}, at));
      }
    }
    if (!callee || !callee->returned || !callee->returned->transparent) return;
    origin = origins_.Of(id);
    if (origin == origins_.pool().Value(id) || !CallCanGo(inst, origin)) return;
  } else {
    return;
  }
  Site& site = AddSite({inst, 0}, at);
  site.available = FindAvailability(analysis_, origins_, origin,
                                    inst->type_id(), at, Availability::kValue);
  site_of_value_[inst] = &site;
  // Reading the copy itself in parts is left to narrowing, which comes last.
  if (inst->opcode() == Op::OpCompositeExtract && origin->is(Origin::kMemory) &&
      origin->read.loaded) {
    const auto load = site_of_value_.find(analysis_.flow.At(origin->read.at));
    if (load != site_of_value_.end() && !load->second->available) {
      site.available = load->second->available;
    }
  }
}

// How often a read runs for each time that its copy is made.
uint64_t ForwardingPlan::Executions(const Site& site) {
  const Point made = site.web ? site.web->accesses[0]->point
                              : analysis_.PointOf(In(site.use.user, 0));
  uint64_t executions = 1;
  for (const Block* loop = analysis_.flow.BlockAt(site.at)->loop;
       loop && !loop->Encloses(made) && executions < kUnaffordable;
       loop = loop->outer_loop) {
    const CountedLoop* counted = analysis_.loops.Of(loop);
    executions *= counted && counted->trips ? counted->trips : kAssumedTrips;
  }
  return std::min(executions, kUnaffordable);
}

// The loads that an OpCopyMemory would need, if it cannot take the new source.
uint64_t ForwardingPlan::AddedLoadBytes(const Site& site) const {
  const Instruction* load = site.use.user;
  const Origin& origin = *site.available.origin;
  if (!site.web || site.access->kind != Access::kLoad ||
      load->result_id() < analysis_.facts.first_split_load ||
      load->NextNode()->opcode() != Op::OpStore ||
      In(load->NextNode(), 1) != load->result_id() ||
      (origin.is(Origin::kMemory) && origin.type == load->type_id())) {
    return 0;
  }
  return BytesLoadedWhole(module_, origin, 0);
}

bool ForwardingPlan::IsAffordable(const Site& site) {
  const Availability& available = site.available;
  if (AddedLoadBytes(site) != 0 &&
      webs_[site.web].added_load_bytes >
          module_.type(module_.Pointee(site.web->variable)).bytes) {
    return false;
  }
  if (available.instructions > kMaxLastingInstructions) return false;
  if (available.unrolls && site.web &&
      analysis_.facts.scalar_replacement_follows &&
      !webs_[site.web].has_run_time_index) {
    return false;
  }
  if (available.work <= kFreeWork ||
      site.use.user->opcode() == Op::OpFunctionCall) {
    return true;
  }
  // Computing elements where they are read must not compute many more of them.
  return site.web
             ? webs_[site.web].recomputed_bytes <=
                   2 * module_.type(module_.Pointee(site.web->variable)).bytes
             : Executions(site) == 1;
}

void ForwardingPlan::WeighCosts() {
  if (analysis_.facts.scalar_replacement_follows) {
    for (const Access& access : analysis_.accesses.all()) {
      const Pattern& pattern = access.path.pattern;
      if (std::count(pattern.begin(), pattern.end(), kAnyIndex)) {
        webs_[analysis_.WebOf(&access)].has_run_time_index = true;
      }
    }
  }
  for (const Site& site : sites_) {
    if (!site.available || !site.web) continue;
    webs_[site.web].added_load_bytes += AddedLoadBytes(site);
    if (site.available.work > kFreeWork) {
      webs_[site.web].recomputed_bytes +=
          Executions(site) * module_.type(site.use.user->type_id()).bytes;
    }
  }
  for (Site& site : sites_) {
    if (!site.available || site.argument) continue;
    const bool affordable = IsAffordable(site);
    const bool waits = effort_ == Effort::kCheap &&
                       (site.available.unrolls || site.available.work > 0);
    put_off_work_ |= affordable && waits;
    if (!affordable || waits) {
      site.available = {
          nullptr,
          {site.available.unrolls ? Refusal::kNeededWhole : Refusal::kCost,
           site.use.user}};
    }
  }
}

void ForwardingPlan::FindNeeds() {
  // A whole value counts only once something needs it, so that a chain of
  // copies goes in one step.
  for (const Site& site : sites_) {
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
    const auto site = site_of_value_.find(def);
    if (site != site_of_value_.end()) {
      Activate(*site->second);
    } else if (PassesArraysOn(module_, def)) {
      def->ForEachInId([&](const Id* operand) { Need(*operand, why); });
    }
  }
}

void ForwardingPlan::FindNeedsOf(Instruction* inst) {
  if (module_.IsDebug(inst) || PassesArraysOn(module_, inst)) return;
  const bool has_site = inst->opcode() == Op::OpCompositeExtract
                            ? site_of_value_.count(inst)
                            : inst->opcode() == Op::OpFunctionCall;
  if (has_site &&
      analysis_.flow.BlockAt(analysis_.flow.PointOf(inst))->reachable) {
    return;
  }
  if (inst->opcode() == Op::OpStore) {
    const Access* store = analysis_.accesses.Of(inst);
    if (store && analysis_.IsCandidate(store->path.root)) return;
  }
  // The function may in turn give its callers the source.
  if (inst->opcode() == Op::OpReturnValue &&
      reach_ == OriginAnalysis::kThroughCalls &&
      HasOneCall(module_, analysis_.function.result_id())) {
    return;
  }
  inst->ForEachInId([&](const Id* operand) {
    Need(*operand, {Refusal::kNeededWhole, inst});
  });
}

void ForwardingPlan::Activate(const Site& site) {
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
  PartSet& kept = webs_[web].kept;
  const bool first = kept.empty();
  kept.Insert(KnownPrefix(pattern));
  if (!first) return;
  Refusal& recorded = refusals_.emplace(web->variable, why).first->second;
  if (!recorded.blocker) recorded.blocker = read.use.user;
  for (const Access* access : web->accesses) {
    if (access->kind == Access::kStore) Need(In(access->use.user, 1), why);
  }
}

// What a forwarded read reads instead stays.
void ForwardingPlan::KeepSourcesOf(const Origin& origin, const Refusal& why) {
  if (origin.constant) return;
  if (origin.is(Origin::kValue)) Need(origin.id, why);
  if (origin.is(Origin::kMemory) && origin.read.at < analysis_.flow.end()) {
    const Access* load =
        analysis_.accesses.Of(analysis_.flow.At(origin.read.at));
    const Place place = PlaceOf(origin);
    if (load && !load->writes && load->path.root == place.root) {
      const auto site = site_of_value_.find(load->use.user);
      if (site != site_of_value_.end() && !site->second->available) {
        Keep(*load, place.pattern, site->second->available.refusal);
      }
    }
  }
  for (const Origin* operand : origin.operands) KeepSourcesOf(*operand, why);
}

// The copy that a load feeds may outlive this plan, and a planned clone may not
// be made.
bool ForwardingPlan::IsWorthMovingAnyway(const Site& site) const {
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
  for (const Site& site : sites_) {
    if (!site.available) continue;
    Instruction* user = site.use.user;
    if (site.access) {
      const bool locates = site.access->kind == Access::kLocate;
      if (!locates &&
          webs_[site.web].kept.Container(site.access->path.pattern)) {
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
    // A whole value that only feeds a copy goes with that copy.
    if (!pointer && HoldsArray(module_, user->result_id()) &&
        !IsNeeded(user->result_id()) && !IsWorthMovingAnyway(site)) {
      continue;
    }
    reads_.push_back({site.use, pointer, site.available.origin});
  }
}

void ForwardingPlan::AddToCall(const Site& site) {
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
