// What callers know about a function without looking inside it.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_SUMMARY_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_SUMMARY_H_

#include <set>
#include <vector>

#include "passes/ir/access_path.h"

namespace spvdirect {

class FunctionAnalysis;

// `place` as other functions see it: itself if its root is a global, or else
// any memory behind a pointer of the root's type.
Place OutsideView(const ModuleIndex& module, const Place& place);

// A set of places of bounded size. When full, it widens its members to whole
// roots, and then to unknown memory.
class PlaceSet {
 public:
  void Insert(const Place& place);
  const std::set<Place>& places() const { return places_; }

 private:
  std::set<Place> places_;
};

struct ParameterEffects {
  bool escapes = false;
  bool overwritten = false;  // Wholly, before any read.
  PlaceSet read;
  PlaceSet written;  // Both are rooted at the parameter.
};

struct FunctionSummary {
  // Outside its locals and parameters. Read-only memory is left out.
  PlaceSet reads;
  PlaceSet writes;
  bool removable = true;  // An unused call can be deleted.
  bool movable = true;    // A call can be repeated, or made somewhere else.
  bool may_stop = false;  // It may end or demote the invocation.
  std::vector<ParameterEffects> effects;
  uint64_t instructions = 0;
};

// The callees must have their summaries already.
FunctionSummary Summarize(FunctionAnalysis& analysis);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_FUNCTION_SUMMARY_H_
