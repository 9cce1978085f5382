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
    std::vector<Counter> counters;
    // The globals that the first caller passes, to be disturbed by name.
    std::vector<Object> passed;
    Expr sum;  // Whatever is read goes into this local.
    Expr key;  // A local that indices are made from, and that changes.
    const Type* result_type = nullptr;
    uint32_t call_depth = 0;
    uint32_t nesting = 0;
    bool is_uniform = true;  // All invocations get here together.
    // Between two barriers, where shared memory is only read.
    bool is_exchanging = false;
  };

  // declarations.cpp
  void ChooseSettings();
  void DeclareTypes();
  const Type* NewLeafType();
  const Type* NewAggregateType();
  const Type* PickType();
  void DeclareGlobals(Block& prologue);
  void DeclareSink();
  void DeclareBuffer(Storage storage, bool writable);
  void DeclarePushConstants();
  void DeclarePrivate(Block& prologue);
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
  Expr Node(Expr::Kind kind, const Type* type, uint32_t value,
            std::vector<Expr> operands = {});
  Expr Literal(uint32_t value);
  Expr Read(uint32_t variable);
  Expr Binary(Operator op, Expr left, Expr right);
  Expr Part(Expr base, Expr index);
  Expr Part(Expr base, uint32_t index);
  Expr LengthOf(const Expr& array);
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
  Block Nested(const std::function<void(Block&)>& fill);
  void AddStatements(Block& block, uint32_t count);
  void AddStatement(Block& block);
  void AddDisturbance(Block& block);
  void AddLeafWrite(Block& block, const Expr& object);
  void AddUse(Block& block, const Expr& object);
  void AddVisit(Block& block, const Expr& written, const Expr& read);
  void AddGuardedUse(Block& block, const Expr& array, Expr index);
  void AddToSum(Block& block, Expr number);
  void AddDigest(Block& block, const Expr& object);
  void AddIf(Block& block, const std::function<void(Block&)>& fill);
  void AddJump(Block& block);
  void AddLoop(Block& block, const Expr& bound, bool exact,
               const std::function<void(Block&, const Expr&)>& fill);
  void AddExchange(Block& block);

  // copies.cpp
  void AddCopy(Block& block);
  void AddGuardedCopy(Block& block, const Expr& array);
  void AddBuild(Block& block);
  void AddFill(Block& block, const Expr& target);
  void AddPartwiseFill(Block& block, const Expr& target);
  void AddLoopFill(Block& block, const Expr& target, bool exact);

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
  Storage ParameterStorage(const Expr& place) const;
  Layout LayoutOf(const Expr& expr) const;
  bool MayPassPointer(const Expr& place) const;
  bool IsWritable(const Expr& expr) const;

  bool IsSpirv() const { return program_.language == Language::kSpirv; }
  bool IsSolo() const { return program_.invocations == 1; }
  TypeTable& types() const { return *program_.types; }

  Random random_;
  const bool portable_;
  Program program_;
  Scope scope_;

  const Type* uint_ = nullptr;
  const Type* bool_ = nullptr;
  std::vector<const Type*> aggregates_;
  Layout local_layout_ = Layout::kPacked;
  bool uses_pointers_ = false;
  bool passes_pointers_ = false;  // Also those that Vulkan forbids.
  bool uses_spec_constant_ = false;
  bool wants_address_ = false;  // Until a buffer has taken it.
  uint32_t next_binding_ = 0;
  int budget_ = 0;  // Of statements.

  std::vector<Object> globals_;
  // Arrays with one element for each invocation, which only that one writes.
  std::vector<Expr> exchanged_;
  std::vector<Expr> runtime_blocks_;
  std::map<uint32_t, uint32_t> twins_;  // Buffers that overlap, both ways.
  std::optional<Expr> uniform_key_;
  Expr sink_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_BUILDER_H_
