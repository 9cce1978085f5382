#include "tools/fuzz/emit/glsl_spelling.h"

#include <iomanip>
#include <map>
#include <sstream>

#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {
namespace {

using std::to_string;
using Op = Operator;

std::string BitcastName(const Type* to, const Type* from) {
  const std::string width = to->Width() == 32 ? "" : to_string(to->Width());
  if (from->IsFloat()) {
    return "float" + width + "BitsTo" + (to->IsSigned() ? "Int" : "Uint") +
           width;
  }
  if (to->IsFloat()) {
    return (from->IsSigned() ? "int" : "uint") + width + "BitsToFloat" + width;
  }
  return (to->IsScalar() ? "pack" : "unpack") + to_string(to->Width());
}

const char* SubgroupFunctionName(SubgroupOperator op) {
  static const std::map<SubgroupOperator, const char*> kNames = {
      {SubgroupOperator::kAdd, "subgroupAdd"},
      {SubgroupOperator::kInclusiveAdd, "subgroupInclusiveAdd"},
      {SubgroupOperator::kExclusiveAdd, "subgroupExclusiveAdd"},
      {SubgroupOperator::kXor, "subgroupXor"},
      {SubgroupOperator::kBroadcastFirst, "subgroupBroadcastFirst"},
      {SubgroupOperator::kBallot, "subgroupBallot"},
      {SubgroupOperator::kAny, "subgroupAny"},
      {SubgroupOperator::kAll, "subgroupAll"},
      {SubgroupOperator::kElect, "subgroupElect"}};
  return kNames.at(op);
}

}  // namespace

std::string NumberTypeName(const Type* type) {
  const std::string scalar = type->IsBool()     ? "bool"
                             : type->IsFloat()  ? "float"
                             : type->IsSigned() ? "int"
                                                : "uint";
  const std::string width = type->Width() == 32 ? "" : to_string(type->Width());
  if (type->IsScalar()) return width.empty() ? scalar : scalar + width + "_t";
  const std::string letter =
      type->IsFloat() && width.empty() ? "" : scalar.substr(0, 1);
  return letter + width + "vec" + to_string(type->length);
}

std::string LiteralText(const Expr& literal) {
  const Type* type = literal.type;
  const uint64_t bits = literal.value;
  if (type->IsBool()) return bits != 0 ? "true" : "false";
  if (type->IsFloat()) {
    std::ostringstream digits;
    digits << std::setprecision(30) << FloatValue(type, bits);
    const bool is_whole = digits.str().find('.') == std::string::npos;
    return digits.str() + (is_whole ? ".0" : "") +
           (type->width == 16 ? "hf" : "");
  }
  std::string text = to_string(bits) + (type->width == 64 ? "ul" : "u");
  // The lowest number has no literal, since its negation does not fit.
  if (type->IsSigned() && bits == SignBit(type) && type->width >= 32) {
    return NumberTypeName(type) + "(" + text + ")";
  }
  if (type->IsSigned()) {
    text = to_string(SignedValue(type, bits)) + (type->width == 64 ? "l" : "");
  }
  return type->width < 32 ? NumberTypeName(type) + "(" + text + ")" : text;
}

const char* OperatorSymbol(const Expr& operation) {
  static const std::map<Op, const char*> kSymbols = {{Op::kAdd, "+"},
                                                     {Op::kSubtract, "-"},
                                                     {Op::kMultiply, "*"},
                                                     {Op::kScale, "*"},
                                                     {Op::kDivide, "/"},
                                                     {Op::kModulo, "%"},
                                                     {Op::kNegate, "-"},
                                                     {Op::kNot, "~"},
                                                     {Op::kXor, "^"},
                                                     {Op::kAnd, "&"},
                                                     {Op::kOr, "|"},
                                                     {Op::kShiftLeft, "<<"},
                                                     {Op::kShiftRight, ">>"},
                                                     {Op::kLess, "<"},
                                                     {Op::kLessEqual, "<="},
                                                     {Op::kGreater, ">"},
                                                     {Op::kGreaterEqual, ">="},
                                                     {Op::kEqual, "=="},
                                                     {Op::kNotEqual, "!="}};
  if (operation.type->IsBool()) {
    const bool is_logic = operation.Is(Op::kAnd) || operation.Is(Op::kOr);
    if (operation.type->IsVector() && !is_logic) return nullptr;
    if (operation.Is(Op::kNot)) return "!";
  }
  const auto symbol = kSymbols.find(operation.op());
  return symbol != kSymbols.end() ? symbol->second : nullptr;
}

std::string FunctionName(const Expr& operation) {
  static const std::map<Op, const char*> kNames = {
      {Op::kRemainder, "remainder"},
      {Op::kNot, "not"},
      {Op::kMin, "min"},
      {Op::kMax, "max"},
      {Op::kClamp, "clamp"},
      {Op::kAbs, "abs"},
      {Op::kSign, "sign"},
      {Op::kFloor, "floor"},
      {Op::kCeil, "ceil"},
      {Op::kTrunc, "trunc"},
      {Op::kRoundEven, "roundEven"},
      {Op::kFract, "fract"},
      {Op::kStep, "step"},
      {Op::kFma, "fma"},
      {Op::kDot, "dot"},
      {Op::kBitCount, "bitCount"},
      {Op::kFindLsb, "findLSB"},
      {Op::kFindMsb, "findMSB"},
      {Op::kBitReverse, "bitfieldReverse"},
      {Op::kBitExtract, "bitfieldExtract"},
      {Op::kMix, "mix"},
      {Op::kAny, "any"},
      {Op::kAll, "all"},
      {Op::kLess, "lessThan"},
      {Op::kLessEqual, "lessThanEqual"},
      {Op::kGreater, "greaterThan"},
      {Op::kGreaterEqual, "greaterThanEqual"},
      {Op::kEqual, "equal"},
      {Op::kNotEqual, "notEqual"}};
  if (operation.kind == Expr::Kind::kSubgroup) {
    return SubgroupFunctionName(static_cast<SubgroupOperator>(operation.value));
  }
  if (operation.Is(Op::kConvert)) return NumberTypeName(operation.type);
  if (operation.Is(Op::kBitcast)) {
    return BitcastName(operation.type, operation.operands[0].type);
  }
  return kNames.at(operation.op());
}

}  // namespace spvdirect::fuzz
