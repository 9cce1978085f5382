// The flags that ask for remarks, which the plugin and spirv-direct share.

#ifndef SPIRV_DIRECT_TOOLS_REPORT_REMARK_OUTPUT_H_
#define SPIRV_DIRECT_TOOLS_REPORT_REMARK_OUTPUT_H_

#include <string>
#include <vector>

#include "spirv-direct/flags.h"
#include "spirv-direct/remark.h"

namespace spvdirect {

struct RemarkOutput {
  bool Lists(const Remark& remark) const { return all || !remark.in_registers; }
  // Whether it becomes a warning, and a result in SARIF.
  bool WarnsOf(const Remark& remark) const {
    return remark.kind != Remark::Kind::kRemoved && Lists(remark);
  }

  bool as_text = false;
  bool as_warnings = false;
  bool all = false;
  std::string json_path;
  std::string sarif_path;
};

// The flags write to `output`, which must outlive them.
std::vector<Flag> RemarkFlags(RemarkOutput* output);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_TOOLS_REPORT_REMARK_OUTPUT_H_
