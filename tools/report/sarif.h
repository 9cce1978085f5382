// Remarks as SARIF 2.1.0, which code-scanning services and editors show.

#ifndef SPIRV_DIRECT_TOOLS_REPORT_SARIF_H_
#define SPIRV_DIRECT_TOOLS_REPORT_SARIF_H_

#include <string>
#include <vector>

#include "spirv-direct/remark.h"

namespace spvdirect {

struct Finding {
  Remark remark;
  std::string module;
  bool fails_check = false;
};

// `errors` says why modules failed. With any, the run counts as unsuccessful.
std::string FormatSarif(const std::vector<Finding>& findings,
                        const std::vector<std::string>& errors = {});

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_TOOLS_REPORT_SARIF_H_
