#include "tools/spirv-run/pairs.h"

#include <map>

#include "tools/vulkan/error.h"

namespace spvdirect::run {
namespace {

namespace fs = std::filesystem;
using vulkan::Error;

bool IsFolder(const fs::path& path) {
  if (!fs::exists(path)) throw Error(path.string() + " does not exist");
  return fs::is_directory(path);
}

void AddFiles(const fs::path& folder, Version Module::*version,
              std::map<fs::path, Module>& modules) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    std::error_code unreadable;  // It is reported when the file is read.
    if (entry.path().extension() != ".spv" || entry.is_directory(unreadable)) {
      continue;
    }
    (modules[entry.path().lexically_relative(folder)].*version).path = entry;
  }
}

}  // namespace

std::vector<Module> FindPairs(const fs::path& before, const fs::path& after) {
  const bool has_folders = IsFolder(before);
  if (has_folders != IsFolder(after)) {
    throw Error("compare needs two modules or two folders, not one of each");
  }
  if (!has_folders) return {{after.string(), "./", "", {before}, {after}}};

  std::map<fs::path, Module> by_name;
  AddFiles(before, &Module::before, by_name);
  AddFiles(after, &Module::after, by_name);
  std::vector<Module> modules;
  bool has_pair = false;
  for (auto& [name, module] : by_name) {
    module.name = name.generic_string();
    module.folder =
        name.has_parent_path() ? name.begin()->string() + "/" : "./";
    if (module.before.path.empty() || module.after.path.empty()) {
      const fs::path& folder = module.after.path.empty() ? before : after;
      module.SetProblem(Status::kUnpaired, "only in " + folder.string());
    } else {
      has_pair = true;
    }
    modules.push_back(std::move(module));
  }
  if (!has_pair) {
    throw Error("no .spv file has the same path under " + before.string() +
                " and " + after.string());
  }
  return modules;
}

}  // namespace spvdirect::run
