// Where the tests find the product, other programs and a Vulkan device.

#ifndef SPIRV_DIRECT_TEST_SUPPORT_TOOLS_H_
#define SPIRV_DIRECT_TEST_SUPPORT_TOOLS_H_

#include <optional>
#include <string>

#include "test/support/files.h"
#include "test/support/process.h"
#include "tools/vulkan/device.h"

namespace spvdirect::test {

Path SourceDir();
Path BinaryDir();

// This build's, unless $SPIRV_DIRECT_TEST_HOST or $SPIRV_DIRECT_TEST_PLUGIN
// names another: one that is built with sanitizers, say.
Path HostPath();
Path PluginPath();

// The host with the plugin loaded, followed by `arguments`.
Command DirectOpt(const Command& arguments);

// Whether this is a build against the oldest supported SPIRV-Tools, 2025.1.
bool HasOldestSpirvTools();

// A program from scripts/install-reference-tools, if it is installed.
std::optional<Path> ReferenceTool(const std::string& name);

// The reference glslang, or else the system's.
Path GlslangPath();

// The one device of this process: the reference lavapipe, or else the system's.
// $SPIRV_DIRECT_TEST_DEVICE picks another of the system's by a part of its
// name. Throws if there is none.
const vulkan::Device& SharedDevice();

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_SUPPORT_TOOLS_H_
