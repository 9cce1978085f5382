// Chooses calls that need less than their callee's signature offers: constant
// and unused arguments, unused results, numbers behind pointers, and callees
// that exist twice.

#include <optional>
#include <vector>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

void Builder::AddReducibleCall(Block& block) {
  using Kind = Variable::Kind;
  const bool by_pointer = IsSpirv() && random_.Percent(50);
  const uint32_t references = random_.Below(3);
  const auto write_callee = [&](Block& body, const Expr& number) {
    if (random_.Percent(75)) AddToSum(body, AsUint(Leaf(number)));
    if (IsWritable(number) && random_.Percent(40)) {
      body.push_back(Assign(number, Computation(number.type, false)));
      AddToSum(body, AsUint(Leaf(number)));
    }
    for (uint32_t i = 0; i < references; ++i) {
      const Expr reference =
          Declare({by_pointer ? Kind::kPointer : Kind::kInOut, uint_});
      scope_.function.parameters.push_back(reference.number());
      if (random_.Percent(70)) AddToSum(body, reference);
      if (random_.Percent(20)) AddJump(body);
      if (random_.Percent(75)) body.push_back(Assign(reference, scope_.sum));
    }
    // Enough code that the callee is smaller called than inlined.
    AddComputation(body);
    if (random_.Percent(60)) Publish(body);
  };
  const Type* type = PickNumberType();
  const bool is_constant = random_.Percent(40);
  std::optional<Expr> call = CallHelper(
      is_constant ? EdgeConstant(type) : NumberOperand(type), write_callee);
  if (!call) return AddComputation(block);

  std::vector<Expr> locals;
  for (uint32_t i = 0; i < references; ++i) {
    locals.push_back(DeclareLocal(uint_));
    block.push_back(Assign(locals.back(), Key()));
    // Only pointers may name one variable twice.
    call->operands.push_back(by_pointer && random_.Percent(30) ? locals.front()
                                                               : locals.back());
  }
  std::vector<uint64_t> callees{call->value};
  if (random_.Percent(35)) {
    const Function twin = program_.functions[call->value];
    callees.push_back(program_.functions.size());
    program_.functions.push_back(twin);
  }

  const bool uses_result = random_.Percent(65);
  const auto add_call = [&](Block& body) {
    call->value = random_.Pick(callees);
    if (uses_result) return AddToSum(body, AsUint(Leaf(*call)));
    body.push_back(Statement(Stmt::Kind::kEvaluate, {*call}));
  };
  for (uint32_t count = random_.Between(2, 4); count > 0; --count) {
    if (random_.Percent(20)) {
      AddIf(block, add_call);
    } else {
      add_call(block);
    }
    if (random_.Percent(is_constant ? 10 : 60))
      call->operands[0] = NumberOperand(type);
  }
  for (const Expr& local : locals) {
    if (random_.Percent(70)) AddToSum(block, local);
  }
}

}  // namespace spvdirect::fuzz
