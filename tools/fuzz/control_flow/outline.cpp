#include "tools/fuzz/control_flow/outline.h"

#include "tools/fuzz/generator/random.h"

namespace spvdirect::fuzz::control_flow {
namespace {

using Kind = Statement::Kind;

constexpr uint32_t kMaxDepth = 4;
// This bounds the running time, as does making no call at that depth.
constexpr uint32_t kMaxLoopDepth = 2;

struct Nesting {
  uint32_t constructs = 0;
  uint32_t loops = 0;
};

class OutlineGenerator {
 public:
  explicit OutlineGenerator(uint32_t seed)
      : random_(seed),
        write_weight_(random_.Below(4)),
        fill_weight_(3 * random_.Below(3)) {}

  FunctionOutline NewFunction(uint32_t constructs) {
    constructs_left_ = constructs;
    FunctionOutline function{random_.Word(), {New(Kind::kCopyRow)}};
    while (constructs_left_ > 0) function.body.push_back(NewStatement({}));
    function.body.push_back(New(Kind::kReadElement));
    return function;
  }

  Random& random() { return random_; }

 private:
  Statement New(Kind kind) { return {kind, random_.Word()}; }

  Statement NewOperation(Nesting nesting) {
    return New(random_.Weighted<Kind>(
        {{6, Kind::kCopyRow},
         {fill_weight_, Kind::kFillRow},
         {fill_weight_, Kind::kCopyFilledRow},
         {1, Kind::kLoadRow},
         {8, Kind::kReadElement},
         {write_weight_, Kind::kWriteElement},
         {2, Kind::kUseRowValue},
         {1, Kind::kUseScalar},
         {nesting.loops < kMaxLoopDepth ? 3 : 0, Kind::kCall}}));
  }

  Statement NewStatement(Nesting nesting) {
    if (constructs_left_ > 0 && nesting.constructs < kMaxDepth &&
        random_.Percent(35)) {
      return NewConstruct(nesting);
    }
    if (random_.Percent(nesting.constructs > 0 ? 80 : 95)) {
      return NewOperation(nesting);
    }
    return New(random_.Weighted<Kind>(
        {{4, Kind::kNewBlock},
         {10, Kind::kConditionalExit},
         {nesting.constructs > 0 ? 1 : 0, Kind::kExit}}));
  }

  Statement NewConstruct(Nesting nesting) {
    --constructs_left_;
    const uint32_t may_loop = nesting.loops < kMaxLoopDepth ? 1 : 0;
    Statement construct =
        New(random_.Weighted<Kind>({{9, Kind::kSelection},
                                    {1, Kind::kAssertion},
                                    {4, Kind::kSwitch},
                                    {7 * may_loop, Kind::kLoop},
                                    {may_loop, Kind::kSingleBlockLoop}}));
    ++nesting.constructs;
    uint32_t bodies = 1;
    switch (construct.kind) {
      case Kind::kSelection:
        bodies = random_.Percent(10) ? 3 : 2;
        break;
      case Kind::kSwitch:
        bodies = random_.Between(1, 4);
        break;
      case Kind::kLoop:
        ++nesting.loops;
        bodies = 2;
        break;
      case Kind::kSingleBlockLoop:
        ++nesting.loops;
        construct.bodies = {{NewOperation(nesting), NewOperation(nesting)}};
        return construct;
      default:
        break;
    }
    while (construct.bodies.size() < bodies) {
      construct.bodies.push_back(NewBody(nesting));
    }
    return construct;
  }

  Body NewBody(Nesting nesting) {
    Body body;
    for (uint32_t left = random_.Below(4); left > 0; --left) {
      body.push_back(NewStatement(nesting));
    }
    if (random_.Percent(20)) body.push_back(New(Kind::kExit));
    return body;
  }

  Random random_;
  // Writes keep copies from being removed, so some programs have none.
  const uint32_t write_weight_;
  const uint32_t fill_weight_;
  uint32_t constructs_left_ = 0;
};

}  // namespace

Outline GenerateOutline(uint32_t seed) {
  OutlineGenerator generator(seed);
  Random& random = generator.random();
  Outline outline{seed};
  for (uint32_t callees = random.Below(3); callees > 0; --callees) {
    outline.functions.push_back(generator.NewFunction(random.Between(1, 4)));
  }
  outline.functions.push_back(generator.NewFunction(random.Between(2, 9)));
  return outline;
}

}  // namespace spvdirect::fuzz::control_flow
