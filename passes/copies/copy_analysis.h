// A function's analyses together with its origins, which are found on demand.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_

#include <array>
#include <memory>

#include "passes/origins/origin_analysis.h"

namespace spvdirect {

class CopyAnalysis : public FunctionAnalysis {
 public:
  using FunctionAnalysis::FunctionAnalysis;

  OriginAnalysis& origins(OriginAnalysis::Reach reach) {
    std::unique_ptr<OriginAnalysis>& found = origins_[reach];
    if (!found) found = std::make_unique<OriginAnalysis>(*this, reach);
    return *found;
  }

 private:
  std::array<std::unique_ptr<OriginAnalysis>, OriginAnalysis::kThroughCalls + 1>
      origins_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_COPY_ANALYSIS_H_
