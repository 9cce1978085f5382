// Remarks as text for people, and as warnings and JSON for tools.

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
  uint64_t working_arrays = 0;
  uint64_t working_bytes = 0;
  uint64_t in_registers = 0;  // Of all the above.
};

RemarkSummary Summarize(const std::vector<Remark>& remarks);

// Puts what stays before what was removed, and the largest first.
void SortRemarks(std::vector<Remark>& remarks);

// Returns "kept: `t` (512 bytes) in `main`: the reason", with no line break.
std::string FormatHeadline(const Remark& remark);

// Returns "file:line: removed|kept: ...", and indented lines for the blocker
// and the hint. `module` names the file where the remark does not.
std::string FormatRemark(const Remark& remark, const std::string& module);

// The same as a compiler's "file:line: warning: ...", and its notes.
std::string FormatWarning(const Remark& remark, const std::string& module);

// Returns the remarks, then a summary line. Those that are `in_registers` are
// only counted, unless `all` is set.
std::string FormatRemarks(const std::vector<Remark>& remarks,
                          const std::string& module, bool all = false);

// Every remark, as one JSON object: {"module", "remarks", "summary"}.
std::string FormatRemarksAsJson(const std::vector<Remark>& remarks,
                                const std::string& module);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_REMARK_FORMAT_H_
