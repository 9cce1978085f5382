// What spirv-direct prints.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_REPORT_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_REPORT_H_

#include <cstddef>
#include <string>
#include <vector>

#include "tools/spirv-direct/command_line.h"
#include "tools/spirv-direct/work_list.h"

namespace spvdirect::batch {

// The messages of `item`, and the remarks that the user asked for.
std::string FormatDiagnostics(const Item& item, const CommandLine& line);

std::string FormatProgress(size_t done, size_t total);
std::string FormatTable(const std::vector<Item>& items);
std::string FormatJson(const std::vector<Item>& items);
std::string FormatSarif(const std::vector<Item>& items,
                        const CommandLine& line);

}  // namespace spvdirect::batch

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_DIRECT_REPORT_H_
