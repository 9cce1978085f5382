// ReplaceFile without POSIX. Standard C++ knows no owners, syncing or signals.

#include <fstream>
#include <random>
#include <string>

#include "tools/common/replace_file.h"

namespace spvdirect::tools {

std::error_code ReplaceFile(const std::filesystem::path& path,
                            std::string_view bytes) {
  std::filesystem::path temporary = path;
  temporary += "." + std::to_string(std::random_device()()) + ".tmp";
  std::ofstream file(temporary, std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error;
  if (!file) error = std::make_error_code(std::errc::io_error);
  if (!error) std::filesystem::rename(temporary, path, error);
  std::error_code ignored;
  if (error) std::filesystem::remove(temporary, ignored);
  return error;
}

}  // namespace spvdirect::tools
