// The syntax tree of a generated compute program. It is a value: the shrinker
// copies it freely. Operands are evaluated from left to right.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_PROGRAM_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tools/fuzz/generator/operators.h"
#include "tools/fuzz/generator/types.h"

namespace spvdirect::fuzz {

// Random bits by which an emitter picks one of several spellings with the same
// meaning. Zero always picks the first, and plainest.
struct Style {
  uint32_t bits = 0;

  // Consumes some of the bits.
  uint32_t Choose(uint32_t choices) {
    const uint32_t choice = bits % choices;
    bits /= choices;
    return choice;
  }
  bool OneIn(uint32_t choices) { return Choose(choices) == choices - 1; }
};

struct Expr {
  enum class Kind {
    kLiteral,       // A scalar whose bits are `value`.
    kSpecConstant,  // The one specialization constant.
    kInvocation,    // The local invocation index.
    kVariable,      // Variable number `value`.
    kPart,          // {base, index}. `value` is 1 for a NonUniform index.
    kLength,        // {block}: the length of its runtime array.
    kOperation,     // {operands...}. `value` is an Operator.
    kSubgroup,      // {scalar} or {}. `value` is a SubgroupOperator.
    kShuffle,       // {vector, vector, literals...}. A swizzle has one vector.
    kConstruct,     // {parts...}. A vector may have shorter ones as parts.
    kReplace,       // {composite, part}, with part number `value` replaced.
    kSelect,        // {condition, if_true, if_false}
    kCall,          // {arguments...} of function number `value`.
    kAtomicAdd,     // {place, addend}
  };

  Kind kind = Kind::kLiteral;
  const Type* type = nullptr;  // Null for a call that returns nothing.
  uint64_t value = 0;
  std::vector<Expr> operands;
  Style style;

  Operator op() const { return static_cast<Operator>(value); }
  // `value`, where it numbers a variable, a function or a part.
  uint32_t number() const { return static_cast<uint32_t>(value); }
  bool Is(Operator other) const {
    return kind == Kind::kOperation && op() == other;
  }
  // Whether there is a node of that kind in it, at any depth.
  bool Holds(Kind other) const;
  bool IsConstant() const;
  bool IsNonUniform() const;
  // The `a` of `a.b[i]`.
  const Expr& Base() const;
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  enum class Kind {
    kAssign,    // {place, value}
    kEvaluate,  // {call or atomic}
    kIf,        // {condition}, `body`, `otherwise`
    kFor,       // {start, condition, next} of the counter `variable`, `body`
    kDoWhile,   // The same, but the first iteration is not tested.
    kLet,       // {value or place} is `variable` within `body`.
    kSwitch,    // {selector}. `body` holds the cases, and nothing else.
    kCase,      // {literals...}, or {} for the default. `body` falls through.
    kEndCase,   // Leaves the innermost switch. No loop lies between.
    kBreak,     // Leaves the innermost loop. In GLSL, no switch lies between.
    kContinue,
    kReturn,  // {} or {value}
    kBarrier,
    kUnreachable,  // Never runs.
  };

  Kind kind = Kind::kAssign;
  std::vector<Expr> operands;
  Style style;
  uint32_t variable = 0;
  Block body;
  Block otherwise;

  bool IsLoop() const { return kind == Kind::kFor || kind == Kind::kDoWhile; }
};

enum class Storage {
  kFunction,
  kPrivate,
  kWorkgroup,
  kBuffer,
  kUniform,
  kPushConstant,
  kAddressed,  // The buffer whose address starts the push constants.
};

struct Variable {
  enum class Kind {
    kMemory,   // A global or local variable.
    kValue,    // A by-value parameter, a let or a counter, with no address.
    kPointer,  // A pointer parameter or let.
    // GLSL's parameters, which are copied in and out.
    kIn,
    kOut,
    kInOut,
  };
  enum class Qualifier { kNone, kRestrict, kCoherent, kVolatile };

  Kind kind = Kind::kMemory;
  const Type* type = nullptr;
  Storage storage = Storage::kFunction;
  Layout layout = Layout::kPacked;
  bool writable = true;
  std::optional<Expr> initializer;
  Style style;

  // For buffers.
  uint32_t binding = 0;
  uint32_t memory = 0;  // Its binding, or another one that it overlaps.
  Qualifier qualifier = Qualifier::kNone;

  bool IsBound() const {
    return storage == Storage::kBuffer || storage == Storage::kUniform;
  }
  bool IsBuffer() const { return IsBound() || storage == Storage::kAddressed; }
  // The struct of a buffer, or of each in an array of them.
  const Type* BlockType() const {
    return type->IsArray() ? type->Part(0) : type;
  }
};

struct Function {
  std::vector<uint32_t> parameters;
  std::vector<uint32_t> locals;
  Block body;
  std::optional<Expr> result;  // Returned after `body`.
  Layout result_layout = Layout::kPacked;
};

enum class Language {
  kGlsl,
  kSpirv,  // May use pointers, lets, whole blocks and kReplace.
};

constexpr uint32_t kMaxInvocations = 4;

struct Program {
  uint32_t seed = 0;
  Language language = Language::kGlsl;
  // A basic program has copies, calls, ifs, loops and unsigned 32-bit
  // arithmetic. The others add the code that a scalar optimizer works on.
  bool is_basic = true;
  uint32_t minor_version = 0;  // Of SPIR-V 1.
  uint32_t invocations = 1;
  uint32_t spec_default = 1;
  uint32_t spec_value = 1;
  bool barriers_order_buffers = false;
  bool has_line_information = false;   // OpLine
  bool has_debug_information = false;  // NonSemantic.Shader.DebugInfo.100
  bool has_variable_pointers = false;
  bool has_buffer_blocks = false;  // Storage buffers are in class Uniform.
  // Private and Workgroup pointers go to Function parameters, as from HLSL.
  bool mismatches_storage = false;
  // Stock passes that run first, to make the phis and inserts of optimized
  // code.
  std::vector<const char*> preparation;

  std::shared_ptr<TypeTable> types;
  std::vector<Variable> variables;
  std::vector<uint32_t> globals;
  uint32_t push_constants = 0;      // Their variable, if there is one.
  std::vector<Function> functions;  // Callees first; the last is main.

  // The variable that `place` is a part of, or null if there is none.
  const Variable* RootOf(const Expr& place) const;
  bool IsAddressedBlock(uint32_t variable) const {
    return variables[variable].storage == Storage::kAddressed &&
           variables[variable].kind == Variable::Kind::kMemory;
  }
  // Whether `expr` has an address.
  bool IsPlace(const Expr& expr) const;
};

// A constant scalar or vector whose components all have these bits, or are this
// whole number.
Expr SplatBits(const Type* type, uint64_t bits);
Expr Splat(const Type* type, uint64_t number);

// These visit outer nodes first.
void ForEachExpr(Expr& expr, const std::function<void(Expr&)>& visit);
void ForEachBlock(Block& block, const std::function<void(Block&)>& visit);
void ForEachExpr(Block& block, const std::function<void(Expr&)>& visit);
void ForEachExpr(Function& function, const std::function<void(Expr&)>& visit);

void RemoveUncalledFunctions(Program& program);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_PROGRAM_H_
