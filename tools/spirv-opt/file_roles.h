#ifndef SPIRV_DIRECT_TOOLS_SPIRV_OPT_FILE_ROLES_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_OPT_FILE_ROLES_H_

#include <map>
#include <string>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::host {

// The files that one run reads and writes.
struct FileRoles {
  // Fails if a file that is written has another role too. The one exception is
  // that the output may replace the input.
  MaybeError Check() const;

  std::string input;
  std::string output;
  std::vector<std::string> configs;
  std::vector<std::string> plugins;
  std::map<std::string, std::string> written_by_flag;
};

}  // namespace spvdirect::host

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_OPT_FILE_ROLES_H_
