// The header of a case file. test/cases/README.md describes the fields.

#ifndef SPIRV_DIRECT_TEST_HARNESS_CASE_FILE_H_
#define SPIRV_DIRECT_TEST_HARNESS_CASE_FILE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "test/support/files.h"
#include "test/support/process.h"
#include "tools/vulkan/job.h"

namespace spvdirect::test {

struct CaseFile {
  enum class Expect { kNoCopy, kLegal, kSame, kUnchanged, kError };

  Path path;
  Path source;  // `path`, unless that names another.
  std::optional<Path> twin;
  std::vector<std::string> envs;
  bool illegal_input = false;
  // The oldest supported SPIRV-Tools cannot read it.
  bool needs_current_tools = false;

  Command compile;
  Command debug;  // Each word is a glslang flag to build once more with.
  Command flags;
  Command options;
  std::vector<vulkan::Job> runs;

  Expect expect = Expect::kSame;
  uint64_t allow_bytes = 0;
  uint64_t min_bytes = 0;
  uint64_t min_functions = 0;
  bool has_check_lines = false;
  // Regular expressions.
  std::vector<std::string> keeps;
  std::vector<std::string> lacks;
  std::vector<std::string> errors;
  std::vector<std::string> remarks;
};

// Throws std::runtime_error for a header with an unknown or missing field.
CaseFile ReadCaseFile(const Path& path);

// The cases in a folder, in order; or the file itself.
std::vector<Path> FindCaseFiles(const Path& path);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_HARNESS_CASE_FILE_H_
