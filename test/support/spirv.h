// Makes, checks and prints modules. `env` is a name such as "vulkan1.1".
// Failures throw std::runtime_error with the tool's message.

#ifndef SPIRV_DIRECT_TEST_SUPPORT_SPIRV_H_
#define SPIRV_DIRECT_TEST_SUPPORT_SPIRV_H_

#include <string>

#include "test/support/files.h"
#include "test/support/process.h"

namespace spvdirect::test {

// Text that is too new for this build's assembler goes to the reference one.
Words Assemble(const std::string& text, const std::string& env);

// With friendly names, and no header.
std::string Disassemble(const Words& module);

// Builds a file with no optimization. The extension tells what it is: .spvasm,
// .hlsl (a compute shader) or a GLSL stage such as .comp. `arguments` go to
// glslang.
Words Compile(const Path& source, const std::string& env,
              const Command& arguments = {});

// The same for the text of a shader.
Words CompileText(const std::string& text, const std::string& env,
                  const std::string& extension = ".comp",
                  const Command& arguments = {});

// What is wrong with `module`; empty if nothing. It asks the reference
// validator, which is newer than the one that the host asks; or else this
// build's. Of `options`, only --scalar-block-layout and
// --workgroup-scalar-block-layout count: others relax more than layout.
std::string Validate(const Words& module, const std::string& env,
                     const Command& options = {});

// Runs the host with the plugin and `flags`, and returns its output.
Words Optimize(const Words& module, const std::string& env,
               const Command& flags);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_SUPPORT_SPIRV_H_
