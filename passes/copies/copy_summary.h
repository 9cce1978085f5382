// What the copy rewrites know about a callee, besides its FunctionSummary.

#ifndef SPIRV_DIRECT_PASSES_COPIES_COPY_SUMMARY_H_
#define SPIRV_DIRECT_PASSES_COPIES_COPY_SUMMARY_H_

#include <memory>
#include <set>
#include <vector>

#include "passes/analysis/function_summary.h"
#include "passes/origins/origin_template.h"

namespace spvdirect {

class CopyAnalysis;

// Whether a callee could read an argument's source in place of the argument.
struct ParameterReads {
  // The value is stored to a local, or has some other use that needs all of it.
  bool spilled = false;
  bool needed_whole = false;
  bool spilled_here = false;  // And not only in a function that it calls.
  bool unknown_use = false;
  // Arrays that are written, and so stay copies.
  uint64_t written_bytes = 0;
  // Its changes could be made in a buffer that it is written back to.
  bool changes_in_place = false;
  bool run_time_index = false;
  // The run-time indices are uniform, if these parameters are.
  bool uniform_indices = true;
  std::set<uint32_t> uniform_parameters;
  // The memory that may be written before the last read, other than Function
  // memory.
  PlaceSet written_meanwhile;
};

struct CopySummary {
  uint64_t instructions = 0;
  uint64_t copy_bytes = 0;  // Its own, which each clone would repeat.
  std::vector<ParameterReads> parameter_reads;
  std::shared_ptr<const ReturnedOrigin> returned;
};

// `general` is the summary of the same function.
CopySummary SummarizeCopies(CopyAnalysis& analysis,
                            const FunctionSummary& general);

// In parameter_reads.cpp.
ParameterReads FindParameterReads(CopyAnalysis& analysis, Id parameter);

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
