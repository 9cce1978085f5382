#include "test/cross/round_trip.h"

#include <gtest/gtest.h>

#include <map>
#include <regex>
#include <sstream>
#include <vector>

#include "test/support/process.h"
#include "test/support/spirv.h"

namespace spvdirect::test {
namespace {

constexpr const char* kRecompileEnv = "vulkan1.1";

std::string Cross(const Words& module, Command arguments) {
  const TempDir work;
  arguments.insert(arguments.begin(),
                   {"spirv-cross", WriteWords(work / "in.spv", module),
                    "--output", work / "out"});
  RunOrThrow(arguments);
  return ReadFile(work / "out");
}

}  // namespace

std::string ToGlsl(const Words& module) {
  return Cross(module, {"--vulkan-semantics"});
}

std::string ToHlsl(const Words& module) {
  return Cross(module, {"--hlsl", "--shader-model", "60"});
}

Words ThroughGlsl(const Words& module) {
  return CompileText(ToGlsl(module), kRecompileEnv);
}

Words ThroughHlsl(const Words& module) {
  return CompileText(ToHlsl(module), kRecompileEnv, ".hlsl");
}

std::string Reflect(const Words& module) {
  return Cross(module, {"--reflect"});
}

std::string ReflectInterface(const Words& module) {
  // Each entry of "types" is an object with a key such as "_12".
  static const std::regex kTypeStart(R"re( {8}"(_\d+)" : \{)re");
  static const std::regex kTypeUse(R"re("type" : "(_\d+)")re");
  std::map<std::string, std::string> types;
  std::string interface;
  std::string* section = &interface;
  std::istringstream lines(Reflect(module));
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (std::regex_match(line, match, kTypeStart)) section = &types[match[1]];
    if (section != &interface && line.rfind("        }", 0) == 0) {
      section = &interface;
    } else {
      *section += line + '\n';
    }
  }
  // Appends each type that the text so far refers to.
  std::smatch use;
  for (std::ptrdiff_t done = 0; std::regex_search(
           interface.cbegin() + done, interface.cend(), use, kTypeUse);) {
    done += use.position() + use.length();
    if (const auto type = types.extract(use[1])) interface += type.mapped();
  }
  return interface;
}

RoundTrip CheckRoundTrip(const Words& module, const std::string& env,
                         const std::string& pipeline) {
  RoundTrip trip;
  trip.optimized = Optimize(module, env, {pipeline});
  trip.prepared =
      Optimize(module, env, {pipeline, "--value-to-let", "--rename-conflicts"});
  EXPECT_EQ(ReflectInterface(trip.prepared), ReflectInterface(trip.optimized));
  EXPECT_TRUE(
      Optimize(trip.prepared, env, {"--value-to-let", "--rename-conflicts"}) ==
      trip.prepared)
      << "a second run changes the module";
  trip.recompiled = ThroughGlsl(trip.prepared);
  return trip;
}

}  // namespace spvdirect::test
