// Tells whether two paths name one file, also before that file exists.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_FILE_ID_H_
#define SPIRV_DIRECT_TOOLS_COMMON_FILE_ID_H_

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <tuple>

namespace spvdirect::tools {

// The same for all names of a file: through symbolic links, hard links, mounts
// and other spellings. Creating or replacing files outdates it.
class FileId {
 public:
  explicit FileId(const std::filesystem::path& path);

  // For these "-" is the standard stream, as for ReadFile and WriteFile.
  static FileId OfInput(const std::string& path);
  static FileId OfOutput(const std::string& path);

  // Whether writing one of the two would spoil the other. Any number of writers
  // can share a terminal or /dev/null.
  bool ClashesWith(const FileId& other) const {
    return !is_device_ && Key() == other.Key();
  }

  bool operator<(const FileId& other) const { return Key() < other.Key(); }

 private:
  explicit FileId(int descriptor);

  // Takes the numbers of an existing file, if the system has any.
  bool Take(int stat_result, const struct stat& status);

  std::tuple<uint64_t, uint64_t, const std::filesystem::path&> Key() const {
    return {device_, inode_, rest_};
  }

  // The file, or its nearest folder that exists and the path from there.
  uint64_t device_ = 0;
  uint64_t inode_ = 0;
  std::filesystem::path rest_;
  bool is_device_ = false;
};

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_FILE_ID_H_
