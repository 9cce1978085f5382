#include "test/support/tools.h"

#include <cstdlib>

#include "spirv-tools/libspirv.h"

namespace spvdirect::test {
namespace {

Path FromEnvironment(const char* variable, const Path& otherwise) {
  const char* const value = std::getenv(variable);
  return value && *value ? value : otherwise;
}

// Where scripts/install-reference-tools puts its tools.
Path ReferenceFolder() {
  const Path cache =
      FromEnvironment("XDG_CACHE_HOME", FromEnvironment("HOME", "") / ".cache");
  return FromEnvironment("SPIRV_DIRECT_REFERENCE_TOOLS",
                         cache / "spirv-direct/reference-tools");
}

// Also points the Vulkan loader at the reference driver, where that is wanted.
std::string ChooseDevice() {
  if (const char* name = std::getenv("SPIRV_DIRECT_TEST_DEVICE")) return name;
  const Path drivers = ReferenceFolder() / "share/vulkan/icd.d";
  if (std::filesystem::exists(drivers)) {
    setenv("VK_DRIVER_FILES", drivers.c_str(), /*replace=*/0);
  }
  return "llvmpipe";
}

}  // namespace

Path SourceDir() { return SOURCE_DIR; }

Path BinaryDir() { return BINARY_DIR; }

Path HostPath() {
  return FromEnvironment("SPIRV_DIRECT_TEST_HOST",
                         BinaryDir() / "bin/spirv-opt");
}

Path PluginPath() {
  return FromEnvironment("SPIRV_DIRECT_TEST_PLUGIN",
                         BinaryDir() / "lib/libspirv-direct.so");
}

Command DirectOpt(const Command& arguments) {
  Command command = {HostPath(), "--load-pass=" + PluginPath().string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

bool HasOldestSpirvTools() {
  return std::string(spvSoftwareVersionString()).rfind("v2025.1", 0) == 0;
}

std::optional<Path> ReferenceTool(const std::string& name) {
  Path path = ReferenceFolder() / "bin" / name;
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

Path GlslangPath() {
  return ReferenceTool("glslang").value_or("glslangValidator");
}

const vulkan::Device& SharedDevice() {
  // Never destroyed: the driver's own statics may go first at exit.
  static const auto* const device = new vulkan::Device(ChooseDevice());
  return *device;
}

}  // namespace spvdirect::test
