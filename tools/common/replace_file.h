// Gives a regular file new contents, so that a failure or an interrupt loses
// nothing.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_REPLACE_FILE_H_
#define SPIRV_DIRECT_TOOLS_COMMON_REPLACE_FILE_H_

#include <filesystem>
#include <string_view>
#include <system_error>

namespace spvdirect::tools {

// Creates or replaces `path`, which is absolute and no symbolic link.
//
// A new file, complete and synced, is renamed over the old one, whose owner,
// group, mode and extended attributes it has. Where that cannot be done, or
// would leave hard links behind, the old file is overwritten instead. Only a
// failing disk, a power cut or SIGKILL can then leave it half written.
//
// Signals wait while stopping would do harm, provided that no other thread
// accepts them.
std::error_code ReplaceFile(const std::filesystem::path& path,
                            std::string_view bytes);

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_REPLACE_FILE_H_
