#ifndef SPIRV_DIRECT_TOOLS_COMMON_MESSAGES_H_
#define SPIRV_DIRECT_TOOLS_COMMON_MESSAGES_H_

#include <string>

#include "spirv-tools/libspirv.h"

namespace spvdirect::tools {

// Returns a line such as "error: line 12: text". As in stock's tools, "line"
// counts instructions.
inline std::string FormatMessage(spv_message_level_t level,
                                 const spv_position_t& position,
                                 const std::string& text) {
  std::string line = "note: ";
  if (level <= SPV_MSG_ERROR) line = "error: ";
  if (level == SPV_MSG_WARNING) line = "warning: ";
  if (position.index != 0) {
    line += "line " + std::to_string(position.index) + ": ";
  }
  return line + text + "\n";
}

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_MESSAGES_H_
