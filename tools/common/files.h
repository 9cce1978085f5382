// Reading files, and writing them so that a failure loses nothing.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_FILES_H_
#define SPIRV_DIRECT_TOOLS_COMMON_FILES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Reads the file at `path`, or standard input for "-".
MaybeError ReadFile(const std::string& path, std::string* bytes);

// Writes the file at `path`, or standard output for "-". Symbolic links are
// followed, and a regular file is written by ReplaceFile.
MaybeError WriteFile(const std::string& path, std::string_view bytes);

// WriteFile, unless a regular file already holds `bytes`. It then keeps its
// time, so that a build does not redo what depends on it.
MaybeError UpdateFile(const std::string& path, std::string_view bytes);

// WriteFile for a report, which refuses to replace a SPIR-V module.
MaybeError WriteReport(const std::string& path, std::string_view text);

inline std::string_view AsBytes(const std::vector<uint32_t>& words) {
  return {reinterpret_cast<const char*>(words.data()),
          words.size() * sizeof(uint32_t)};
}

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_FILES_H_
