#include "passes/copies/forwarding_costs.h"

#include <algorithm>
#include <unordered_map>

#include "passes/copies/cost_rules.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {
namespace {

using spv::Op;

// The bytes that `origin` reads from locals at run-time indices. In registers,
// each word of that is a select for every element.
uint64_t BytesIndexedInLocals(const ModuleIndex& module, const Origin& origin) {
  if (!origin.reads_memory) return 0;
  uint64_t bytes = 0;
  if (origin.is(Origin::kMemory) &&
      module.StorageOf(origin.operands[0]->id) == spv::StorageClass::Function) {
    const Pattern pattern = PlaceOf(origin).pattern;
    if (KnownPrefix(pattern) != pattern) bytes = module.type(origin.type).bytes;
  }
  for (const Origin* operand : origin.operands)
    bytes += BytesIndexedInLocals(module, *operand);
  return bytes;
}

class CostModel {
 public:
  explicit CostModel(CopyAnalysis& analysis)
      : analysis_(analysis), module_(analysis.module) {}

  bool Reject(ReadSites& sites, ReadScope scope);

 private:
  // What forwarding all the reads of one web would cost.
  struct WebCosts {
    uint64_t recomputed_bytes = 0;
    uint64_t added_load_bytes = 0;
  };

  uint64_t Executions(const ReadSite& site);
  uint64_t AddedLoadBytes(const ReadSite& site) const;
  bool IsFree(const ReadSite& site) const;
  bool IsAffordable(const ReadSite& site);

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  std::unordered_map<const Web*, WebCosts> webs_;
};

// How often a read runs for each time that its copy is made.
uint64_t CostModel::Executions(const ReadSite& site) {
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

// The bytes that forwarding would load whole, if the site is half of an
// OpCopyMemory that cannot simply take the new source as its operand.
uint64_t CostModel::AddedLoadBytes(const ReadSite& site) const {
  const Instruction* load = site.use.user;
  const Origin& origin = *site.available.origin;
  if (!site.web || site.access->kind != Access::kLoad ||
      load->result_id() < analysis_.copy_facts.first_split_load ||
      load->NextNode()->opcode() != Op::OpStore ||
      In(load->NextNode(), 1) != load->result_id() ||
      module_.Uses(load->result_id()).size() != 1 ||
      (origin.is(Origin::kMemory) && origin.type == load->type_id())) {
    return 0;
  }
  return BytesLoadedWhole(module_, origin, 0);
}

// Whether computing the element at the read costs no more than reading it.
bool CostModel::IsFree(const ReadSite& site) const {
  const Availability& available = site.available;
  return available.work == 0 ||
         (available.work <= kFreeWork &&
          BytesIndexedInLocals(module_, *available.origin) <=
              module_.type(site.use.user->type_id()).bytes);
}

bool CostModel::IsAffordable(const ReadSite& site) {
  const Availability& available = site.available;
  if (AddedLoadBytes(site) != 0 &&
      webs_[site.web].added_load_bytes >
          module_.type(module_.Pointee(site.web->variable)).bytes) {
    return false;
  }
  if (available.instructions > kMaxLastingInstructions) return false;
  if (IsFree(site) || site.use.user->opcode() == Op::OpFunctionCall) {
    return true;
  }
  // Recomputing elements at their reads must not multiply the work.
  return site.web
             ? webs_[site.web].recomputed_bytes <=
                   kMaxRecomputeFactor *
                       module_.type(module_.Pointee(site.web->variable)).bytes
             : Executions(site) == 1;
}

bool CostModel::Reject(ReadSites& sites, ReadScope scope) {
  for (const ReadSite& site : sites.all()) {
    if (!site.available || !site.web) continue;
    webs_[site.web].added_load_bytes += AddedLoadBytes(site);
    if (!IsFree(site)) {
      webs_[site.web].recomputed_bytes +=
          Executions(site) * module_.type(site.use.user->type_id()).bytes;
    }
  }
  bool deferred = false;
  for (ReadSite& site : sites.all()) {
    if (!site.available || site.argument) continue;
    const bool affordable = IsAffordable(site);
    const bool waits = scope == ReadScope::kPlainLoads &&
                       (site.available.unrolls || site.available.work > 0);
    deferred |= affordable && waits;
    if (!affordable || waits) {
      site.available = {
          nullptr,
          {site.available.unrolls ? Refusal::kNeededWhole : Refusal::kCost,
           site.use.user}};
    }
  }
  return deferred;
}

}  // namespace

bool RejectCostlySites(CopyAnalysis& analysis, ReadSites& sites,
                       ReadScope scope) {
  return CostModel(analysis).Reject(sites, scope);
}

}  // namespace spvdirect
