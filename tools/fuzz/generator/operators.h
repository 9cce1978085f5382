// The operators of generated programs, and what they compute.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_OPERATORS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_OPERATORS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/fuzz/generator/types.h"

namespace spvdirect::fuzz {

// They take scalars and vectors. Unless noted, they work on each component, and
// the operands have the result's type.
enum class Operator {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,     // The result has the sign of the divisor.
  kRemainder,  // The result has the sign of the dividend. Not in GLSL.
  kNegate,
  kNot,
  kXor,
  kAnd,
  kOr,
  kShiftLeft,  // By an integer of any type.
  kShiftRight,
  kMin,
  kMax,
  kClamp,
  kAbs,
  kSign,
  kFloor,
  kCeil,
  kTrunc,
  kRoundEven,
  kFract,
  kStep,
  kFma,
  kScale,  // {vector, scalar} of floats.
  kDot,
  kBitCount,  // This and the next two give an int.
  kFindLsb,
  kFindMsb,
  kBitReverse,
  kBitExtract,  // {base, offset, count}. The last two are scalar ints.
  kMix,         // {if_false, if_true, booleans}
  kAny,
  kAll,
  kConvert,  // To the same number in another type.
  kBitcast,  // To the same bits. The first component has the lowest.
  // The rest compare.
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kEqual,
  kNotEqual,
};

inline bool IsComparison(Operator op) { return op >= Operator::kLess; }

// They take one scalar from each active invocation.
enum class SubgroupOperator {
  kAdd,
  kInclusiveAdd,
  kExclusiveAdd,
  kXor,
  kBroadcastFirst,
  kBallot,  // The first word of it.
  kAny,
  kAll,
  kElect,  // Has no operand.
};

using Components = std::vector<uint64_t>;

struct Operand {
  const Type* type = nullptr;
  Components bits;
};

// Returns nothing where SPIR-V leaves the result undefined, or where Vulkan
// lets drivers differ, as on a float that needs rounding.
std::optional<Components> Apply(Operator op, const Type* result,
                                const std::vector<Operand>& operands);

// What invocation `self` gets, given each invocation's operand if it is active.
uint64_t Apply(SubgroupOperator op, const Type* result, uint32_t self,
               const std::vector<std::optional<uint64_t>>& operands);

// Vulkan lets a computed zero have either sign. Apply() marks such a zero with
// the sign bit, which no other zero has, and nothing may depend on its bits.
bool IsZeroOfEitherSign(const Type* scalar, uint64_t bits);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_OPERATORS_H_
