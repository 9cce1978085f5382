// Runs programs, with no shell between.

#ifndef SPIRV_DIRECT_TEST_SUPPORT_PROCESS_H_
#define SPIRV_DIRECT_TEST_SUPPORT_PROCESS_H_

#include <ostream>
#include <string>
#include <vector>

#include "test/support/files.h"

namespace spvdirect::test {

using Command = std::vector<std::string>;

struct ProcessOptions {
  Path directory;                        // Empty for the current one.
  std::vector<std::string> environment;  // "NAME=VALUE", added to ours.
  std::string input;
  int timeout_seconds = 300;
};

struct ProcessResult {
  // As a shell has it: 124 out of time, 127 not found, 128 + N for signal N.
  int status = 0;
  std::string out;
  std::string err;

  bool ok() const { return status == 0; }
};

std::ostream& operator<<(std::ostream& stream, const ProcessResult& result);

ProcessResult RunProcess(const Command& command,
                         const ProcessOptions& options = {});

// Returns the standard output. Throws std::runtime_error, with all that the
// program printed, if it fails.
std::string RunOrThrow(const Command& command,
                       const ProcessOptions& options = {});

// The words of `text`, split at white space.
Command SplitWords(const std::string& text);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_SUPPORT_PROCESS_H_
