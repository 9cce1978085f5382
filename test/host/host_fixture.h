#ifndef SPIRV_DIRECT_TEST_HOST_HOST_FIXTURE_H_
#define SPIRV_DIRECT_TEST_HOST_HOST_FIXTURE_H_

#include <string>

#include "gmock/gmock.h"
#include "test/support/copy_bytes.h"
#include "test/support/files.h"
#include "test/support/process.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"

namespace spvdirect::test {

using ::testing::HasSubstr;
using ::testing::Not;

// Whether this build has SPIRV-Tools 2025.1.
bool HasOldestTools();

// A shader whose copy stays unless bindings are promised not to overlap.
Words CompileKeptCopy();

// A compute shader in assembly. It has %void, %fn, %uint, %bool, %zero, %one
// and %true. `body` starts inside main's first block.
Words AssembleMain(const std::string& globals, const std::string& body,
                   const std::string& functions = "");

// Runs programs in a folder that holds in.spv, a shader with a removable copy.
class HostTest : public ::testing::Test {
 protected:
  HostTest();

  ProcessResult Run(const Command& command,
                    const std::string& input = "") const;

  // These take arguments that spaces separate.
  ProcessResult Host(const std::string& arguments) const;
  ProcessResult Direct(const std::string& arguments) const;
  ProcessResult Batch(const std::string& arguments) const;
  ProcessResult Probe(const std::string& arguments) const;

  // Returns what the host, with the plugin, writes.
  std::string Output(const std::string& arguments) const;

  // Expects the host, with the plugin, to fail with `message` and to leave an
  // existing output alone.
  void ExpectRefusal(const std::string& arguments,
                     const std::string& message) const;

  // The host or another program, under a limit such as "--as=1000".
  ProcessResult RunLimited(const std::string& limit, Command command) const;

  std::string Read(const Path& name) const { return ReadFile(dir_ / name); }
  void Write(const Path& name, const std::string& bytes) const {
    WriteFile(dir_ / name, bytes);
  }

  static std::string TestPlugin(const std::string& name);
  static Path BatchPath() { return BinaryDir() / "bin/spirv-direct"; }

  // A prefix for a command, which is then held to permissions even as root.
  static Command Unprivileged();

  TempDir dir_;
};

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_HOST_HOST_FIXTURE_H_
