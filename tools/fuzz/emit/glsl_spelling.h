// How GLSL spells scalar and vector types, literals and operators.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_SPELLING_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_SPELLING_H_

#include <string>

#include "tools/fuzz/generator/program.h"

namespace spvdirect::fuzz {

std::string NumberTypeName(const Type* type);
std::string LiteralText(const Expr& literal);

// The symbol of a kOperation that stands before or between its operands. Null
// if it is written as a call.
const char* OperatorSymbol(const Expr& operation);

// The function to call for any other kOperation, or for a kSubgroup.
std::string FunctionName(const Expr& operation);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_GLSL_SPELLING_H_
