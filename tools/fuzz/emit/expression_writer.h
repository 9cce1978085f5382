// Writes the expressions of one function.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_EXPRESSION_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_EXPRESSION_WRITER_H_

#include <vector>

#include "tools/fuzz/emit/function_writer.h"

namespace spvdirect::fuzz {

// What a variable stands for. For a kValue, `pointer` holds the value.
struct Binding {
  Pointer pointer;
  uint32_t holder = 0;  // A local that the pointer must be loaded from.
};

inline Form FormOf(const Variable& variable) {
  return {variable.type, variable.layout};
}

inline Pointer PointerOf(const ModuleWriter& module, const Variable& variable,
                         uint32_t id = 0) {
  return {id, FormOf(variable), module.ClassOf(variable.storage)};
}

class ExpressionWriter {
 public:
  // `bindings` and the ids in `functions` are numbered as in the program.
  ExpressionWriter(const Program& program, ModuleWriter& module,
                   FunctionWriter& code, const std::vector<Binding>& bindings,
                   const Words& functions)
      : program_(program),
        module_(module),
        code_(code),
        bindings_(bindings),
        functions_(functions) {}

  void Assign(const Pointer& target, const Expr& source, Style style);
  uint32_t Negation(const Expr& condition, Style style);
  Pointer Locate(const Expr& expr);
  uint32_t Compute(const Expr& expr, Layout layout);
  Value Compute(const Expr& expr);

 private:
  uint32_t Index(const Expr& part);
  Pointer LocateEither(const Expr& select);
  Value ComputeNear(const Expr& expr, Layout layout);
  Value Result(spv::Op opcode, const Expr& expr, const Words& operands);
  Value Operate(const Expr& expr);
  uint32_t InEitherSignedness(const Expr& integer, Style& style);
  Value Shuffle(const Expr& expr);
  Value PartOfValue(const Expr& expr);
  Value Insert(const Value& whole, uint32_t part, uint32_t object);
  Value Replace(const Expr& expr);
  Value Construct(const Expr& expr);
  Value Select(const Expr& expr);
  Value Call(const Expr& call);

  const Program& program_;
  ModuleWriter& module_;
  FunctionWriter& code_;
  const std::vector<Binding>& bindings_;
  const Words& functions_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_EXPRESSION_WRITER_H_
