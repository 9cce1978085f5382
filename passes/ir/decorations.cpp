#include "passes/ir/decorations.h"

#include <algorithm>

#include "passes/ir/newer_spirv.h"

namespace spvdirect {

DecorationRole RoleOf(spv::Decoration decoration) {
  using spv::Decoration;
  if (decoration == kSaturatedToLargestFloat8EXT)
    return DecorationRole::kInstruction;
  switch (decoration) {
    case Decoration::RelaxedPrecision:
    case Decoration::NoContraction:
    case Decoration::FPFastMathMode:
    case Decoration::FPRoundingMode:
    case Decoration::SaturatedConversion:
    case Decoration::NonUniform:
      return DecorationRole::kInstruction;
    case Decoration::Uniform:
    case Decoration::UniformId:
    case Decoration::NoSignedWrap:
    case Decoration::NoUnsignedWrap:
    case Decoration::Alignment:
    case Decoration::AlignmentId:
    case Decoration::MaxByteOffset:
    case Decoration::MaxByteOffsetId:
      return DecorationRole::kFact;
    default:
      return DecorationRole::kUnknown;
  }
}

bool HasDecorationWithRole(const ModuleIndex& module, Id id,
                           DecorationRole role) {
  const std::vector<Instruction*> decorations = module.DecorationsOf(id);
  return std::any_of(decorations.begin(), decorations.end(),
                     [&](const Instruction* decoration) {
                       return RoleOf(spv::Decoration(In(decoration, 1))) ==
                              role;
                     });
}

}  // namespace spvdirect
