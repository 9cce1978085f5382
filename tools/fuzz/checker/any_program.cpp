#include "tools/fuzz/checker/any_program.h"

#include "tools/fuzz/checker/shrinker.h"
#include "tools/fuzz/control_flow/shrinker.h"
#include "tools/fuzz/control_flow/specimen.h"

namespace spvdirect::fuzz {

AnyProgram ProgramFor(uint32_t seed) {
  if (IsControlFlowSeed(seed)) return control_flow::GenerateOutline(seed);
  if (IsResourceSeed(seed)) return resources::GenerateResourceProgram(seed);
  return Generate(seed);
}

uint32_t SeedOf(const AnyProgram& program) {
  return std::visit([](const auto& it) { return it.seed; }, program);
}

Specimen MakeSpecimen(const AnyProgram& program) {
  return std::visit([](const auto& it) { return MakeSpecimen(it); }, program);
}

AnyProgram ShrinkAny(
    const AnyProgram& program,
    const std::function<bool(const AnyProgram&)>& still_fails) {
  return std::visit(
      [&](const auto& it) -> AnyProgram { return Shrink(it, still_fails); },
      program);
}

}  // namespace spvdirect::fuzz
