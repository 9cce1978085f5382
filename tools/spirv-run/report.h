// The three forms of a comparison's report. docs/compare.md describes them.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_REPORT_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_REPORT_H_

#include <string>

#include "tools/spirv-run/comparison.h"

namespace spvdirect::run {

// `top` is how many of the largest gains are shown, and how many losses.
std::string FormatText(const Comparison& comparison, size_t top);
std::string FormatChart(const Comparison& comparison, size_t top);

std::string FormatJson(const Comparison& comparison);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_REPORT_H_
