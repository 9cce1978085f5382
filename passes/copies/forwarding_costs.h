// The cost rules for forwarding a read.

#ifndef SPIRV_DIRECT_PASSES_COPIES_FORWARDING_COSTS_H_
#define SPIRV_DIRECT_PASSES_COPIES_FORWARDING_COSTS_H_

#include "passes/copies/forwarding_sites.h"

namespace spvdirect {

enum class ReadScope {
  // Only reads that become a plain load. Recomputing an element, or building an
  // array from its parts, would hide the copy from rewrites that remove it
  // whole.
  kPlainLoads,
  kAll,
};

// Marks the sites as unavailable that cost too much, or are out of scope.
// Returns whether one was only out of scope.
bool RejectCostlySites(CopyAnalysis& analysis, ReadSites& sites,
                       ReadScope scope);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_FORWARDING_COSTS_H_
