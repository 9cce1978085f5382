// spirv-opt with --load-pass.

#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/command_line/arguments.h"
#include "tools/command_line/upstream_main.h"
#include "tools/common/files.h"
#include "tools/common/messages.h"
#include "tools/common/pipeline.h"
#include "tools/common/platform.h"
#include "tools/spirv-opt/file_roles.h"
#include "tools/spirv-opt/plugin_loader.h"

namespace spvdirect::host {
namespace {

bool Succeeded(const MaybeError& error, const std::string& context = "") {
  if (error) std::cerr << "error: " << context << *error << "\n";
  return !error;
}

class Host : public MainSteps {
 public:
  Host(const Arguments& arguments, const PluginLoader& plugins)
      : arguments_(arguments), plugins_(plugins) {
    files_.configs = arguments.configs();
    files_.plugins = plugins.paths();
  }

  bool AddPasses(spvtools::Optimizer* optimizer,
                 const std::vector<std::string>& flags,
                 bool preserve_interface) override {
    // Stock prints warnings on standard output, where `-o -` puts the module.
    optimizer->SetMessageConsumer([this](spv_message_level_t level, const char*,
                                         const spv_position_t& position,
                                         const char* text) {
      std::cerr << tools::FormatMessage(level, position, text);
      if (std::string_view(text).rfind("Unknown flag", 0) == 0) {
        ExplainUnknownFlag();
      }
    });
    const FlagRegistry& registry = plugins_.registry();
    const std::vector<tools::PassFlag> ordered =
        arguments_.OrderPassFlags(flags, preserve_interface, registry);
    for (const tools::PassFlag& use : ordered) NoteWrittenFile(use.text);
    return pipeline_.emplace(optimizer).AddFlags(registry, ordered);
  }

  bool Read(const std::string& path) override {
    files_.input = path;
    input_name_ = path == "-" ? "<stdin>" : path;
    std::string bytes;
    if (!Succeeded(tools::ReadFile(path, &bytes))) return false;
    return Succeeded(DecodeInput(bytes, &module_), input_name_ + ": ");
  }

  bool Optimize(spv_target_env env,
                const spv_optimizer_options_t& options) override {
    // A pass may fail without a word.
    return pipeline_->Run(env, options, &module_) ||
           Succeeded("no output was written", input_name_ + ": ");
  }

  bool Write(const std::string& path) override {
    files_.output = path;
    if (!Succeeded(files_.Check())) return false;
    for (const auto& finish : plugins_.registry().on_success) {
      if (!Succeeded(finish(input_name_))) return false;
    }
    return Succeeded(tools::WriteFile(path, tools::AsBytes(module_)));
  }

 private:
  // Of several uses of one flag, the last counts.
  void NoteWrittenFile(const std::string& text) {
    const Flag* flag = tools::FindFlag(plugins_.registry(), text);
    const size_t equals = text.find('=');
    if (flag != nullptr && flag->writes_file && equals != std::string::npos) {
      files_.written_by_flag[text.substr(0, equals)] = text.substr(equals + 1);
    }
  }

  void ExplainUnknownFlag() const {
    std::cerr << (plugins_.empty()
                      ? "note: no plugin is loaded. --direct and the other "
                        "flags of spirv-direct need --load-pass=spirv-direct\n"
                      : "note: no loaded plugin has this flag either\n");
  }

  const Arguments& arguments_;
  const PluginLoader& plugins_;
  std::optional<tools::Pipeline> pipeline_;
  FileRoles files_;
  std::string input_name_;
  std::vector<uint32_t> module_;
};

int Main(const std::string& program,
         const std::vector<std::string>& command_line) {
  Arguments arguments;
  if (!Succeeded(arguments.Parse(command_line))) return 1;
  PluginLoader plugins(program);
  for (const std::string& plugin : arguments.plugins()) {
    if (!Succeeded(plugins.Load(plugin))) return 1;
  }
  Host host(arguments, plugins);
  const int status = RunUpstreamMain(program, arguments.for_upstream(), &host);
  if (status != 0 || !arguments.wants_help()) return status;
  // This also flushes what upstream's main printed.
  return Succeeded(tools::WriteFile("-", plugins.Help())) ? 0 : 1;
}

}  // namespace
}  // namespace spvdirect::host

int main(int argc, char** argv) {
  spvdirect::tools::ReportResourceLimitsAsErrors();
  return spvdirect::host::Main(argv[0], {argv + 1, argv + argc});
}
