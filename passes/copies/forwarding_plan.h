// Decides which reads of copies go to the source instead.
//
// A read is forwarded if that is legal, and if the part of the copy that it
// reads can then go: one read that must stay keeps the others of that part.

#ifndef SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_
#define SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/copies/argument_plan.h"
#include "passes/copies/copy_analysis.h"
#include "passes/origins/availability.h"
#include "passes/origins/variants.h"

namespace spvdirect {

// A rewrite that spells a copy out, or splits it, hides it from those that
// could remove it whole. So each gets a cheap turn before any gets a costly
// one.
enum class Effort { kCheap, kCostly };

class ForwardingPlan {
 public:
  struct Read {
    Use use;
    bool pointer;  // The operand is replaced, and not the user's result.
    const Origin* origin;
  };

  ForwardingPlan(CopyAnalysis& analysis, Effort effort,
                 OriginAnalysis::Reach reach = OriginAnalysis::kFarthest);

  const std::vector<Read>& reads() const { return reads_; }
  // Those that need a clone of the callee.
  const std::vector<CallPlan>& calls() const { return calls_; }
  // Whether kCostly would do more.
  bool put_off_work() const { return put_off_work_; }
  // Whether a value that holds an array must still be made.
  bool IsNeeded(Id value) const { return refusals_.count(value); }
  // Why a variable or such a value stays; null if it does not.
  const Refusal* RefusalOf(Id id) const;

 private:
  struct Site {
    Use use;
    Point at = 0;
    const Access* access = nullptr;  // Of a candidate.
    const Web* web = nullptr;
    Availability available;
    std::optional<ArgumentPlan> argument;
  };
  struct WebState {
    PartSet kept;
    uint64_t recomputed_bytes = 0;
    uint64_t added_load_bytes = 0;
    bool has_run_time_index = false;
  };

  void FindSites();
  void AddAccessSite(const Access& access);
  void AddValueSites(Instruction* inst, Point at);
  void AddArgumentSite(Site& site);
  Site& AddSite(const Use& use, Point at);
  Availability FindContents(OriginAnalysis& origins, const Access& read);
  bool IsTakenApartElsewhere(const Instruction* extract) const;
  bool CallCanGo(const Instruction* call, const Origin* origin) const;

  void WeighCosts();
  uint64_t Executions(const Site& site);
  uint64_t AddedLoadBytes(const Site& site) const;
  bool IsAffordable(const Site& site);

  void FindNeeds();
  void FindNeedsOf(Instruction* inst);
  void Activate(const Site& site);
  void Need(Id value, const Refusal& why);
  void Keep(const Access& read, const Pattern& pattern, const Refusal& why);
  void KeepSourcesOf(const Origin& origin, const Refusal& why);

  bool IsWorthMovingAnyway(const Site& site) const;
  bool RepeatsNeededLoad(const Origin& origin) const;
  void Decide();
  void AddToCall(const Site& site);

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAnalysis& origins_;
  Effort effort_;
  OriginAnalysis::Reach reach_;

  std::deque<Site> sites_;
  std::unordered_map<const Instruction*, const Site*> site_of_value_;
  std::unordered_map<const Web*, WebState> webs_;
  std::unordered_map<Id, Refusal> refusals_;
  std::vector<Id> newly_needed_;

  std::vector<Read> reads_;
  std::vector<CallPlan> calls_;
  bool put_off_work_ = false;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_FORWARDING_PLAN_H_
