// The state of the generator, shared by its files. It only tries to make
// programs that have a meaning; Generate() deletes the statements that have
// none.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_BUILDER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_BUILDER_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "tools/fuzz/generator/generator.h"
#include "tools/fuzz/generator/program.h"
#include "tools/fuzz/generator/random.h"

namespace spvdirect::fuzz {

class Builder {
 public:
  Builder(uint32_t seed, Profile profile);

  Program Build();

 private:
  static constexpr uint32_t kMaxNesting = 3;

  using Fill = std::function<void(Block&)>;
  // Also gets a loop's counter, or a function's parameter.
  using FillWith = std::function<void(Block&, const Expr&)>;

  // Something with defined contents that later code can read: a variable, a
  // part of one, or a constant.
  struct Object {
    Expr expr;
    bool writable = false;
  };
  using Filter = std::function<bool(const Object&)>;

  struct Counter {
    uint32_t variable = 0;
    uint32_t bound = 0;
  };

  // The function that is being written.
  struct Scope {
    Function function;
    std::vector<Object> objects;  // The latest are the likeliest to be used.
    // Scalars and vectors for arithmetic: variables, and expressions to repeat.
    // They are kept apart, so that they do not crowd out the copies.
    std::vector<Object> numbers;
    std::vector<Expr> constants;  // Locals whose value can be folded.
    std::vector<Counter> counters;
    std::vector<Stmt::Kind> constructs;  // The open loops (kFor) and switches.
    // The globals that the first caller passes as arguments. Writing one by its
    // name changes what the parameter points to.
    std::vector<Object> passed;
    Expr sum;  // Whatever is read goes into this local.
    Expr key;  // A local that indices are made from, and that changes.
    const Type* result_type = nullptr;
    std::optional<Expr> relayed;  // What each return must give, if that is set.
    uint32_t call_depth = 0;
    uint32_t nesting = 0;
    bool is_uniform = true;  // All invocations get here together.
    // Between two barriers, where shared memory is only read.
    bool is_exchanging = false;
    bool wants_constants = false;  // As the operands of arithmetic.
  };

  // declarations.cpp
  void ChooseSettings();
  void ChooseScalarSettings();
  void DeclareTypes();
  const Type* NewLeafType();
  const Type* NewAggregateType();
  const Type* PickType();
  void DeclareGlobals(Block& prologue);
  void DeclareSink();
  void DeclareBuffer(Storage storage, bool writable);
  void DeclarePushConstants();
  void DeclarePrivate(Block& prologue);
  void DeclarePrivateNumber(Block& prologue);
  void DeclareWorkgroup(Block& prologue);
  void ShareBlock(const Expr& block, bool is_written);
  Layout PickLayout(bool std140);
  Layout LocalLayout(const Type* type) const;
  Expr Declare(Variable variable);
  Expr DeclareGlobal(Variable variable);
  Expr DeclareLocal(const Type* type);
  Expr DeclareValue(const Type* type);
  bool IsWhole(const Type* type) const;
  bool IsAssignable(const Type* type) const;

  // expressions.cpp
  Expr Node(Expr::Kind kind, const Type* type, uint64_t value,
            std::vector<Expr> operands = {});
  Expr Literal(uint32_t value);
  Expr Read(uint32_t variable);
  Expr Binary(Operator op, Expr left, Expr right);
  Expr Part(Expr base, Expr index);
  Expr Part(Expr base, uint32_t index);
  Expr LengthOf(const Expr& array);
  Expr Invocation();
  Expr Key();
  Expr UniformKey();
  Expr RandomPart(const Expr& base);
  Expr Descend(Expr base, const Type* type);
  Expr Leaf(Expr base);
  Expr AsUint(Expr scalar);
  Expr Number(uint32_t depth);
  Expr Condition();
  Expr Constant(const Type* type);
  Expr Value(const Type* type, uint32_t depth);
  Expr Rebuilt(const Type* type, uint32_t depth);
  Expr ElementPattern(const Type* array, const Expr& counter);
  std::vector<Expr> PartsFor(const Type* type, uint32_t depth);
  void Perturb(std::vector<Expr>& parts);
  Object PickObject();
  std::optional<Object> Find(const Type* type, const Filter& filter = {});
  std::optional<Object> FindWritable(const Type* type);
  std::optional<Object> FindAggregate(bool writable);

