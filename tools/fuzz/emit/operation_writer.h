// Writes the instructions of operators, once their operands are computed.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_OPERATION_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_OPERATION_WRITER_H_

#include "tools/fuzz/emit/function_writer.h"

namespace spvdirect::fuzz {

class OperationWriter {
 public:
  OperationWriter(ModuleWriter& module, FunctionWriter& code)
      : module_(module), code_(code) {}

  // `expr` is a kOperation or a kSubgroup, and `operands` are the ids of its
  // operands. Returns the id of the result.
  uint32_t Write(const Expr& expr, Words operands);

  // Whether the integer operands of `expr` may have either signedness.
  static bool IgnoresSignedness(const Expr& expr);

 private:
  uint32_t Convert(const Type* to, const Type* from, uint32_t operand);
  uint32_t ConvertInteger(const Type* to, const Type* from, uint32_t operand);
  uint32_t Subgroup(const Expr& expr, const Words& operands);

  ModuleWriter& module_;
  FunctionWriter& code_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_OPERATION_WRITER_H_
