// The three families of generated programs, behind one interface.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ANY_PROGRAM_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ANY_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <variant>

#include "tools/fuzz/checker/specimen.h"
#include "tools/fuzz/control_flow/outline.h"
#include "tools/fuzz/resources/resource_program.h"

namespace spvdirect::fuzz {

using AnyProgram =
    std::variant<Program, control_flow::Outline, resources::ResourceProgram>;

// Two seeds in eleven are of the control-flow family. The period is a prime, so
// that every Nth seed, which runs on a device, may be of either.
constexpr bool IsControlFlowSeed(uint32_t seed) { return seed % 11 >= 9; }
// And one in eleven keeps resources in variables, and chooses between them.
constexpr bool IsResourceSeed(uint32_t seed) { return seed % 11 == 8; }

AnyProgram ProgramFor(uint32_t seed);
uint32_t SeedOf(const AnyProgram& program);
Specimen MakeSpecimen(const AnyProgram& program);
AnyProgram ShrinkAny(const AnyProgram& program,
                     const std::function<bool(const AnyProgram&)>& still_fails);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_ANY_PROGRAM_H_
