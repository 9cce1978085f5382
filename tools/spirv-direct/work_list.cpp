#include "tools/spirv-direct/work_list.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "tools/common/file_id.h"

namespace spvdirect::batch {
namespace {

namespace fs = std::filesystem;
using tools::FileId;

bool HasSpvExtension(const fs::path& path) {
  std::string extension = path.extension().string();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  return extension == ".spv";
}

class Lister {
 public:
  explicit Lister(const CommandLine& line) : line_(line) {}

  void AddInput(const fs::path& path) {
    std::error_code error;
    if (path == "-" || !fs::is_directory(path, error)) {
      AddFile(path, path.filename(), /*is_from_folder=*/false);
    } else if (AddFolder(path, {}) == 0) {
      AddFailure(path, "there is no .spv file in this folder");
    }
  }

  std::vector<Item> Finish() {
    if (!line_.output_folder.empty()) FailClashingOutputs();
    return std::move(items_);
  }

 private:
  // `name` is the path under the output folder.
  void AddFile(const fs::path& path, const fs::path& name,
               bool is_from_folder) {
    // Two names of one file have two outputs, unless they work in place.
    const bool has_folder = !line_.output_folder.empty();
    if (!listed_.emplace(FileId(path), has_folder ? name : "").second) return;
    Item& item = items_.emplace_back();
    item.input = path;
    item.name = name;
    item.is_from_folder = is_from_folder;
    item.output = line_.output_file;
    if (has_folder) item.output = line_.output_folder / name;
    if (line_.in_place) item.output = path;
  }

  void AddFailure(const fs::path& path, const std::string& error) {
    items_.emplace_back().input = path;
    items_.back().Fail(error);
  }

  // Returns the number of modules and unreadable folders that it met. Links to
  // folders are not followed, and the results of an earlier run are no input.
  size_t AddFolder(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator it(folder, error), end; !error && it != end;
         it.increment(error)) {
      entries.push_back(*it);
    }
    if (error) {
      AddFailure(folder, "cannot read this folder: " + error.message());
      return 1;
    }
    std::sort(entries.begin(), entries.end());
    size_t count = 0;
    for (const fs::directory_entry& entry : entries) {
      const fs::path& path = entry.path();
      const fs::file_status status = entry.symlink_status(error);
      if (!fs::status_known(status)) {
        // It may be a folder full of modules.
        AddFailure(path, "cannot tell what this is: " + error.message());
        ++count;
      } else if (fs::is_directory(status)) {
        if (!fs::equivalent(path, line_.output_folder, error)) {
          count += AddFolder(path, name / path.filename());
        }
      } else if (HasSpvExtension(path) && !entry.is_other(error)) {
        AddFile(path, name / path.filename(), /*is_from_folder=*/true);
        ++count;
      }
    }
    return count;
  }

  void FailClashingOutputs() {
    std::set<FileId> inputs;
    std::map<FileId, size_t> writers;
    for (const Item& item : items_) {
      if (item.failed) continue;
      inputs.emplace(item.input);
      ++writers[FileId(item.output)];
    }
    for (Item& item : items_) {
      if (item.failed) continue;
      const FileId output(item.output);
      const std::string name = "'" + item.output.string() + "'";
      if (inputs.count(output) != 0) {
        item.Fail(name + " is an input; use --in-place to replace inputs");
      } else if (writers[output] > 1) {
        item.Fail("another input would also be written to " + name);
      }
    }
  }

  const CommandLine& line_;
  std::vector<Item> items_;
  std::set<std::pair<FileId, fs::path>> listed_;
};

}  // namespace

std::vector<Item> ListItems(const CommandLine& line) {
  Lister lister(line);
  for (const std::string& input : line.inputs) lister.AddInput(input);
  return lister.Finish();
}

MaybeError CheckWrittenFiles(const CommandLine& line,
                             const std::vector<Item>& items) {
  std::vector<std::pair<FileId, const char*>> taken;
  const auto check = [&](const std::string& path,
                         const char* what) -> MaybeError {
    const FileId file = FileId::OfOutput(path);
    for (const auto& [other, role] : taken) {
      if (file.ClashesWith(other)) {
        return "'" + path + "' is " + role + "; name another file for " + what;
      }
    }
    return std::nullopt;
  };
  for (const std::string& config : line.arguments.configs()) {
    taken.emplace_back(FileId::OfInput(config), "a configuration file");
  }
  if (!line.baseline_path.empty() &&
      line.baseline_path != line.new_baseline_path) {
    taken.emplace_back(FileId::OfInput(line.baseline_path), "the baseline");
  }
  for (const Item& item : items) {
    if (item.output.empty() || taken.empty()) continue;
    if (auto error = check(item.output.string(), "-o")) return error;
  }
  if (!line.output_folder.empty()) {
    taken.emplace_back(FileId(line.output_folder), "the output folder");
  }
  for (const Item& item : items) {
    taken.emplace_back(FileId::OfInput(item.input.string()), "an input");
    if (item.output.empty()) continue;
    taken.emplace_back(FileId::OfOutput(item.output.string()), "an output");
  }
  for (const std::string& report :
       {line.remarks.json_path, line.remarks.sarif_path,
        line.new_baseline_path}) {
    if (report.empty()) continue;
    if (auto error = check(report, "the report")) return error;
    taken.emplace_back(FileId::OfOutput(report), "another report");
  }
  return std::nullopt;
}

}  // namespace spvdirect::batch
