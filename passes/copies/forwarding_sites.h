// Finds the reads of copies in a function, and where each could read instead.

#ifndef SPIRV_DIRECT_PASSES_COPIES_FORWARDING_SITES_H_
#define SPIRV_DIRECT_PASSES_COPIES_FORWARDING_SITES_H_

#include <deque>
#include <optional>
#include <unordered_map>

#include "passes/copies/argument_plan.h"
#include "passes/copies/copy_analysis.h"
#include "passes/origins/availability.h"

namespace spvdirect {

// A load from a copy, an extract from a loaded array, an array argument, or a
// call of a getter (a function that only returns a copy of something).
struct ReadSite {
  Use use;
  Point at = 0;
  const Access* access = nullptr;  // Of a candidate.
  const Web* web = nullptr;
  Availability available;
  std::optional<ArgumentPlan> argument;
};

class ReadSites {
 public:
  ReadSites(CopyAnalysis& analysis, OriginAnalysis& origins);

  // In the order of the code.
  std::deque<ReadSite>& all() { return sites_; }
  // The site whose result `value` is, or null.
  const ReadSite* Of(const Instruction* value) const {
    const auto found = site_of_value_.find(value);
    return found == site_of_value_.end() ? nullptr : found->second;
  }

 private:
  void AddAccessSite(const Access& access);
  void AddValueSites(Instruction* inst, Point at);
  void AddArgumentSite(ReadSite& site);
  ReadSite& AddSite(const Use& use, Point at);
  Availability FindContents(OriginAnalysis& origins, const Access& read);
  bool ShouldSkipExtract(const Instruction* extract) const;
  bool IsWorthReplacing(const Instruction* call, const Origin* origin) const;

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAnalysis& origins_;
  std::deque<ReadSite> sites_;
  std::unordered_map<const Instruction*, const ReadSite*> site_of_value_;
};

// Whether `value` holds an array that is made at run time.
bool HoldsArray(const ModuleIndex& module, Id value);

// The bytes of the arrays in `origin` that are loaded whole, from `since` on.
uint64_t BytesLoadedWhole(const ModuleIndex& module, const Origin& origin,
                          Point since);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_FORWARDING_SITES_H_
