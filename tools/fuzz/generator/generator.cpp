#include "tools/fuzz/generator/generator.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "tools/fuzz/generator/builder.h"
#include "tools/fuzz/generator/evaluator.h"

namespace spvdirect::fuzz {
namespace {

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

}  // namespace

Builder::Builder(uint32_t seed, Profile profile)
    : random_(seed), portable_(profile == Profile::kPortable) {
  program_.seed = seed;
  program_.types = std::make_shared<TypeTable>();
}

Program Builder::Build() {
  ChooseSettings();
  DeclareTypes();

  Block body;
  DeclareGlobals(body);
  while (budget_ > 0) AddStatement(body);
  // A write that went to the wrong variable shows only if that is read again.
  for (uint32_t i = random_.Below(3); i > 0; --i) {
    if (const auto object = FindAggregate(true)) AddDigest(body, object->expr);
  }
  Publish(body);
  scope_.function.body = std::move(body);
  program_.functions.push_back(std::move(scope_.function));
  return std::move(program_);
}

Program Generate(uint32_t seed, Profile profile) {
  Program program = Builder(seed, profile).Build();
  while (const Stmt* undefined = Evaluate(program).undefined) {
    Erase(program, undefined);
  }
  RemoveUncalledFunctions(program);
  return program;
}

}  // namespace spvdirect::fuzz
