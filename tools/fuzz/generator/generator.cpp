#include "tools/fuzz/generator/generator.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "tools/fuzz/generator/builder.h"
#include "tools/fuzz/generator/evaluator.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kBasicPercent = 35;

void Erase(Program& program, const Stmt* unwanted) {
  for (Function& function : program.functions) {
    ForEachBlock(function.body, [&](Block& block) {
      const auto found =
          std::find_if(block.begin(), block.end(),
                       [&](const Stmt& stmt) { return &stmt == unwanted; });
      if (found == block.end()) return;
      block.erase(found);
      unwanted = nullptr;
    });
  }
}

// Puts an operand of the same type in the place of `operation`, or else a
// constant.
void Bypass(Program& program, const Expr* operation) {
  for (Function& function : program.functions) {
    ForEachExpr(function, [&](Expr& expr) {
      if (&expr != operation) return;
      expr = expr.operands[0].type == expr.type ? Expr(expr.operands[0])
                                                : Splat(expr.type, 1);
      operation = nullptr;
    });
  }
}

// This has its own random numbers, so that a basic program does not change
// when the others gain a feature.
bool IsBasicSeed(uint32_t seed) { return Random(~seed).Percent(kBasicPercent); }

}  // namespace

Builder::Builder(uint32_t seed, Profile profile)
    : random_(seed), portable_(profile == Profile::kPortable) {
  program_.seed = seed;
  program_.is_basic = portable_ || IsBasicSeed(seed);
  program_.types = std::make_shared<TypeTable>();
}

Program Builder::Build() {
  ChooseSettings();
  DeclareTypes();

  Block body;
  DeclareGlobals(body);
  if (!IsBasic()) AddOperatorSamples(body);
  while (budget_ > 0) AddStatement(body);
  if (!IsBasic()) AddOperatorSamples(body);
  // A write that went to the wrong variable shows only if that is read again.
  for (uint32_t i = random_.Below(3); i > 0; --i) {
    if (const auto object = FindAggregate(true)) AddDigest(body, object->expr);
  }
  AddFinalObservations(body);
  Publish(body);
  scope_.function.body = std::move(body);
  program_.functions.push_back(std::move(scope_.function));
  return std::move(program_);
}

Program Generate(uint32_t seed, Profile profile) {
  Program program = Builder(seed, profile).Build();
  for (Evaluation run = Evaluate(program); run.undefined != nullptr;
       run = Evaluate(program)) {
    if (run.undefined_operation != nullptr) {
      Bypass(program, run.undefined_operation);
    } else {
      Erase(program, run.undefined);
    }
  }
  RemoveUncalledFunctions(program);
  return program;
}

}  // namespace spvdirect::fuzz
