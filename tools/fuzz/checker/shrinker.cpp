#include "tools/fuzz/checker/shrinker.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "tools/fuzz/generator/evaluator.h"

namespace spvdirect::fuzz {
namespace {

// An edit refers to nodes of one program, so only one of a list can be applied.
using Edits = std::vector<std::function<void()>>;

template <typename Item, typename Predicate>
void AddRemovals(std::vector<Item>& items, Predicate may_go, Edits& edits) {
  for (auto item = items.begin(); item != items.end(); ++item) {
    if (may_go(*item)) {
      edits.emplace_back([&items, item] { items.erase(item); });
    }
  }
}

std::set<uint32_t> VariablesIn(Function& function) {
  std::set<uint32_t> variables;
  ForEachExpr(function, [&](const Expr& expr) {
    if (expr.kind == Expr::Kind::kVariable) variables.insert(expr.value);
  });
  return variables;
}

bool LeavesLoop(const Block& block) {
  return std::any_of(block.begin(), block.end(), [](const Stmt& stmt) {
    return stmt.kind == Stmt::Kind::kBreak ||
           stmt.kind == Stmt::Kind::kContinue ||
           (!stmt.IsLoop() &&
            (LeavesLoop(stmt.body) || LeavesLoop(stmt.otherwise)));
  });
}

bool EndsCase(const Block& block) {
  return std::any_of(block.begin(), block.end(), [](const Stmt& stmt) {
    return stmt.kind == Stmt::Kind::kEndCase ||
           (stmt.kind != Stmt::Kind::kSwitch &&
            (EndsCase(stmt.body) || EndsCase(stmt.otherwise)));
  });
}

void Splice(Block& block, size_t at, Block replacement) {
  const auto position =
      block.erase(block.begin() + static_cast<std::ptrdiff_t>(at));
  block.insert(position, replacement.begin(), replacement.end());
}

bool CanUnwrap(const Program& program, const Stmt& stmt) {
  if (stmt.body.empty() || stmt.kind == Stmt::Kind::kSwitch ||
      stmt.kind == Stmt::Kind::kCase) {
    return false;
  }
  if (stmt.kind == Stmt::Kind::kLet) {
    return stmt.operands[0].kind != Expr::Kind::kSelect;
  }
  if (!stmt.IsLoop()) return true;
  const Stmt& last = stmt.body.back();
  const bool steps_counter =
      last.kind == Stmt::Kind::kAssign &&
      program.RootOf(last.operands[0]) == &program.variables[stmt.variable];
  return !steps_counter && !LeavesLoop(stmt.body);
}

// The body of an if, a let or a loop. The variable of the last two is replaced
// by its first value.
Block Unwrapped(Stmt stmt) {
  ForEachExpr(stmt.body, [&](Expr& expr) {
    if (stmt.kind != Stmt::Kind::kIf && expr.kind == Expr::Kind::kVariable &&
        expr.value == stmt.variable) {
      expr = stmt.operands[0];
    }
  });
  return stmt.body;
}

// Replaces the switch at `block[i]` by one of its cases, or drops a label.
void AddSwitchEdits(Block& block, size_t i, Edits& edits) {
  for (Stmt& arm : block[i].body) {
    if (!EndsCase(arm.body)) {
      edits.emplace_back([&block, i, &arm] { Splice(block, i, arm.body); });
    }
    if (arm.operands.size() > 1) {
      AddRemovals(
          arm.operands, [](const Expr&) { return true; }, edits);
    }
  }
}

void AddStatementEdits(const Program& program, Block& block, Edits& edits) {
  for (size_t i = block.size(); i-- > 0;) {
    edits.emplace_back([&block, i] { Splice(block, i, {}); });
    Stmt& stmt = block[i];
    if (!stmt.otherwise.empty()) {
      edits.emplace_back([&block, i] { Splice(block, i, block[i].otherwise); });
    }
    if (CanUnwrap(program, stmt)) {
      edits.emplace_back(
          [&block, i] { Splice(block, i, Unwrapped(block[i])); });
    }
    if (stmt.kind == Stmt::Kind::kSwitch) AddSwitchEdits(block, i, edits);
    if (stmt.kind == Stmt::Kind::kDoWhile) {
      edits.emplace_back([&stmt] { stmt.kind = Stmt::Kind::kFor; });
    }
  }
}

// `expr` is used as a value unless `is_place`.
void AddExprEdits(const Program& program, Expr& expr, bool is_place,
                  Edits& edits) {
  if (!is_place && expr.type &&
      (expr.type->IsScalar() || expr.type->IsVector()) && !expr.IsConstant()) {
    for (const uint32_t value : {0, 1}) {
      edits.emplace_back([&expr, value] { expr = Splat(expr.type, value); });
    }
  }
  if (expr.style.bits != 0 && !expr.IsConstant()) {
    edits.emplace_back([&expr] { expr.style = {}; });
  }
  for (size_t i = 0; i < expr.operands.size(); ++i) {
    Expr& operand = expr.operands[i];
    if (operand.type == expr.type &&
        (!is_place || (expr.kind == Expr::Kind::kSelect && i > 0))) {
      edits.emplace_back([&expr, i] { expr = Expr(expr.operands[i]); });
    }
    bool needs_place = i == 0 && expr.kind == Expr::Kind::kAtomicAdd;
    if (expr.kind == Expr::Kind::kPart) needs_place = is_place && i == 0;
    if (expr.kind == Expr::Kind::kSelect) needs_place = is_place && i > 0;
    if (expr.kind == Expr::Kind::kCall) {
      const Variable::Kind kind =
          program.variables[program.functions[expr.value].parameters[i]].kind;
      needs_place =
          kind != Variable::Kind::kIn && kind != Variable::Kind::kValue;
    }
    AddExprEdits(program, operand, needs_place, edits);
  }
}

void AddOperandEdits(const Program& program, Stmt& stmt, Edits& edits) {
  if (stmt.style.bits != 0) edits.emplace_back([&stmt] { stmt.style = {}; });
  const bool first_is_place =
      stmt.kind == Stmt::Kind::kAssign || stmt.kind == Stmt::Kind::kEvaluate ||
      (stmt.kind == Stmt::Kind::kLet &&
       program.variables[stmt.variable].kind == Variable::Kind::kPointer);
  for (Expr& operand : stmt.operands) {
    AddExprEdits(program, operand,
                 first_is_place && &operand == stmt.operands.data(), edits);
  }
}

void RemoveParameter(Program& program, size_t callee, std::ptrdiff_t position) {
  auto& parameters = program.functions[callee].parameters;
  parameters.erase(parameters.begin() + position);
  for (Function& caller : program.functions) {
    ForEachExpr(caller, [&](Expr& expr) {
      if (expr.kind == Expr::Kind::kCall && expr.value == callee) {
        expr.operands.erase(expr.operands.begin() + position);
      }
    });
  }
}

void AddDeclarationEdits(Program& program, Edits& edits) {
  std::set<uint32_t> used;
  for (Function& function : program.functions) {
    used.merge(VariablesIn(function));
    ForEachBlock(function.body, [&](Block& block) {
      for (const Stmt& stmt : block) {
        if (stmt.IsLoop()) used.insert(stmt.variable);
      }
    });
  }
  const auto is_unused = [&](uint32_t variable) {
    return used.count(variable) == 0;
  };
  // The push constants hold the address of the addressed buffer.
  const bool has_address = std::any_of(
      program.globals.begin(), program.globals.end(), [&](uint32_t global) {
        return program.variables[global].storage == Storage::kAddressed;
      });
  AddRemovals(
      program.globals,
      [&](uint32_t global) {
        return is_unused(global) &&
               !(has_address && global == program.push_constants);
      },
      edits);
  for (size_t f = 0; f < program.functions.size(); ++f) {
    Function& function = program.functions[f];
    AddRemovals(function.locals, is_unused, edits);
    for (size_t i = 0; i < function.parameters.size(); ++i) {
      if (!is_unused(function.parameters[i])) continue;
      edits.emplace_back([&program, f, i] {
        RemoveParameter(program, f, static_cast<std::ptrdiff_t>(i));
      });
    }
  }
}

Edits EditsOf(Program& program) {
  Edits edits;
  auto& functions = program.functions;
  for (auto function = functions.rbegin(); function != functions.rend();
       ++function) {
    ForEachBlock(function->body, [&](Block& block) {
      AddStatementEdits(program, block, edits);
    });
  }
  AddDeclarationEdits(program, edits);
  AddRemovals(
      program.preparation, [](const char*) { return true; }, edits);
  if (program.invocations > 1) {
    edits.emplace_back([&program] { program.invocations = 1; });
  }
  for (bool* setting :
       {&program.has_line_information, &program.has_debug_information}) {
    if (*setting) edits.emplace_back([setting] { *setting = false; });
  }
  for (Function& function : functions) {
    ForEachBlock(function.body, [&](Block& block) {
      for (Stmt& stmt : block) AddOperandEdits(program, stmt, edits);
    });
    if (function.result) AddExprEdits(program, *function.result, false, edits);
  }
  return edits;
}

}  // namespace

Program Shrink(Program program,
               const std::function<bool(const Program&)>& still_fails) {
  for (bool progressed = true; std::exchange(progressed, false);) {
    for (size_t next = 0;;) {
      Program candidate = program;
      const Edits edits = EditsOf(candidate);
      if (next >= edits.size()) break;
      edits[next]();
      RemoveUncalledFunctions(candidate);
      if (!Evaluate(candidate).undefined && still_fails(candidate)) {
        program = std::move(candidate);
        progressed = true;
      } else {
        ++next;
      }
    }
  }
  return program;
}

}  // namespace spvdirect::fuzz
