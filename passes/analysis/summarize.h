// Works out a function's Summary, given those of its callees.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_SUMMARIZE_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_SUMMARIZE_H_

#include <optional>
#include <vector>

#include "passes/analysis/copy_analysis.h"
#include "passes/analysis/origin_template.h"

namespace spvdirect {

Summary Summarize(CopyAnalysis& analysis);

// In parameter_reads.cpp.
ParameterReads FindParameterReads(FunctionAnalysis& analysis, Id parameter);

// The slots of one OpReturnValue.
struct ReturnSite {
  Instruction* inst;
  std::vector<Slot> slots;
};

// In returned_origin.cpp. Null unless all returns give one shape that names the
// source of an array.
std::shared_ptr<ReturnedOrigin> FindReturnedOrigin(
    CopyAnalysis& analysis, bool removable, std::vector<ReturnSite>& sites);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_SUMMARIZE_H_
