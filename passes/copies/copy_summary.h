// Works out a function's FunctionSummary, given those of its callees.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COPY_SUMMARY_H_
#define SPIRV_DIRECT_PASSES_COPIES_COPY_SUMMARY_H_

#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"
#include "passes/origins/origin_template.h"

namespace spvdirect {

FunctionSummary Summarize(CopyAnalysis& analysis);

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

#endif  // SPIRV_DIRECT_PASSES_COPIES_COPY_SUMMARY_H_
