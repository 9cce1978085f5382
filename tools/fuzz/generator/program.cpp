#include "tools/fuzz/generator/program.h"

#include <algorithm>

#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {

bool Expr::Holds(Kind other) const {
  return kind == other ||
         std::any_of(operands.begin(), operands.end(),
                     [&](const Expr& operand) { return operand.Holds(other); });
}

bool Expr::IsConstant() const {
  return kind == Kind::kLiteral ||
         (kind == Kind::kConstruct && operands.size() == type->length &&
          std::all_of(operands.begin(), operands.end(),
                      [](const Expr& part) { return part.IsConstant(); }));
}

bool Expr::IsNonUniform() const {
  return kind == Kind::kPart && (value != 0 || operands[0].IsNonUniform());
}

const Expr& Expr::Base() const {
  return kind == Kind::kPart ? operands[0].Base() : *this;
}

const Variable* Program::RootOf(const Expr& place) const {
  const Expr& base = place.Base();
  return base.kind == Expr::Kind::kVariable ? &variables[base.value] : nullptr;
}

bool Program::IsPlace(const Expr& expr) const {
  const Variable* root = RootOf(expr);
  return root != nullptr && root->kind != Variable::Kind::kValue;
}

Expr SplatBits(const Type* type, uint64_t bits) {
  if (type->IsScalar()) return {Expr::Kind::kLiteral, type, bits};
  const Expr component = SplatBits(type->Part(0), bits);
  return {Expr::Kind::kConstruct, type, 0,
          std::vector<Expr>(type->length, component)};
}

Expr Splat(const Type* type, uint64_t number) {
  return SplatBits(type, ScalarBits(type->Component(), number));
}

void ForEachExpr(Expr& expr, const std::function<void(Expr&)>& visit) {
  visit(expr);
  for (Expr& operand : expr.operands) ForEachExpr(operand, visit);
}

void ForEachBlock(Block& block, const std::function<void(Block&)>& visit) {
  visit(block);
  for (Stmt& stmt : block) {
    ForEachBlock(stmt.body, visit);
    ForEachBlock(stmt.otherwise, visit);
  }
}

void ForEachExpr(Block& block, const std::function<void(Expr&)>& visit) {
  ForEachBlock(block, [&](Block& inner) {
    for (Stmt& stmt : inner) {
      for (Expr& operand : stmt.operands) ForEachExpr(operand, visit);
    }
  });
}

void ForEachExpr(Function& function, const std::function<void(Expr&)>& visit) {
  ForEachExpr(function.body, visit);
  if (function.result) ForEachExpr(*function.result, visit);
}

void RemoveUncalledFunctions(Program& program) {
  auto& functions = program.functions;
  for (size_t callee = functions.size() - 1; callee-- > 0;) {
    std::vector<Expr*> later_calls;
    bool called = false;
    for (size_t caller = callee + 1; caller < functions.size(); ++caller) {
      ForEachExpr(functions[caller], [&](Expr& expr) {
        if (expr.kind != Expr::Kind::kCall) return;
        called |= expr.value == callee;
        if (expr.value > callee) later_calls.push_back(&expr);
      });
    }
    if (called) continue;
    for (Expr* call : later_calls) --call->value;
    functions.erase(functions.begin() + static_cast<std::ptrdiff_t>(callee));
  }
}

}  // namespace spvdirect::fuzz
