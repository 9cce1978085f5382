// Evaluates instructions on constant numbers, bools and vectors of them.
//
// A float result is the correctly rounded one. Where a driver may rightly give
// another (infinities, NaNs, denormals, other rounding modes), or the result is
// undefined, there is no value and the instruction is left to the driver.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_ARITHMETIC_H_
#define SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_ARITHMETIC_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "passes/ir/editor.h"
#include "source/util/small_vector.h"

namespace spvdirect {

// The bits of each component, zero-extended. A bool is 0 or 1.
using Lanes = spvtools::utils::SmallVector<uint64_t, 4>;

struct NumberType {
  enum Kind { kOther, kBool, kInteger, kFloat };
  Kind kind = kOther;
  uint32_t width = 0;
  uint32_t lanes = 1;

  uint64_t mask() const {
    return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1;
  }
  int64_t Signed(uint64_t bits) const {
    return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
  }
};

// kOther also for floats that are not IEEE 754's.
NumberType NumberTypeOf(const ModuleIndex& module, Id type);

// Empty for anything but a constant with no specialization in it.
std::optional<Lanes> ReadConstant(const ModuleIndex& module, Id id);
Id DeclareConstant(Editor& editor, Id type, const Lanes& lanes);

class ConstantArithmetic {
 public:
  explicit ConstantArithmetic(const ModuleIndex& module);

  // `operands` has a value for each id operand of `inst`, but for an
  // instruction set.
  std::optional<Lanes> Evaluate(const Instruction* inst,
                                const std::vector<Lanes>& operands) const;

  // Whether the module asks for denormals to be flushed, which even x * 1.0
  // does.
  bool flushes_denormals() const { return flushes_denormals_; }

 private:
  const ModuleIndex& module_;
  bool rounds_toward_zero_ = false;
  bool flushes_denormals_ = false;
};

// Where the values of `inst` start among its in-operands.
inline uint32_t FirstValueOperand(const Instruction* inst) {
  return inst->opcode() == spv::Op::OpExtInst ? 2 : 0;
}

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_CONSTANT_ARITHMETIC_H_
