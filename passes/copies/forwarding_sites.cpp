#include "passes/copies/forwarding_sites.h"

#include <utility>

#include "passes/analysis/value_parts.h"
#include "passes/ir/call_graph.h"

namespace spvdirect {

using spv::Op;

bool HoldsArray(const ModuleIndex& module, Id value) {
  return module.TypeOfValue(value).holds_array && !module.IsConstant(value) &&
         module.OpcodeOf(value) != Op::OpFunction;
}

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

ReadSites::ReadSites(CopyAnalysis& analysis, OriginAnalysis& origins)
    : analysis_(analysis), module_(analysis.module), origins_(origins) {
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

ReadSite& ReadSites::AddSite(const Use& use, Point at) {
  return sites_.emplace_back(ReadSite{use, at});
}

void ReadSites::AddAccessSite(const Access& access) {
  ReadSite& site = AddSite(access.use, access.point);
  site.access = &access;
  site.web = analysis_.WebOf(&access);
  site.available.refusal = {Refusal::kUnknownUse, access.use.user};
  if (access.kind == Access::kArgument) return AddArgumentSite(site);
  if (access.kind == Access::kOther) return;
  if (access.kind == Access::kLoad) site_of_value_[access.use.user] = &site;
  site.available = FindContents(origins_, access);
  // In `a = src; b = a; src = x; b[i]` the original source is overwritten, but
  // the intermediate copy `a` is still valid.
  const Refusal::Reason reason = site.available.refusal.reason;
  if (!site.available && reason != Refusal::kModified &&
      (reason != Refusal::kComputed || site.available.refusal.blocker)) {
    if (Availability nearer =
            FindContents(analysis_.origins(OriginAnalysis::kNearest), access)) {
      site.available = nearer;
    }
  }
}

Availability ReadSites::FindContents(OriginAnalysis& origins,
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

void ReadSites::AddArgumentSite(ReadSite& site) {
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

// Whether to skip `extract`. NarrowLoads handles a load that is not from a
// copy, and an opaque value has no source to forward to.
bool ReadSites::ShouldSkipExtract(const Instruction* extract) const {
  const Instruction* whole = TraceValue(module_, extract->result_id()).whole;
  if (whole->opcode() == Op::OpLoad) return !site_of_value_.count(whole);
  return !analysis_.flow.Contains(whole) ||
         origins_.Of(whole->result_id()) ==
             origins_.pool().Value(whole->result_id());
}

// Whether replacing a getter's call with its result's origin adds no
// whole-array loads. With one call, the getter must already copy as much as the
// caller would load. With several, each would get its own load in place of the
// getter's one, so the getter must copy more than its result.
bool ReadSites::IsWorthReplacing(const Instruction* call,
                                 const Origin* origin) const {
  const CopySummary* callee = analysis_.copy_facts.SummaryOf(In(call, 0));
  if (HasOneCall(module_, In(call, 0))) {
    return callee->copy_bytes >=
           BytesLoadedWhole(module_, *origin, analysis_.flow.PointOf(call));
  }
  return !origin->reads_memory ||
         callee->copy_bytes > module_.type(call->type_id()).bytes;
}

void ReadSites::AddValueSites(Instruction* inst, Point at) {
  const Id id = inst->result_id();
  const Origin* origin = nullptr;
  if (inst->opcode() == Op::OpCompositeExtract &&
      HoldsArray(module_, In(inst, 0))) {
    if (ShouldSkipExtract(inst)) return;
    origin = origins_.Of(In(inst, 0));
    for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
      origin = origins_.Project(origin, origins_.pool().Literal(In(inst, i)));
    }
    origin = origins_.Simplify(origin);
    // The origin is this same extract, so forwarding would change nothing.
    if (origin->is(Origin::kExtract) &&
        HoldsArray(module_, origin->operands[0]->id) &&
        origin->operands[0]->id == In(inst, 0)) {
      return;
    }
  } else if (inst->opcode() == Op::OpFunctionCall) {
    const CopySummary* callee = analysis_.copy_facts.SummaryOf(In(inst, 0));
    for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
      if (module_.TypeOfValue(In(inst, i)).holds_array) {
        AddArgumentSite(AddSite({inst, i}, at));
      }
    }
    if (!callee || !callee->returned || !callee->returned->transparent) return;
    origin = origins_.Of(id);
    if (origin == origins_.pool().Value(id) || !IsWorthReplacing(inst, origin))
      return;
  } else {
    return;
  }
  ReadSite& site = AddSite({inst, 0}, at);
  site.available = FindAvailability(analysis_, origins_, origin,
                                    inst->type_id(), at, Availability::kValue);
  site_of_value_[inst] = &site;
  // The origin is a part of a copy that stays. NarrowLoads splits that load
  // later.
  if (inst->opcode() == Op::OpCompositeExtract && origin->is(Origin::kMemory) &&
      origin->read.loaded) {
    const auto load = site_of_value_.find(analysis_.flow.At(origin->read.at));
    if (load != site_of_value_.end() && !load->second->available) {
      site.available = load->second->available;
    }
  }
}

}  // namespace spvdirect
