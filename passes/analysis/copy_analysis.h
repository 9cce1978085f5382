// A function's analyses together with its origins, which are found on demand.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_COPY_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_COPY_ANALYSIS_H_

#include <array>
#include <memory>

#include "passes/analysis/origins.h"

namespace spvdirect {

class CopyAnalysis : public FunctionAnalysis {
 public:
  using FunctionAnalysis::FunctionAnalysis;

  Origins& origins(Origins::Reach reach) {
    std::unique_ptr<Origins>& found = origins_[reach];
    if (!found) found = std::make_unique<Origins>(*this, reach);
    return *found;
  }

 private:
  std::array<std::unique_ptr<Origins>, Origins::kThroughCalls + 1> origins_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_COPY_ANALYSIS_H_
