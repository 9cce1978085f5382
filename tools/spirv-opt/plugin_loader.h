#ifndef SPIRV_DIRECT_TOOLS_SPIRV_OPT_PLUGIN_LOADER_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_OPT_PLUGIN_LOADER_H_

#include <filesystem>
#include <string>
#include <vector>

#include "spirv-direct/flags.h"

namespace spvdirect::host {

// Loads plugins, which then stay loaded, and collects their flags.
class PluginLoader {
 public:
  // `program` is argv[0].
  explicit PluginLoader(const std::string& program);

  // `plugin` is a path, or a bare name to look for beside the host. Loading a
  // plugin again does nothing.
  MaybeError Load(const std::string& plugin);

  const FlagRegistry& registry() const { return registry_; }
  bool empty() const { return plugins_.empty(); }
  const std::vector<std::string>& paths() const { return paths_; }

  // The text that --help adds for --load-pass and each plugin's flags.
  std::string Help() const;

 private:
  struct Plugin {
    void* handle;
    std::string name;
    std::vector<Flag> flags;
  };

  MaybeError Find(const std::string& plugin, std::filesystem::path* path) const;
  MaybeError Open(const std::filesystem::path& path);

  std::filesystem::path host_folder_;
  std::vector<Plugin> plugins_;
  std::vector<std::string> paths_;
  FlagRegistry registry_;
};

}  // namespace spvdirect::host

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_OPT_PLUGIN_LOADER_H_