  std::optional<Expr> ThroughTwin(const Expr& place);
  void Remember(const Expr& expr);

  // statements.cpp
  Stmt Statement(Stmt::Kind kind, std::vector<Expr> operands = {});
  Stmt Assign(Expr place, Expr value);
  Block Nested(const Fill& fill);
  void AddStatements(Block& block, uint32_t count);
  void AddStatement(Block& block);
  void AddDisturbance(Block& block);
  void AddLeafWrite(Block& block, const Expr& object);
  void AddUse(Block& block, const Expr& object);
  void AddVisit(Block& block, const Expr& written, const Expr& read);
  void AddGuardedUse(Block& block, const Expr& array, Expr index);
  void AddToSum(Block& block, Expr number);
  void AddDigest(Block& block, const Expr& object);
  void AddExchange(Block& block);

  // arithmetic.cpp
  Expr Operation(Operator op, const Type* type, std::vector<Expr> operands);
  Expr Comparison(Operator op, Expr left, Expr right);
  Expr Arithmetic(const Type* type, uint32_t depth);
  std::vector<Expr> Operands(const Type* type, uint32_t count, uint32_t depth);
  Expr OperationOn(const Type* type, uint32_t depth);
  Expr IntegerOperation(const Type* type, uint32_t depth);
  Expr Division(const Type* type, uint32_t depth);
  Expr Shift(const Type* type, uint32_t depth);
  Expr BitOperation(const Type* type, uint32_t depth);
  Expr FloatOperation(const Type* type, uint32_t depth);
  Expr BoolOperation(const Type* type, uint32_t depth);
  Expr Clamp(const Type* type, uint32_t depth);
  Expr Reinterpretation(const Type* type, uint32_t depth);
  Expr VectorOperation(const Type* type, uint32_t depth);
  Expr Shuffle(const Type* type, std::vector<Expr> vectors);

  // numbers.cpp
  void DeclareNumberTypes();
  const Type* PickNumberType();
  const Type* PickIntegerType();
  const Type* ShapedLike(const Type* shape, const Type* scalar);
  uint64_t EdgeBits(const Type* scalar);
  Expr EdgeConstant(const Type* type);
  Expr InLocal(Expr constant);
  Expr NumberOperand(const Type* type);
  Expr RunTimeNumber(const Type* type);
  Expr Converted(Expr number, const Type* type);
  Expr Reshaped(Expr number, const Type* type);
  Expr HashOf(Expr scalar);

  // scalar_statements.cpp
  void AddScalarStatement(Block& block);
  void AddSmallStatement(Block& block);
  Expr Computation(const Type* type, bool is_constant);
  void AddComputation(Block& block);
  void AddOperatorSamples(Block& block);
  void AddObservation(Block& block, const Expr& object);
  void AddFinalObservations(Block& block);
  void AddDiamond(Block& block);
  void AddPartlySetLocal(Block& block);

  // branches.cpp
  void AddIf(Block& block, const Fill& fill);
  void AddIf(Block& block, Expr condition, const Fill& body,
             const Fill& otherwise = {});
  void AddSwitch(Block& block, const Fill& fill);
  void AddJump(Block& block);
  void AddExit(Block& block);
  void AddReturn(Block& block);
  void AddNestedReturn(Block& block, uint32_t depth);
  void AddUnreachableCode(Block& block);
  bool IsInLoop() const;

  // loops.cpp
  void AddLoop(Block& block, const Expr& bound, bool exact,
               const FillWith& fill);
  void AddCountedLoop(Block& block);
  Expr DeclareCounter(const Type* type);
  Block LoopBody(const Fill& fill);
  void VaryLoop(Stmt& loop);

