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
};

struct Report {
  Counts counts;
  std::map<uint32_t, Failure> failures;  // By seed.
};

// Adds the outcome of `count` seeds, from `first` on, to `report`.
void CheckSeeds(const Campaign& campaign, uint32_t first, uint32_t count,
                Report& report);

// The smallest version of the seed's program that still fails so.
AnyProgram Reduce(uint32_t seed, const Failure& failure);

// Writes a case for test/cases, and its twin if it needs one, into `folder`.
// Returns the case's path.
std::filesystem::path WriteCase(const AnyProgram& program,
                                const Failure& failure,
                                const std::filesystem::path& folder);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CAMPAIGN_H_
