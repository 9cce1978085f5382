#include "tools/fuzz/generator/generator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>

#include "test/support/spirv.h"
#include "tools/fuzz/checker/specimen.h"
#include "tools/fuzz/emit/spirv.h"
#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {
namespace {

using Features = std::set<std::string>;
using Kind = Stmt::Kind;

TEST(Generator, GivesOneProgramForOneSeed) {
  EXPECT_EQ(EmitSpirv(Generate(7)), EmitSpirv(Generate(7)));
  EXPECT_NE(EmitSpirv(Generate(7)), EmitSpirv(Generate(8)));
}

// Names the forms that a syntax tree has.
class FeatureFinder {
 public:
  Features Find(Program& program) {
    for (Function& function : program.functions) {
      for (const uint32_t local : function.locals) {
        Note(!program.variables[local].initializer &&
                 IsSetOnSomePaths(function, local),
             "local that is set on some paths");
      }
      VisitBlock(function.body);
      ForEachExpr(function, [&](const Expr& expr) { VisitExpr(expr); });
    }
    return features_;
  }

 private:
  void Note(bool occurs, const char* feature) {
    if (occurs) features_.insert(feature);
  }

  static bool IsJump(const Stmt& stmt) {
    return stmt.kind == Kind::kBreak || stmt.kind == Kind::kContinue ||
           stmt.kind == Kind::kEndCase || stmt.kind == Kind::kReturn ||
           stmt.kind == Kind::kUnreachable;
  }

  static bool Holds(const Stmt& stmt, Expr::Kind kind) {
    return std::any_of(
        stmt.operands.begin(), stmt.operands.end(),
        [&](const Expr& operand) { return operand.Holds(kind); });
  }

  // Whether its one assignment is in an if, and something outside that reads
  // it.
  static bool IsSetOnSomePaths(Function& function, uint32_t local) {
    const auto is_local = [&](const Expr& expr) {
      return expr.kind == Expr::Kind::kVariable && expr.value == local;
    };
    const auto mentions = [&](Block& block) {
      int count = 0;
      ForEachExpr(block, [&](const Expr& expr) { count += is_local(expr); });
      return count;
    };
    const auto sets = [&](const Stmt& stmt) {
      return stmt.kind == Kind::kAssign && is_local(stmt.operands[0]);
    };
    int assignments = 0;
    bool is_read_outside = false;
    ForEachBlock(function.body, [&](Block& block) {
      for (Stmt& stmt : block) {
        assignments += sets(stmt);
        is_read_outside |=
            stmt.kind == Kind::kIf &&
            std::any_of(stmt.body.begin(), stmt.body.end(), sets) &&
            mentions(function.body) > mentions(stmt.body);
      }
    });
    return assignments == 1 && is_read_outside;
  }

  auto Open(Kind kind) const {
    return std::count(open_.begin(), open_.end(), kind);
  }

  void VisitExpr(const Expr& expr) {
    if (expr.kind != Expr::Kind::kOperation) return;
    for (const Expr& operand : expr.operands) {
      Note(operand.kind == Expr::Kind::kLiteral && operand.type->IsSigned() &&
               operand.value == SignBit(operand.type),
           "lowest integer");
    }
    Note(std::all_of(expr.operands.begin(), expr.operands.end(),
                     [](const Expr& operand) { return operand.IsConstant(); }),
         "operation on constants");
  }

  void VisitBlock(const Block& block) {
    for (size_t i = 0; i < block.size(); ++i) {
      const Stmt& stmt = block[i];
      const bool is_last = i + 1 == block.size();
      Note(IsJump(stmt) && !is_last, "code after a jump");
      Note(stmt.kind == Kind::kCase && !is_last && !stmt.body.empty() &&
               !IsJump(stmt.body.back()),
           "fall-through");
      Note(Holds(stmt, Expr::Kind::kSubgroup) && !is_last &&
               block[i + 1].kind == Kind::kBreak,
           "subgroup operation before a break");
      VisitStatement(stmt);
    }
  }

  void VisitStatement(const Stmt& stmt) {
    const auto loops = Open(Kind::kFor) + Open(Kind::kDoWhile);
    Note(stmt.kind == Kind::kReturn && loops > 1, "return from nested loops");
    Note(stmt.kind == Kind::kReturn && Open(Kind::kSwitch) > 0,
         "return from a switch");
    Note(stmt.kind == Kind::kDoWhile, "do-while");
    if (stmt.IsLoop()) {
      Note(stmt.operands[1].Holds(Expr::Kind::kCall), "call in a loop test");
      Note(stmt.operands[2].Holds(Expr::Kind::kCall), "call in a loop step");
      Note(stmt.operands[0].type->width != 32, "narrow or wide counter");
    }
    if (stmt.kind == Kind::kIf) VisitIf(stmt);
    open_.push_back(stmt.kind);
    VisitBlock(stmt.body);
    VisitBlock(stmt.otherwise);
    open_.pop_back();
  }

  void VisitIf(const Stmt& branch) {
    for (const Stmt& inner : branch.body) {
      Note(Holds(branch, Expr::Kind::kInvocation) &&
               Holds(inner, Expr::Kind::kSubgroup),
           "subgroup operation in a divergent branch");
    }
  }

