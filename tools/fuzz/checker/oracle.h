// A module's inputs and expected results, for other people's harnesses.
// docs/fuzzing.md describes the format.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ORACLE_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ORACLE_H_

#include <filesystem>
#include <string>
#include <vector>

#include "tools/fuzz/checker/specimen.h"

namespace spvdirect::fuzz {

// `modules` names the files beside `path` that must give these results.
void WriteOracle(const Specimen& specimen,
                 const std::vector<std::string>& modules,
                 const std::filesystem::path& path);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ORACLE_H_
