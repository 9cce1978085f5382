// The analyses that the copy rewrites plan on.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_

#include <array>
#include <memory>
#include <unordered_map>

#include "passes/copies/copy_summary.h"
#include "passes/origins/origin_analysis.h"

namespace spvdirect {

// What the copy rewrites know about the module, besides its ModuleFacts.
struct CopyFacts {
  explicit CopyFacts(ModuleFacts& module_facts);

  // Null for a function that is imported or recursive.
  const CopySummary* SummaryOf(Id function) const;
  // Makes both summaries of the function, for its callers.
  void Summarize(CopyAnalysis& analysis);

  ModuleFacts& general;
  std::unordered_map<Id, CopySummary> summaries;
  bool has_push_constant_arrays = false;
  // A load with this id or a later one may be half of a split OpCopyMemory.
  Id first_split_load = UINT32_MAX;
};

// A function's analyses together with its origins, which are found on demand.
class CopyAnalysis : public FunctionAnalysis {
 public:
  CopyAnalysis(const CopyFacts& module_facts, Function& analyzed)
      : FunctionAnalysis(module_facts.general, analyzed),
        copy_facts(module_facts) {}

  OriginAnalysis& origins(OriginAnalysis::Reach reach);

  const CopyFacts& copy_facts;

 private:
  std::array<std::unique_ptr<OriginAnalysis>, OriginAnalysis::kThroughCalls + 1>
      origins_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_
