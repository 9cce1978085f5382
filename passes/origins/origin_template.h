// Carries origins across a call. A template is an origin's static shape, which
// caller and callee both know, with slots for the values that one passes to the
// other.
//
//   Memory(S, rows, i, cells, j)   =>   S_rows_X_cells_X, with slots i and j

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_TEMPLATE_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_TEMPLATE_H_

#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/analysis/aliasing.h"
#include "passes/origins/origin.h"

namespace spvdirect {

struct Slot {
  enum Role {
    kBase,   // A pointer to a local. All paths from one root share a slot.
    kIndex,  // Any integer type.
    kValue,
    kUniformIndex,
  };

  Role role;
  Id type;
  const Origin* origin;  // On the side that computes it.
};

// Shapes with equal keys differ only in their slots.
using ShapeKey = std::vector<int64_t>;

class TemplateBuilder {
 public:
  enum Direction { kArguments, kResult };

  // The shapes go into `pool`, and do not refer to the origins given.
  TemplateBuilder(const ModuleIndex& module, const Aliasing& aliasing,
                  OriginPool& pool, Direction direction)
      : module_(module),
        aliasing_(aliasing),
        pool_(pool),
        direction_(direction) {}

  // The shape of a value of `type`, or of a pointer to `memory`.
  const Origin* AddValue(const Origin* origin, Id type);
  const Origin* AddPointer(const Origin* memory);
  // Adds a separator to a key that is built from several origins.
  void AddMark(int64_t mark) { key_.push_back(mark); }

  const std::vector<Slot>& slots() const { return slots_; }
  const ShapeKey& key() const { return key_; }
  const std::vector<std::string>& names() const { return names_; }

 private:
  const Origin* AddShape(const Origin* origin);
  const Origin* AddMemory(const Origin* memory, bool for_pointer);
  const Origin* AddSelectedBuffer(const Origin* pointer);
  const Origin* AddSlot(Slot::Role role, Id type, const Origin* origin);
  const Origin* Copy(const Origin* origin, OriginList operands);
  bool IsPassedWhole(const Origin* origin, Id type) const;

  const ModuleIndex& module_;
  const Aliasing& aliasing_;
  OriginPool& pool_;
  Direction direction_;
  std::vector<Slot> slots_;
  ShapeKey key_;
  std::vector<std::string> names_;
  std::unordered_map<const Origin*, std::pair<const Origin*, int64_t>>
      counters_;
};

// What a function returns, in terms that its callers can use.
struct ReturnedOrigin {
  explicit ReturnedOrigin(const ModuleIndex& module) : pool(module) {}

  OriginPool pool;
  const Origin* shape = nullptr;
  // For each slot, the parameter that it equals; nullopt if the callee computes
  // it.
  std::vector<std::optional<uint32_t>> parameter_of;
  // The array bytes that the callee copies to build the result.
  uint64_t copy_bytes = 0;
  // The caller can compute the result from the arguments, and delete the call.
  bool transparent = false;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_TEMPLATE_H_
