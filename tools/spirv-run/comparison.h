// What `spirv-run compare` finds out.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARISON_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARISON_H_

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace spvdirect::run {

// One of a module's two files.
struct Version {
  std::filesystem::path path;  // Empty if its folder lacks the module.
  size_t bytes = 0;
  // By the driver's own names. Empty if it has compiled nothing.
  std::map<std::string, double> statistics;
};

// How far the work on a module got, apart from running it.
enum class Status {
  kCompared,
  kNotCompiled,  // The driver does not take BEFORE, so only the sizes count.
  kInvalid,      // BEFORE is no valid module.
  kUnpaired,
  kFailed,  // A step that works for BEFORE does not for AFTER.
};
inline constexpr std::array kStatusNames = {"compared", "not compiled",
                                            "invalid", "unpaired", "failed"};

enum class Result { kSame, kClose, kDifferent, kVaries, kNotRun };
inline constexpr std::array kResultNames = {"same", "close", "different",
                                            "varies", "not run"};

inline const char* NameOf(Status status) {
  return kStatusNames.at(static_cast<size_t>(status));
}
inline const char* NameOf(Result result) {
  return kResultNames.at(static_cast<size_t>(result));
}

struct Module {
  std::string name;    // Its path within the folders.
  std::string folder;  // The first part of that, or "./".
  std::string stage;   // "compute", "vertex", "fragment", "mesh" or "other".
  Version before;
  Version after;

  Status status = Status::kCompared;
  std::string problem;  // For any other status.
  Result result = Result::kNotRun;
  std::string result_detail;  // What differs, or why it was not run.
  // If only floats differ: by how much at most, as a fraction of their size.
  std::optional<double> float_distance;

  void SetProblem(Status new_status, const std::string& why) {
    status = new_status;
    problem = why;
  }
};

// A device that gives the counts, or one that runs the modules.
struct DeviceChoice {
  std::string description;  // Empty if there is none.
  std::string why_none;
  bool is_cpu = false;

  bool exists() const { return !description.empty(); }
};

struct Comparison {
  DeviceChoice compiler;
  DeviceChoice runner;
  std::vector<Module> modules;  // In the order of their names.
};

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_COMPARISON_H_
