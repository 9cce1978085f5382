// Remarks as text for people, and as JSON for tools.

#ifndef SPIRV_DIRECT_REMARK_FORMAT_H_
#define SPIRV_DIRECT_REMARK_FORMAT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "spirv-direct/remark.h"

namespace spvdirect {

struct RemarkSummary {
  void Add(const Remark& remark);

  uint64_t removed = 0;
  uint64_t removed_bytes = 0;
  uint64_t kept = 0;
  uint64_t kept_bytes = 0;
  uint64_t name_conflicts = 0;
};

RemarkSummary Summarize(const std::vector<Remark>& remarks);

// Returns "file:line: removed|kept: ...", and indented lines for the blocker
// and the hint. `module` names the file where the remark does not.
std::string FormatRemark(const Remark& remark, const std::string& module);

// Returns every remark, then a summary line.
std::string FormatRemarks(const std::vector<Remark>& remarks,
                          const std::string& module);

// The same as one JSON object: {"module", "remarks", "summary"}.
std::string FormatRemarksAsJson(const std::vector<Remark>& remarks,
                                const std::string& module);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_REMARK_FORMAT_H_
