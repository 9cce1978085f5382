// A library for LD_PRELOAD that prints the calls with which a program writes a
// file, and disturbs them as the environment says:
//
//   SPY_CALL=fsync SPY_SIGNAL=15  raises the signal after each such call
//   SPY_CALL=fsync SPY_ERRNO=5    fails each such call
//   SPY_NO_TMPFILE=1              acts as a file system without O_TMPFILE

#undef _FORTIFY_SOURCE  // It defines open() inline.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

int Setting(const char* call, const char* name) {
  const char* chosen = std::getenv("SPY_CALL");
  const char* value = std::getenv(name);
  return chosen && value && std::strcmp(chosen, call) == 0 ? std::atoi(value)
                                                           : 0;
}

// Prints "call", "call(folder)", or for a file its mode, as in "call(640)".
void Print(const char* call, int file) {
  struct stat status;
  if (fstat(file, &status) != 0) {
    std::fprintf(stderr, "%s ", call);
  } else if (S_ISDIR(status.st_mode)) {
    std::fprintf(stderr, "%s(folder) ", call);
  } else {
    std::fprintf(stderr, "%s(%o) ", call, status.st_mode & 07777);
  }
}

template <typename Result, typename... Arguments>
Result Watch(const char* call, int file, Arguments... arguments) {
  Print(call, file);
  if (const int error = Setting(call, "SPY_ERRNO")) {
    errno = error;
    return -1;
  }
  const Result result = reinterpret_cast<Result (*)(Arguments...)>(
      dlsym(RTLD_NEXT, call))(arguments...);
  if (const int signal = Setting(call, "SPY_SIGNAL")) kill(getpid(), signal);
  return result;
}

}  // namespace

extern "C" {

int open(const char* path, int flags, ...) {
  const bool is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_unnamed && std::getenv("SPY_NO_TMPFILE")) {
    errno = ENOTSUP;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = is_unnamed || flags & O_CREAT ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return Watch<ssize_t>("pwrite", file, file, bytes, size, offset);
}

int fsync(int file) { return Watch<int>("fsync", file, file); }

int linkat(int from_folder, const char* from, int to_folder, const char* to,
           int flags) noexcept {
  return Watch<int>("linkat", -1, from_folder, from, to_folder, to, flags);
}

int rename(const char* from, const char* to) noexcept {
  return Watch<int>("rename", -1, from, to);
}

}  // extern "C"
