#include "test/support/spirv.h"

#include <stdexcept>

#include "spirv-tools/libspirv.hpp"
#include "test/support/tools.h"

namespace spvdirect::test {
namespace {

spv_target_env ParseEnv(const std::string& name) {
  spv_target_env env = SPV_ENV_UNIVERSAL_1_0;
  if (!spvParseTargetEnv(name.c_str(), &env)) {
    throw std::runtime_error("unknown environment " + name);
  }
  return env;
}

// SPIRV-Tools, keeping what it says.
struct Tools : spvtools::SpirvTools {
  explicit Tools(const std::string& env) : SpirvTools(ParseEnv(env)) {
    SetMessageConsumer([this](spv_message_level_t, const char*,
                              const spv_position_t&, const char* message) {
      messages += std::string(message) + '\n';
    });
  }

  std::string messages;
};

}  // namespace

Words Assemble(const std::string& text, const std::string& env) {
  Tools tools(env);
  Words module;
  if (tools.Assemble(text, &module)) return module;
  const std::optional<Path> newer = ReferenceTool("spirv-as");
  if (!newer) throw std::runtime_error("cannot assemble: " + tools.messages);
  const TempDir work;
  RunOrThrow({*newer, "--target-env", env, WriteFile(work / "in.spvasm", text),
              "-o", work / "out.spv"});
  return ReadWords(work / "out.spv");
}

std::string Disassemble(const Words& module) {
  Tools tools("spv1.6");
  std::string text;
  if (!tools.Disassemble(module, &text)) {
    throw std::runtime_error("cannot disassemble: " + tools.messages);
  }
  return text;
}

Words Compile(const Path& source, const std::string& env,
              const Command& arguments) {
  if (source.extension() == ".spvasm") return Assemble(ReadFile(source), env);
  const TempDir work;
  Command command = {GlslangPath(), "-V", "-Od", "--target-env", env};
  if (source.extension() == ".hlsl") {
    command.insert(command.end(), {"-D", "-S", "comp", "-e", "main"});
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  // From its own folder, so that debug information holds the bare file name.
  command.insert(command.end(), {source.filename(), "-o", work / "out.spv"});
  RunOrThrow(command, {source.parent_path()});
  return ReadWords(work / "out.spv");
}

Words CompileText(const std::string& text, const std::string& env,
                  const std::string& extension, const Command& arguments) {
  const TempDir work;
  return Compile(WriteFile(work / ("shader" + extension), text), env,
                 arguments);
}

std::string Validate(const Words& module, const std::string& env,
                     const Command& options) {
  spvtools::ValidatorOptions layout;
  Command arguments = {"--target-env", env};
  for (const std::string& option : options) {
    if (option == "--scalar-block-layout") {
      layout.SetScalarBlockLayout(true);
    } else if (option == "--workgroup-scalar-block-layout") {
      layout.SetWorkgroupScalarBlockLayout(true);
    } else {
      continue;
    }
    arguments.push_back(option);
  }
  if (const std::optional<Path> newer = ReferenceTool("spirv-val")) {
    const TempDir work;
    arguments.insert(arguments.begin(), *newer);
    arguments.push_back(WriteWords(work / "in.spv", module));
    const ProcessResult result = RunProcess(arguments);
    return result.ok() ? "" : "invalid: " + result.err;
  }
  Tools tools(env);
  return tools.Validate(module.data(), module.size(), layout)
             ? ""
             : "invalid: " + tools.messages;
}

Words Optimize(const Words& module, const std::string& env,
               const Command& flags) {
  const TempDir work;
  Command arguments = {"--target-env=" + env,
                       WriteWords(work / "in.spv", module), "-o",
                       work / "out.spv"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  RunOrThrow(DirectOpt(arguments));
  return ReadWords(work / "out.spv");
}

}  // namespace spvdirect::test
