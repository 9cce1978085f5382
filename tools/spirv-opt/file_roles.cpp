#include "tools/spirv-opt/file_roles.h"

#include <utility>

#include "tools/common/file_id.h"

namespace spvdirect::host {

using tools::FileId;

MaybeError FileRoles::Check() const {
  std::vector<std::pair<FileId, std::string>> taken;
  for (const std::string& path : configs) {
    taken.emplace_back(FileId::OfInput(path), "a configuration file");
  }
  for (const std::string& path : plugins) {
    taken.emplace_back(FileId(path), "a plugin");
  }
  const auto write = [&](const std::string& path,
                         const std::string& flag) -> MaybeError {
    const FileId file = FileId::OfOutput(path);
    for (const auto& [other, role] : taken) {
      if (file.ClashesWith(other)) {
        return "'" + path + "' is " + role + "; name another file for " + flag;
      }
    }
    taken.emplace_back(file, "also written by " + flag);
    return std::nullopt;
  };

  if (auto error = write(output, "-o")) return error;
  taken.emplace_back(FileId::OfInput(input), "the input");
  for (const auto& [flag, path] : written_by_flag) {
    if (auto error = write(path, flag)) return error;
  }
  return std::nullopt;
}

}  // namespace spvdirect::host
