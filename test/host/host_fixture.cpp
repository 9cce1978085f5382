#include "test/host/host_fixture.h"

#include <unistd.h>

#include "spirv-tools/libspirv.h"

namespace spvdirect::test {
namespace {

Command Join(Command command, const Command& rest) {
  command.insert(command.end(), rest.begin(), rest.end());
  return command;
}

}  // namespace

bool HasOldestTools() {
  return spvSoftwareVersionString() == std::string("v2025.1");
}

Words CompileKeptCopy() {
  return CompileText(R"(#version 450
layout(binding = 0) buffer Destination { uint dst[]; };
layout(binding = 1) buffer Source { uint src[64]; };
void main() {
  uint snapshot[64] = src;
  for (uint i = 0; i < dst[64]; ++i) dst[i] = snapshot[(i * 7) % 64];
})",
                     "vulkan1.2", ".comp", {"-g"});
}

Words AssembleMain(const std::string& globals, const std::string& body,
                   const std::string& functions) {
  return Assemble(R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%bool = OpTypeBool
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%true = OpConstantTrue %bool
)" + globals + "\n%main = OpFunction %void None %fn\n%entry = OpLabel\n" +
                      body + "\nOpReturn\nOpFunctionEnd\n" + functions,
                  "vulkan1.0");
}

HostTest::HostTest() {
  WriteWords(dir_ / "in.spv", Compile(SourceDir() / "shaders/palette.comp",
                                      "vulkan1.2", {"-g"}));
}

ProcessResult HostTest::Run(const Command& command,
                            const std::string& input) const {
  return RunProcess(command, {dir_.path(), {}, input});
}

ProcessResult HostTest::Host(const std::string& arguments) const {
  return Run(Join({HostPath()}, SplitWords(arguments)));
}

ProcessResult HostTest::Direct(const std::string& arguments) const {
  return Run(DirectOpt(SplitWords(arguments)));
}

ProcessResult HostTest::Batch(const std::string& arguments) const {
  return Run(Join({BatchPath()}, SplitWords(arguments)));
}

ProcessResult HostTest::Probe(const std::string& arguments) const {
  return Run(DirectOpt(
      Join({"--load-pass", TestPlugin("probe")}, SplitWords(arguments))));
}

std::string HostTest::Output(const std::string& arguments) const {
  const ProcessResult result = Direct(arguments + " -o -");
  EXPECT_TRUE(result.ok()) << arguments << ": " << result.err;
  return result.out;
}

void HostTest::ExpectRefusal(const std::string& arguments,
                             const std::string& message) const {
  Write("old.spv", "precious");
  const ProcessResult result = Probe("-o old.spv " + arguments);
  EXPECT_EQ(result.status, 1) << arguments << ": " << result;
  EXPECT_THAT(result.err, HasSubstr(message)) << arguments;
  EXPECT_EQ(Read("old.spv"), "precious") << arguments;
}

ProcessResult HostTest::RunLimited(const std::string& limit,
                                   Command command) const {
  command.insert(command.begin(), {"prlimit", limit});
  return Run(command);
}

Command HostTest::Unprivileged() {
  if (geteuid() != 0) return {};
  // As another user, it might not get into the build folder.
  return {"setpriv", "--bounding-set=-all", "--inh-caps=-all"};
}

std::string HostTest::TestPlugin(const std::string& name) {
  return BinaryDir() / "test/plugins" / ("lib" + name + ".so");
}

}  // namespace spvdirect::test