  std::vector<Kind> open_;
  Features features_;
};

// The forms of a program, and the words of its disassembly. An instruction with
// a result also appears with its type, as "OpIAdd %char".
Features FeaturesOf(Program program, const Specimen& specimen) {
  Features features = FeatureFinder().Find(program);
  std::istringstream text(test::Disassemble(specimen.module));
  std::string previous;
  for (std::string word; text >> word; previous = word) {
    features.insert(word);
    if (previous.rfind("Op", 0) == 0) features.insert(previous + " " + word);
  }
  return features;
}

// The seeds that the checker's test runs have each feature several times,
// from glslang and from our own writer.
TEST(Generator, MakesEachFeatureWithBothWriters) {
  constexpr uint32_t kSeeds = 1000;
  constexpr int kFewest = 3;
  std::map<std::string, int> from_glslang;
  std::map<std::string, int> from_ours;
  uint32_t basic = 0;
  for (uint32_t seed = 1; seed <= kSeeds; ++seed) {
    const Program program = Generate(seed);
    basic += program.is_basic;
    if (program.is_basic) continue;
    const Specimen specimen = MakeSpecimen(program);
    for (const std::string& feature : FeaturesOf(program, specimen)) {
      ++(specimen.is_from_glslang ? from_glslang : from_ours)[feature];
    }
  }
  EXPECT_GT(basic, kSeeds / 4);

  for (const char* feature : {"OpIAdd %char",
                              "OpIAdd %ushort",
                              "OpIMul %long",
                              "OpSDiv",
                              "OpSMod",
                              "OpUDiv",
                              "OpSLessThan",
                              "OpSNegate",
                              "OpShiftRightArithmetic",
                              "OpSConvert",
                              "OpBitFieldSExtract",
                              "lowest integer",
                              "OpFMul %float",
                              "OpFMul %half",
                              "OpFDiv",
                              "OpFConvert",
                              "OpConvertFToS",
                              "OpFOrdLessThan",
                              "OpDot",
                              "OpVectorShuffle",
                              "OpAny",
                              "SMin",
                              "UMax",
                              "SClamp",
                              "SAbs",
                              "FindSMsb",
                              "FMax",
                              "Floor",
                              "Fma",
                              "OpSwitch",
                              "fall-through",
                              "return from nested loops",
                              "return from a switch",
                              "call in a loop test",
                              "call in a loop step",
                              "do-while",
                              "narrow or wide counter",
                              "local that is set on some paths",
                              "OpUnreachable",
                              "code after a jump",
                              "subgroup operation in a divergent branch",
                              "subgroup operation before a break",
                              "OpGroupNonUniformBallot",
                              "OpLine"}) {
    EXPECT_GE(from_glslang[feature], kFewest) << feature;
    EXPECT_GE(from_ours[feature], kFewest) << feature;
  }
  for (const char* feature :
       {"operation on constants", "OpSRem", "OpLogicalAnd",
        "OpVectorInsertDynamic", "DebugScope", "DebugLexicalBlock", "DebugLine",
        "DebugDeclare", "DebugValue"}) {
    EXPECT_GE(from_ours[feature], kFewest) << feature;
  }
}

// Whether the operator has a result for these numbers.
bool IsDefined(Operator op, Type::Kind kind, uint32_t width, double a,
               double b) {
  TypeTable types;
  const Type* type = types.Scalar(kind, width);
  const auto operand = [&](double number) {
    return Operand{
        type,
        {type->IsFloat() ? FloatBits(type, number).value()
                         : ScalarBits(type, static_cast<int64_t>(number))}};
  };
  return Apply(op, type, {operand(a), operand(b)}).has_value();
}

TEST(Operators, HaveNoResultWhereDriversMayDiffer) {
  constexpr auto kInt = Type::Kind::kInt;
  constexpr auto kFloat = Type::Kind::kFloat;
  EXPECT_TRUE(IsDefined(Operator::kDivide, kInt, 8, -127, -1));
  EXPECT_FALSE(IsDefined(Operator::kDivide, kInt, 8, -128, -1));
  EXPECT_FALSE(IsDefined(Operator::kModulo, kInt, 64, 1, 0));
  EXPECT_TRUE(IsDefined(Operator::kShiftLeft, kInt, 16, 1, 15));
  EXPECT_FALSE(IsDefined(Operator::kShiftLeft, kInt, 16, 1, 16));
  EXPECT_TRUE(IsDefined(Operator::kAdd, kFloat, 16, 2047, 1));
  EXPECT_FALSE(IsDefined(Operator::kAdd, kFloat, 16, 2048, 1));
  EXPECT_FALSE(IsDefined(Operator::kAdd, kFloat, 32, 0x1p60, 0x1p-14));
  EXPECT_FALSE(IsDefined(Operator::kMultiply, kFloat, 16, 65504, 2));
  EXPECT_FALSE(IsDefined(Operator::kMultiply, kFloat, 16, 0x1p-14, 0.5));
  EXPECT_FALSE(IsDefined(Operator::kDivide, kFloat, 32, 6, 3));
}

}  // namespace
}  // namespace spvdirect::fuzz
