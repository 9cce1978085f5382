#include "tools/common/file_id.h"

#include <system_error>

namespace spvdirect::tools {
namespace {

namespace fs = std::filesystem;

// As many as Linux follows in one path.
constexpr int kMaxLinks = 40;

// Unlike fs::weakly_canonical, this also follows a link whose target is
// missing.
fs::path Resolve(const fs::path& absolute, int* links_left) {
  fs::path resolved = absolute.root_path();
  for (const fs::path& part : absolute.relative_path()) {
    if (part.empty() || part == ".") continue;
    resolved = part == ".." ? resolved.parent_path() : resolved / part;
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(resolved, not_a_link);
    if (!not_a_link && (*links_left)-- > 0) {
      resolved = Resolve(resolved.parent_path() / target, links_left);
    }
  }
  return resolved;
}

}  // namespace

FileId::FileId(const fs::path& path) {
  struct stat status;
  // Resolve cannot follow /dev/stdout to a pipe.
  if (Take(stat(path.string().c_str(), &status), status)) return;
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  int links_left = kMaxLinks;
  fs::path known = Resolve(error ? path : absolute, &links_left);
  while (!Take(stat(known.string().c_str(), &status), status) &&
         known.has_relative_path()) {
    rest_ = known.filename() / rest_;
    known = known.parent_path();
  }
  if (inode_ == 0) rest_ = known / rest_;
}

FileId::FileId(int descriptor) {
  struct stat status;
  if (!Take(fstat(descriptor, &status), status)) {
    rest_ = std::to_string(descriptor);
  }
}

FileId FileId::OfInput(const std::string& path) {
  return path == "-" ? FileId(0) : FileId(path);
}

FileId FileId::OfOutput(const std::string& path) {
  return path == "-" ? FileId(1) : FileId(path);
}

bool FileId::Take(int stat_result, const struct stat& status) {
  if (stat_result != 0 || status.st_ino == 0) return false;
  device_ = status.st_dev;
  inode_ = status.st_ino;
  is_device_ = (status.st_mode & S_IFMT) == S_IFCHR;
  return true;
}

}  // namespace spvdirect::tools
