#include "tools/common/platform.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <system_error>

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace spvdirect::tools {
namespace {

// This is address space: only the pages that get used take memory.
constexpr size_t kBaseBytes = size_t{32} << 20;
constexpr size_t kBytesPerWord = 256;
constexpr size_t kMaxBytes = size_t{1} << 30;

using Work = std::function<void()>;

// std::thread cannot be given a stack size.
#ifdef _WIN32
std::error_code CallOnThread(size_t stack_bytes, Work* work) {
  const auto start = [](void* argument) -> DWORD {
    (*static_cast<Work*>(argument))();
    return 0;
  };
  HANDLE thread = CreateThread(nullptr, stack_bytes, start, work,
                               STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
  if (thread == nullptr) {
    return {static_cast<int>(GetLastError()), std::system_category()};
  }
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
  return {};
}
#else
constexpr int kOutOfMemory = 100;  // The exit status of a child.

std::error_code CallOnThread(size_t stack_bytes, Work* work) {
  const auto start = [](void* argument) -> void* {
    (*static_cast<Work*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_t thread;
  int error = pthread_attr_setstacksize(&attributes, stack_bytes);
  if (error == 0) error = pthread_create(&thread, &attributes, start, work);
  if (error == 0) error = pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return {error, std::generic_category()};
}

// Has this process end when `parent` does, however that ends. The signal is not
// SIGKILL, so that ReplaceFile can make it wait.
void EndWithParent(pid_t parent) {
  std::signal(SIGTERM, SIG_DFL);
  sigset_t terminate;
  sigemptyset(&terminate);
  sigaddset(&terminate, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &terminate, nullptr);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
  if (getppid() != parent) _exit(EXIT_FAILURE);
}
#endif

}  // namespace

MaybeError CallOnLargeStack(size_t module_words, Work work) {
  const size_t words = std::min(module_words, kMaxBytes / kBytesPerWord);
  const size_t megabytes = (kBaseBytes + words * kBytesPerWord) >> 20;
  if (const std::error_code error = CallOnThread(megabytes << 20, &work)) {
    return "cannot start a thread with a stack of " +
           std::to_string(megabytes) + " MiB: " + error.message();
  }
  return std::nullopt;
}

#ifdef _WIN32
MaybeError CallInIsolation(const std::function<std::string()>& work,
                           std::string* result) {
  *result = work();
  return std::nullopt;
}
#else
MaybeError CallInIsolation(const std::function<std::string()>& work,
                           std::string* result) {
  // No other thread's child may inherit the writing end, and keep it open.
  static std::mutex fork_mutex;
  std::unique_lock<std::mutex> lock(fork_mutex);
  // With SIGCHLD ignored, which is inherited, a child leaves no exit status.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  std::array<int, 2> ends = {-1, -1};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  const std::error_code error(errno, std::generic_category());
  if (child == 0) {
    EndWithParent(parent);
    close(ends[0]);
    std::set_new_handler([] { _exit(kOutOfMemory); });
    const std::string bytes = work();
    std::FILE* file = fdopen(ends[1], "wb");
    const bool sent =
        file != nullptr &&
        std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
        std::fflush(file) == 0;
    _exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  close(ends[1]);
  lock.unlock();

  std::array<char, 1 << 14> buffer;
  for (ssize_t size;
       (size = read(ends[0], buffer.data(), buffer.size())) > 0;) {
    result->append(buffer.data(), static_cast<size_t>(size));
  }
  close(ends[0]);
  if (child < 0) return "cannot start a process: " + error.message();
  int status = 0;
  if (waitpid(child, &status, 0) != child) {
    return "cannot wait for the optimizer: " +
           std::generic_category().message(errno);
  }
  if (WIFSIGNALED(status)) {
    return std::string("the optimizer was ended by a signal: ") +
           strsignal(WTERMSIG(status));
  }
  if (WEXITSTATUS(status) == kOutOfMemory) return "out of memory";
  if (status != 0 || result->empty()) return "the optimizer gave no result";
  return std::nullopt;
}
#endif

bool StandardErrorIsTerminal() { return isatty(2) != 0; }

void ReportResourceLimitsAsErrors() {
  std::set_new_handler([] {
    std::fputs("error: out of memory\n", stderr);
    std::_Exit(EXIT_FAILURE);
  });
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

}  // namespace spvdirect::tools
