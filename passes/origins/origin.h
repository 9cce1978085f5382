// An origin says where a value comes from, part by part, and so how to get any
// part of it without the copy that holds it.
//
//   S(u.rows[i], 7)           Aggregate(Memory(u, rows, i), Literal 7)
//   for (k...) a[k] = b[k]+x  Mapped(k, Operation(+, Memory(b, k), Value x))

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_

#include <deque>
#include <unordered_map>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/ir/access_path.h"
#include "passes/ir/control_flow.h"
#include "passes/origins/refusal.h"

namespace spvdirect {

struct Origin;
using OriginList = std::vector<const Origin*>;

// Later than any point: for memory in a template, which each use dates anew.
constexpr Point kNeverRead = UINT32_MAX;

struct MemoryRead {
  Point at = 0;  // The origin is what the memory held here.
  MemoryOperands operands;
  bool non_uniform = false;
  // The program itself loads all of it there, so a load there is always right.
  bool loaded = false;
  // Set by placement: load it before this instruction, and not at the use.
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
    kPatch,      // A base, an index, and what replaces the part there.
    kMapped,     // A counter, and the element that each count gives.
    kCounter,
    kOperation,  // `inst` again, on these operands.
    kAffine,     // The operand times `number`, plus `offset`.
    kClamp,      // The operand, if it is in the range of the type `id`.
    kMerge,      // One index for each input of `inst`: a select, or a block.
    kSlot,       // Filled in on the other side of a call.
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
  OriginList counters;  // Those that a kMapped around it must supply.

  bool is(Kind other) const { return kind == other; }
  bool closed() const { return counters.empty(); }
};

// Larger origins count as unknown, which bounds all work on one.
constexpr uint32_t kMaxOriginSize = 1 << 16;
constexpr uint32_t kMaxOriginDepth = kMaxTypeDepth + 64;

// The in-operands of an operation that are values.
std::vector<uint32_t> ValueOperands(const ModuleIndex& module,
                                    const Instruction* inst);
// The type that `parent` needs of an operand, or 0 for any integer.
Id OperandType(const ModuleIndex& module, const Origin& parent, size_t operand);
// The bits that an index needs: 32, or 64 if it is that wide.
uint32_t IndexWidth(const ModuleIndex& module, const Origin& index);
// `memory` is a kMemory whose root is a kValue.
Place PlaceOf(const Origin& memory);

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

 private:
  const ModuleIndex& module_;
  std::deque<Origin> origins_;
  std::unordered_map<int64_t, const Origin*> literals_;
  std::unordered_map<Id, const Origin*> values_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_H_
