// Names and numbers as the reports show them.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_TEXT_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_TEXT_H_

#include <string>

#include "tools/spirv-run/metrics.h"

namespace spvdirect::run {

// A file's name may hold any bytes. This puts U+FFFD for each that is not
// UTF-8, and for each character that a terminal would obey or that XML forbids.
std::string Printable(const std::string& bytes);

// Such as "12,345".
std::string WithCommas(double count);

// Such as "-1.25%", or "from 0".
std::string Percentage(const Change& change);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_TEXT_H_
