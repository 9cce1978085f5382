// Files and temporary folders. Failures throw std::runtime_error.

#ifndef SPIRV_DIRECT_TEST_SUPPORT_FILES_H_
#define SPIRV_DIRECT_TEST_SUPPORT_FILES_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spvdirect::test {

using Path = std::filesystem::path;
using Words = std::vector<uint32_t>;

std::string ReadFile(const Path& path);
Words ReadWords(const Path& path);

// These create missing folders, and return `path`.
Path WriteFile(const Path& path, std::string_view bytes);
Path WriteWords(const Path& path, const Words& words);

// A new, empty folder that goes with this object.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_SUPPORT_FILES_H_
