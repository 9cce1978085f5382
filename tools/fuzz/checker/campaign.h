// Checks many seeds, and turns a failing one into a test case. The passes run
// in child processes, so that a crash or a hang is a failure like any other.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CAMPAIGN_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CAMPAIGN_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "tools/fuzz/checker/checker.h"

namespace spvdirect::fuzz {

struct Campaign {
  std::vector<Subject> subjects = OurSubjects();
  // Seeds that this divides also run on a Vulkan device. None do if it is 0.
  uint32_t device_period = 20;

  // The subject that gave `failure`; one with no flags if the input did.
  Subject Culprit(const Failure& failure) const;
};

struct Report {
  Counts counts;
  std::map<uint32_t, Failure> failures;  // By seed.
};

// Adds the outcome of `count` seeds, from `first` on, to `report`.
void CheckSeeds(const Campaign& campaign, uint32_t first, uint32_t count,
                Report& report);

// Has glslang load its built-ins now, so that no child process needs to.
void WarmUpGlslang();

// The smallest version of the seed's program on which `subject` still fails so.
AnyProgram Reduce(uint32_t seed, const Failure& failure,
                  const Subject& subject);

// Writes a case for test/cases, and its twin if it needs one, into `folder`.
// Returns the case's path.
std::filesystem::path WriteCase(const AnyProgram& program,
                                const Failure& failure,
                                const std::filesystem::path& folder);

// Writes the module and its expected results into `folder`. Returns the shell
// command that optimizes it there.
std::string WriteReproducer(const AnyProgram& program, const Command& command,
                            const std::filesystem::path& folder);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CAMPAIGN_H_
