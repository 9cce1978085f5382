#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <map>
#include <optional>
#include <random>
#include <string>

#include "tools/common/replace_file.h"

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

namespace spvdirect::tools {
namespace {

namespace fs = std::filesystem;

// Takes the result of a system call.
std::error_code Check(ssize_t result) {
  return {result < 0 ? errno : 0, std::generic_category()};
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

// While this exists, signals to this thread wait.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_);
  }
  SignalBlock(const SignalBlock&) = delete;
  SignalBlock& operator=(const SignalBlock&) = delete;
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_;
};

// A file that goes with this object unless it is renamed. On most Linux file
// systems it has no name until then, so that not even SIGKILL leaves it behind.
class TemporaryFile {
 public:
  TemporaryFile(const fs::path& folder, mode_t mode)
      : path_(folder / (".spirv-direct-" +
                        std::to_string(std::random_device()()) + ".tmp")),
        file_(Open(mode)),
        error_(Check(file_.get())) {}

  ~TemporaryFile() {
    if (has_name_) unlink(path_.c_str());
  }

  std::error_code error() const { return error_; }
  int get() const { return file_.get(); }

  std::error_code RenameTo(const fs::path& path) {
    if (!has_name_) {
      signals_.emplace();
      const std::string self = kDescriptors + std::to_string(get());
      if (auto error = Check(linkat(AT_FDCWD, self.c_str(), AT_FDCWD,
                                    path_.c_str(), AT_SYMLINK_FOLLOW))) {
        return error;
      }
    }
    const std::error_code error = Check(rename(path_.c_str(), path.c_str()));
    has_name_ = static_cast<bool>(error);
    return error;
  }

 private:
  static constexpr char kDescriptors[] = "/proc/self/fd/";

  int Open(mode_t mode) {
#ifdef O_TMPFILE
    if (access(kDescriptors, X_OK) == 0) {
      const int file = open(path_.parent_path().c_str(),
                            O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
      if (file >= 0) return file;
    }
#endif
    signals_.emplace();
    const int file =
        open(path_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    has_name_ = file >= 0;
    return file;
  }

  std::optional<SignalBlock> signals_;  // From when the file has a name.
  bool has_name_ = false;
  fs::path path_;
  Descriptor file_;
  std::error_code error_;
};

std::error_code WriteAt(int file, size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size =
        pwrite(file, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (size < 0) return Check(size);
    bytes.remove_prefix(static_cast<size_t>(size));
    offset += static_cast<size_t>(size);
  }
  return {};
}

std::error_code Sync(int file) {
  // EINVAL: the file system has no such operation.
  return fsync(file) == 0 || errno == EINVAL ? std::error_code() : Check(-1);
}

// Makes a rename in `folder` last.
std::error_code SyncFolder(const fs::path& folder) {
  const Descriptor file(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() >= 0) return Sync(file.get());
  // A folder may be writable without being readable.
  return errno == EACCES ? std::error_code() : Check(-1);
}

#ifdef __linux__
using Attributes = std::map<std::string, std::string>;

std::error_code ReadAttributes(int file, Attributes* attributes) {
  std::string names(XATTR_LIST_MAX, '\0');
  const ssize_t end = flistxattr(file, names.data(), names.size());
  if (end < 0) return errno == ENOTSUP ? std::error_code() : Check(end);
  for (size_t at = 0; at < static_cast<size_t>(end);
       at = names.find('\0', at) + 1) {
    std::string& value = (*attributes)[&names[at]];
    value.resize(XATTR_SIZE_MAX);
    const ssize_t size =
        fgetxattr(file, &names[at], value.data(), value.size());
    if (size < 0) return Check(size);
    value.resize(static_cast<size_t>(size));
  }
  return {};
}

// Extended attributes hold the access control list, of which the mode shows
// only an upper bound. `to` may have inherited one from its folder.
std::error_code CopyAttributes(int from, int to) {
  Attributes wanted;
  Attributes present;
  if (auto error = ReadAttributes(from, &wanted)) return error;
  if (auto error = ReadAttributes(to, &present)) return error;
  for (const auto& [name, value] : present) {
    if (wanted.count(name) != 0) continue;
    if (auto error = Check(fremovexattr(to, name.c_str()))) return error;
  }
  for (const auto& [name, value] : wanted) {
    if (present.count(name) != 0 && present[name] == value) continue;
    if (auto error =
            Check(fsetxattr(to, name.c_str(), value.data(), value.size(), 0))) {
      return error;
    }
  }
  return {};
}
#endif

std::error_code Create(const fs::path& path, std::string_view bytes) {
  TemporaryFile file(path.parent_path(), 0666);
  if (file.error()) return file.error();
  if (auto error = WriteAt(file.get(), 0, bytes)) return error;
  // A network file system may report a full disk only now.
  if (auto error = Sync(file.get())) return error;
  return file.RenameTo(path);
}

std::error_code RenameOver(const fs::path& path, int old_file,
                           const struct stat& old, std::string_view bytes) {
  // Nobody else gets access before the owner and the group are right.
  TemporaryFile file(path.parent_path(), old.st_mode & S_IRWXU);
  if (file.error()) return file.error();
  if (auto error = Check(fchown(file.get(), old.st_uid, old.st_gid))) {
    return error;
  }
  if (auto error = WriteAt(file.get(), 0, bytes)) return error;
#ifdef __linux__
  if (auto error = CopyAttributes(old_file, file.get())) return error;
#endif
  if (auto error = Check(fchmod(file.get(), old.st_mode & 07777))) return error;
  if (auto error = Sync(file.get())) return error;
  return file.RenameTo(path);
}

// Whether RenameOver was not allowed: the folder is read-only, say, or the file
// is someone else's, or a mount point. Other errors would hit Overwrite too.
bool IsRefusal(std::error_code error) {
  const int code = error.value();
  return code == EACCES || code == EPERM || code == EROFS || code == EBUSY ||
         code == EINVAL || code == ENOTSUP;
}

std::error_code Overwrite(int file, off_t old_size, std::string_view bytes) {
  const SignalBlock signals;
  // The end goes first: all that is beyond the old size, or else the last byte.
  // So a full disk or a size limit shows while the old contents are whole.
  const size_t split = std::min(static_cast<size_t>(old_size),
                                std::max<size_t>(bytes.size(), 1) - 1);
  std::error_code error = WriteAt(file, split, bytes.substr(split));
  if (!error && static_cast<off_t>(bytes.size()) > old_size) error = Sync(file);
  if (error) {
    const std::error_code not_undone = Check(ftruncate(file, old_size));
    return not_undone ? not_undone : error;
  }
  error = WriteAt(file, 0, bytes.substr(0, split));
  if (!error) error = Check(ftruncate(file, static_cast<off_t>(bytes.size())));
  return error ? error : Sync(file);
}

}  // namespace

std::error_code ReplaceFile(const fs::path& path, std::string_view bytes) {
  // A rename alone would get past a read-only file's protection.
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file.get() < 0) return errno == ENOENT ? Create(path, bytes) : Check(-1);
  struct stat old;
  if (auto error = Check(fstat(file.get(), &old))) return error;
  if (old.st_nlink <= 1) {
    const std::error_code error = RenameOver(path, file.get(), old, bytes);
    if (!error) return SyncFolder(path.parent_path());
    if (!IsRefusal(error)) return error;
  }
  return Overwrite(file.get(), old.st_size, bytes);
}

}  // namespace spvdirect::tools
