// Has the driver compile and run both versions of a module.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_EXAMINE_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_EXAMINE_H_

#include <mutex>

#include "tools/spirv-run/command_line.h"
#include "tools/spirv-run/comparison.h"
#include "tools/vulkan/job.h"

namespace spvdirect::run {

// Each step on each version has a process of its own, so that a crash or a hang
// is known to be that version's.
class Examiner {
 public:
  // Finds the devices. Throws if the options need one that is not there.
  explicit Examiner(const CommandLine& line);

  const DeviceChoice& compiler() const { return compiler_; }
  const DeviceChoice& runner() const { return runner_; }

  // Fills in `module`, whose paths are set. Threads may call it at once.
  void Examine(Module& module);

 private:
  vulkan::Words Read(Version& version) const;
  void Count(const vulkan::Words& before, const vulkan::Words& after,
             Module& module) const;

  const CommandLine& line_;
  DeviceChoice compiler_;
  DeviceChoice runner_;
  // A shader that hangs a GPU has it reset, which would end all other runs.
  std::mutex gpu_mutex_;
};

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_EXAMINE_H_