  // subgroups.cpp
  Expr Across(SubgroupOperator op, const Type* type,
              std::vector<Expr> operands);
  Expr SubgroupNumber();
  Expr DivergentCondition();
  void AddSubgroupStatement(Block& block);
  void AddWaterfall(Block& block);

  // copies.cpp
  void AddCopy(Block& block);
  void AddGuardedCopy(Block& block, const Expr& array);
  void AddBuild(Block& block);
  void AddFill(Block& block, const Expr& target);
  void AddPartwiseFill(Block& block, const Expr& target);
  void AddLoopFill(Block& block, const Expr& target, bool exact);

  // round_trips.cpp
  void AddRoundTrip(Block& block);
  void AddChanges(Block& block, const Expr& copy, const Expr& source);
  void AddLoopChange(Block& block, const Expr& array);
  void AddSharedCopy(Block& block);
  void AddCopyForBranch(Block& block, const Expr& source);
  void AddRunTimeFill(Block& block, const Expr& copy);
  void AddRangeFill(Block& block);
  void CallWith(Block& block, Variable::Kind kind, const Expr& argument,
                const FillWith& fill);
  std::optional<Expr> FindLargeGlobal(bool writable);

  // tables.cpp
  void AddTable(Block& block);

  // signatures.cpp
  void AddReducibleCall(Block& block);

  // lets.cpp
  void AddValueLet(Block& block);
  void AddPointerLet(Block& block);
  Expr OtherPlace(const Expr& place, const Variable& pointer);

  // calls.cpp
  void BeginFunction(Block& body);
  void Publish(Block& block);
  void AddCall(Block& block, const std::optional<Expr>& argument);
  std::optional<Expr> Call(const Type* result,
                           const std::optional<Expr>& argument);
  std::optional<Expr> CallAgain(uint32_t callee);
  std::optional<Expr> ArgumentFor(const Variable& parameter);
  Variable ParameterFor(const Expr& argument);
  void AddSnapshot(Block& block, const Expr& source, const Expr& other);
  void WriteCallee();
  std::optional<Expr> CallHelper(const Expr& argument, const FillWith& fill);
  Expr Relay(Expr value);
  Storage ParameterStorage(const Expr& place) const;
  Layout LayoutOf(const Expr& expr) const;
  bool MayPassPointer(const Expr& place) const;
  bool IsWritable(const Expr& expr) const;

  bool IsSpirv() const { return program_.language == Language::kSpirv; }
  bool IsBasic() const { return program_.is_basic; }
  bool IsSolo() const { return program_.invocations == 1; }
  TypeTable& types() const { return *program_.types; }

  Random random_;
  const bool portable_;
  Program program_;
  Scope scope_;

  const Type* uint_ = nullptr;
  const Type* bool_ = nullptr;
  const Type* int_ = nullptr;
  std::vector<const Type*> scalars_;  // The integers and floats in use.
  std::vector<const Type*> aggregates_;
  std::vector<const Type*> local_aggregates_;  // They need not have a layout.
  Layout local_layout_ = Layout::kPacked;
  bool uses_pointers_ = false;
  bool passes_pointers_ = false;  // Also those that Vulkan forbids.
  bool uses_spec_constant_ = false;
  bool uses_subgroups_ = false;
  bool wants_address_ = false;  // Until a buffer has taken it.
  uint32_t next_binding_ = 0;
  int budget_ = 0;        // Of statements.
  uint32_t helpers_ = 0;  // The functions that CallHelper() has begun.

  std::vector<Object> globals_;
  std::vector<Object> global_numbers_;
  std::map<const Type*, uint32_t> relays_;  // Functions, by what they return.
  // Arrays with one element for each invocation, which only that one writes.
  std::vector<Expr> exchanged_;
  std::vector<Expr> runtime_blocks_;
  std::map<uint32_t, uint32_t> twins_;  // Buffers that overlap, both ways.
  std::optional<Expr> uniform_key_;
  Expr sink_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_BUILDER_H_
