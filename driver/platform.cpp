#include "driver/platform.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <system_error>

#ifdef _WIN32
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <pthread.h>
#include <unistd.h>
#endif

namespace spvdirect::driver {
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

}  // namespace spvdirect::driver
