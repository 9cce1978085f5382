// Holds passes to their promises on one program.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CHECKER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CHECKER_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/fuzz/checker/any_program.h"
#include "tools/fuzz/checker/subject.h"

namespace spvdirect::fuzz {

struct Failure {
  std::string flags;  // Empty if the input itself is at fault.
  std::string kind;   // The broken promise. Shrinking keeps it.
  std::string detail;
};

using Counts = std::map<std::string, uint64_t>;

// The entry of Counts for how often a subject ran on a program.
constexpr char kSubjectRuns[] = "runs of a pass or pipeline";
// How many of those runs gave someone else's output that could not be judged.
constexpr char kNotJudged[] = "outputs that the interpreter cannot run";

// Whether the subject's promises cover this program.
bool Suits(const Subject& subject, const Specimen& specimen);

// Runs each subject that suits `program`, and interprets what comes out. With
// `on_device`, a Vulkan device and the reference validator also get the
// pipelines' output. Adds what was done to `counts`.
std::optional<Failure> Check(const AnyProgram& program,
                             const std::vector<Subject>& subjects,
                             bool on_device, Counts& counts);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_CHECKER_H_
