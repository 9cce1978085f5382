// Decides which reads of copies are forwarded to the source.
//
// A read is forwarded if that is legal, and if the part of the copy that it
// reads then becomes dead. So one read that must stay keeps all reads of that
// part.

#ifndef SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_
#define SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_

#include <unordered_map>
#include <vector>

#include "passes/analysis/part_sets.h"
#include "passes/copies/copy_analysis.h"
#include "passes/copies/forwarding_costs.h"
#include "passes/origins/variants.h"

namespace spvdirect {

class ForwardingPlan {
 public:
  struct Read {
    Use use;
    bool pointer;  // The operand is replaced, and not the user's result.
    const Origin* origin;
  };

  ForwardingPlan(CopyAnalysis& analysis, ReadScope scope,
                 OriginAnalysis::Reach reach = OriginAnalysis::kFarthest);

  const std::vector<Read>& reads() const { return reads_; }
  // The calls whose arguments are forwarded by cloning the callee.
  const std::vector<CallPlan>& calls() const { return calls_; }
  // Whether ReadScope::kAll would forward more.
  bool has_deferred_reads() const { return has_deferred_reads_; }
  // Whether a value that contains an array is still live after forwarding.
  bool IsNeeded(Id value) const { return refusals_.count(value); }
  // Why a variable or such a value stays; null if it does not.
  const Refusal* RefusalOf(Id id) const;

 private:
  void FindNeeds();
  void FindNeedsOf(Instruction* inst);
  void Activate(const ReadSite& site);
  void Need(Id value, const Refusal& why);
  void Keep(const Access& read, const Pattern& pattern, const Refusal& why);
  void KeepSourcesOf(const Origin& origin, const Refusal& why);

  bool IsWorthMovingAnyway(const ReadSite& site) const;
  bool RepeatsNeededLoad(const Origin& origin) const;
  void Decide();
  void AddToCall(const ReadSite& site);

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAnalysis::Reach reach_;
  ReadSites sites_;
  bool has_deferred_reads_;
  std::unordered_map<const Web*, PartSet> kept_parts_;
  std::unordered_map<Id, Refusal> refusals_;
  std::vector<Id> newly_needed_;

  std::vector<Read> reads_;
  std::vector<CallPlan> calls_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_
