// Liveness of one local's memory versions, and their grouping into def-use
// webs.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_LIVENESS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_LIVENESS_H_

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/analysis/counted_loops.h"

namespace spvdirect {

// Reads, and all the writes that they can see. A variable that is reused for
// several values has one web for each.
struct Web {
  Id variable = 0;
  AccessList accesses;
  bool sees_entry = false;  // It reads the value on entry to the function.
};

class Liveness {
 public:
  // If `variable` is a parameter, it is live at each return.
  Liveness(const ModuleIndex& module, const ControlFlow& flow,
           const AccessList& accesses, const VersionChain& chain,
           CountedLoops& loops, Id variable);
  Liveness(const Liveness&) = delete;

  const std::deque<Web>& webs() const { return webs_; }
  // Null for a dead write.
  const Web* WebOf(const Access* access) const;
  bool entry_is_live() const { return live_[0]; }
  // Whether `write` kills the variable: alone or as the first of a run of
  // writes, it overwrites all of it before any read.
  bool StartsAfresh(const Access* write) const {
    return fresh_starts_.count(write);
  }

 private:
  void FindFreshStarts(const ModuleIndex& module, CountedLoops& loops);
  void MarkLive(const Version* version);
  uint32_t Leader(uint32_t version);

  const ControlFlow& flow_;
  const AccessList& accesses_;
  Id variable_;
  std::unordered_set<const Access*> fresh_starts_;
  // Loops that begin to overwrite the whole variable.
  std::unordered_set<const Block*> fresh_loops_;
  std::vector<bool> live_;
  std::vector<uint32_t> leader_;  // Union-find over versions.
  std::deque<Web> webs_;
  std::unordered_map<const Access*, const Web*> web_of_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_LIVENESS_H_
