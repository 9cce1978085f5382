// An origin is an expression tree that says where each part of a value comes
// from, so that a part can be read or recomputed without the copy.
//
//   S(u.rows[i], 7)           Aggregate(Memory(u, rows, i), Literal 7)
//   for (k...) a[k] = b[k]+x  Mapped(k, Operation(+, Memory(b, k), Value x))

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_

#include <deque>
#include <unordered_map>
#include <vector>

#include "passes/ir/access_path.h"
#include "passes/ir/control_flow.h"
#include "passes/ir/memory_operands.h"
#include "passes/origins/refusal.h"

namespace spvdirect {

struct Origin;
using OriginList = std::vector<const Origin*>;

// The read point of memory in a template. It is later than any real point, so
// OriginAlgebra::Transform replaces it with that of the call.
constexpr Point kNeverRead = UINT32_MAX;

struct MemoryRead {
  Point at = 0;  // The origin is the memory's contents at this point.
  MemoryOperands operands;
  bool non_uniform = false;
  // The original program loads all of it at `at`, so a load there is safe.
  bool loaded = false;
  // Set by FindAvailability: load before this instruction, not at the use.
  Instruction* early = nullptr;
};

struct Origin {
  enum Kind {
    kUnknown,    // `refusal` says why.
    kLiteral,    // The integer `number`.
    kNull,       // Zeros.
    kValue,      // The instruction `id`.
    kExtract,    // A part of a value: the value, then indices.
    kMemory,     // A part of memory: the root, then indices.
    kTable,      // A part of a constant: the constant, then indices.
    kAggregate,  // One operand for each part.
    kPatch,      // An insert: a base, an index, and the new part.
    kMapped,     // An array: a kCounter, and the element at that index.
    kCounter,    // The bound variable of a kMapped.
    kOperation,  // The operation of `inst`, on these operands.
    kAffine,     // The operand times `number`, plus `offset`.
    kClamp,      // The operand if it is in bounds of the type `id`, else 0.
    // An index, the origin if that is one of the `offset` integers from
    // `number` on, and the origin if not.
    kInRange,
    // An index, and the origin if that passes the loop test `inst`. Else it is
    // not known.
    kGuarded,
    kMerge,  // A phi or select of indices, at the label or select `inst`.
    kSlot,   // A placeholder for a value that crosses a call.
  };

  Kind kind = kUnknown;
  // A user converts to the type that it wants. 0 is an integer of any type.
  Id type = 0;
  OriginList operands;
  Id id = 0;
  int64_t number = 0;
  int32_t offset = 0;
  Instruction* inst = nullptr;
  MemoryRead read;
  Refusal refusal;

  // Derived from the operands.
  bool complete = true;  // No part is unknown.
  bool constant = false;
  bool reads_memory = false;
  bool reads_addresses = false;
  uint32_t size = 1;  // As a tree.
  uint32_t depth = 0;
  OriginList counters;  // Its free counters, which no kMapped inside it binds.

  bool is(Kind other) const { return kind == other; }
  bool closed() const { return counters.empty(); }
};

// Work limits: a larger origin becomes kUnknown.
constexpr uint32_t kMaxOriginSize = 1 << 16;
constexpr uint32_t kMaxOriginDepth = kMaxTypeDepth + 64;

// The in-operands of an operation that are values.
std::vector<uint32_t> ValueOperands(const ModuleIndex& module,
                                    const Instruction* inst);
// The type that `parent` needs of an operand, or 0 for any integer.
Id OperandType(const ModuleIndex& module, const Origin& parent, size_t operand);
// The bits that an index needs: 32, or 64 if it is that wide.
uint32_t IndexWidth(const ModuleIndex& module, const Origin& index);
// The operand that a kInRange gives for a known index.
size_t ChosenOperand(const Origin& in_range, int64_t index);
// `memory` must be a kMemory whose root is an id, not a slot.
Place PlaceOf(const Origin& memory);

// Whether `root` points into a descriptor heap or an untyped buffer, and is
// made of globals and indices alone, so that other code can make it again.
bool IsSelectedBuffer(const ModuleIndex& module, Id root);

// Makes origins, and owns them.
class OriginPool {
 public:
  explicit OriginPool(const ModuleIndex& module) : module_(module) {}
  OriginPool(const OriginPool&) = delete;

  const Origin* Make(Origin origin);
  const Origin* Make(Origin::Kind kind, Id type, OriginList operands = {});
  const Origin* WithOperands(const Origin& origin, OriginList operands);
  const Origin* Unknown(Refusal::Reason reason,
                        const Instruction* blocker = nullptr);
  const Origin* Literal(int64_t value);
  const Origin* Value(Id id);
  const Origin* Memory(const AccessPath& path, const MemoryRead& read = {});
  // The operations that make a root for which IsSelectedBuffer holds.
  const Origin* SelectedBuffer(Id root);

 private:
  const ModuleIndex& module_;
  std::deque<Origin> origins_;
  std::unordered_map<int64_t, const Origin*> literals_;
  std::unordered_map<Id, const Origin*> values_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_
