#include "tools/spirv-opt/plugin_loader.h"

#include <dlfcn.h>

#include <algorithm>
#include <sstream>
#include <string_view>

#include "spirv-direct/plugin.h"
#include "tools/common/files.h"
#include "tools/common/pipeline.h"

namespace spvdirect::host {
namespace {

namespace fs = std::filesystem;

// Compares the stamp in a plugin's file with the host's own.
MaybeError CheckStamp(std::string_view file) {
  constexpr std::string_view kPrefix = SPIRV_PASS_PLUGIN_STAMP_PREFIX;
  constexpr std::string_view kStamp = SPIRV_PASS_PLUGIN_STAMP;
  const size_t start = file.find(kPrefix);
  if (start == std::string_view::npos) {
    return "it is not a pass plugin: it does not define SPIRV_PASS_PLUGIN";
  }
  const std::string_view stamp =
      file.substr(start, file.find('\0', start) - start);
  if (stamp == kStamp) return std::nullopt;
  return "it was built for another host, and must be rebuilt\n  the plugin: " +
         std::string(stamp.substr(kPrefix.size(), 200)) +
         "\n  this host:  " + std::string(kStamp.substr(kPrefix.size()));
}

// Lays a flag out as upstream's --help does.
std::string HelpEntry(const std::string& synopsis, const std::string& help) {
  constexpr size_t kIndent = 14;
  constexpr size_t kWidth = 80;
  std::string text = "  --" + synopsis;
  size_t column = kWidth;
  std::istringstream words(help);
  for (std::string word; words >> word;) {
    if (column + 1 + word.size() > kWidth) {
      text += "\n" + std::string(kIndent, ' ');
      column = kIndent;
    }
    text += " " + word;
    column += 1 + word.size();
  }
  return text + "\n";
}

}  // namespace

PluginLoader::PluginLoader(const std::string& program) {
  std::error_code error;
  fs::path host = fs::canonical("/proc/self/exe", error);
  if (error) host = fs::canonical(program, error);
  host_folder_ = host.parent_path();
}

MaybeError PluginLoader::Load(const std::string& plugin) {
  fs::path path;
  MaybeError error = Find(plugin, &path);
  if (!error) error = Open(path);
  if (error) return "cannot load the plugin '" + plugin + "': " + *error;
  paths_.push_back(path.string());
  return std::nullopt;
}

MaybeError PluginLoader::Find(const std::string& plugin, fs::path* path) const {
  std::error_code error;
  if (plugin.find_first_of("/.") != std::string::npos) {
    // dlopen would search the system's folders for a name with no slash.
    *path = fs::absolute(plugin, error);
    if (fs::exists(*path, error)) return std::nullopt;
    return error ? error.message() : "there is no such file";
  }
  const std::string file = "lib" + plugin + ".so";
  const fs::path library_folder = host_folder_.parent_path() / "lib";
  for (const fs::path& folder : {library_folder, host_folder_}) {
    *path = folder / file;
    if (fs::exists(*path, error)) return std::nullopt;
  }
  return "there is no " + file + " in " + library_folder.string() + " or " +
         host_folder_.string();
}

MaybeError PluginLoader::Open(const fs::path& path) {
  std::string contents;
  if (auto error = tools::ReadFile(path.string(), &contents)) return error;
  if (auto error = CheckStamp(contents)) return error;

  void* handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) return dlerror();
  if (std::any_of(plugins_.begin(), plugins_.end(), [&](const Plugin& other) {
        return other.handle == handle;
      })) {
    return std::nullopt;
  }
  const auto get_info = reinterpret_cast<decltype(&spirvGetPassPluginInfo)>(
      dlsym(handle, "spirvGetPassPluginInfo"));
  if (get_info == nullptr) return "it does not export spirvGetPassPluginInfo";

  const SpirvPassPluginInfo* info = get_info();
  FlagRegistry added;
  info->register_flags(added);
  for (const Flag& flag : added.flags) {
    if (tools::FindFlag(registry_, "--" + flag.name) != nullptr) {
      return "another plugin already has the flag --" + flag.name;
    }
    registry_.flags.push_back(flag);
  }
  registry_.on_success.insert(registry_.on_success.end(),
                              added.on_success.begin(), added.on_success.end());
  plugins_.push_back({handle, info->name, added.flags});
  return std::nullopt;
}

std::string PluginLoader::Help() const {
  std::string text =
      "\nPlugins:\n" +
      HelpEntry("load-pass=<plugin>",
                "Load passes from a shared library: a path, or a bare name "
                "such as spirv-direct for one that is installed beside this "
                "program. May be repeated. With --help, lists its flags.");
  for (const Plugin& plugin : plugins_) {
    text += "\nOptions of the plugin " + plugin.name + ":\n";
    for (const Flag& flag : plugin.flags) {
      text += HelpEntry(flag.name + flag.argument, flag.help);
    }
  }
  return text;
}

}  // namespace spvdirect::host
