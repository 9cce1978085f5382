// A fill is a group of stores to an array with no read among them, so that
// they can take effect at one moment. What it writes is known up to a choice
// between a few patches, and up to a few run-time values.

#ifndef SPIRV_DIRECT_PASSES_TABLES_FILLS_H_
#define SPIRV_DIRECT_PASSES_TABLES_FILLS_H_

#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "passes/analysis/function_analysis.h"
#include "passes/tables/scalars.h"

namespace spvdirect {

// What one scalar of an array holds.
struct Cell {
  enum Kind {
    kUndefined,
    kConstant,  // The scalar constant `id`; zero if that is 0.
    kSlot,      // The run-time value that is kept in slot number `id`.
    kVaries,    // It depends on the path that was taken.
  };

  Kind kind = kUndefined;
  Id id = 0;

  bool operator==(const Cell& other) const {
    return kind == other.kind && id == other.id;
  }
  bool operator!=(const Cell& other) const { return !(*this == other); }
  bool operator<(const Cell& other) const {
    return std::tie(kind, id) < std::tie(other.kind, other.id);
  }
};

// The cells that are written, by offset.
using Patch = std::map<uint32_t, Cell>;

// How the number of the patch that applies is computed.
struct PatchChoice {
  enum Kind {
    kFixed,   // It is `number`.
    kPhi,     // One of `inputs`, as the phi `inst` chooses.
    kSelect,  // One of two `inputs` by `operand`, as the select `inst` chooses.
    kKey,     // The unsigned minimum of `operand` and `number`.
  };

  Kind kind = kFixed;
  uint32_t number = 0;
  Scalar operand;
  Instruction* inst = nullptr;
  std::vector<PatchChoice> inputs;
};

struct Fill {
  Id root = 0;
  // It takes effect just before this. Null for the initializer of `root`.
  Instruction* position = nullptr;
  std::vector<Patch> patches;
  PatchChoice choice;
  std::vector<std::pair<uint32_t, Scalar>> slot_values;
};

// The places where a family's run-time values are kept, in place of the array.
struct Slots {
  std::vector<Id> types;
  // By type, those that every fill of the whole array may use. Any other fill
  // needs slots of its own, since cells that it leaves still refer to these.
  std::map<Id, std::vector<uint32_t>> shared;
};

// Describes the fills in one function.
class FillReader {
 public:
  FillReader(FunctionAnalysis& analysis, ScalarLayout& layout)
      : analysis_(analysis), module_(analysis.module), layout_(layout) {}

  // `stores` are in one block, in order.
  std::optional<Fill> OfStores(const std::vector<Instruction*>& stores,
                               Slots& slots);
  std::optional<Fill> OfInitializer(const Instruction* variable);
  // Empty unless `store` writes only constants.
  std::optional<Patch> ConstantsOf(const Instruction* store);

 private:
  using Scalars = std::map<uint32_t, Scalar>;

  Scalar Trace(Scalar scalar);
  void AddScalars(Id value, uint32_t first, Scalars& scalars);
  void AddStore(const Instruction* store, Scalars& scalars);
  std::optional<Cell> ConstantCell(const Scalar& scalar) const;
  std::optional<Patch> ConstantPatch(const Scalars& scalars) const;
  bool SplitAtJoins(const Scalars& scalars, Fill& fill, PatchChoice& choice,
                    size_t& budget);
  std::vector<Scalars> InputsOfPhis(const Scalars& scalars,
                                    const Instruction* phi);
  std::vector<Scalars> InputsOfSelects(const Scalars& scalars,
                                       const Scalar& condition);
  Scalar ConditionOf(const Scalar& selected);
  bool PutValuesInSlots(const Scalars& scalars, Fill& fill, Slots& slots);

  FunctionAnalysis& analysis_;
  const ModuleIndex& module_;
  ScalarLayout& layout_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_FILLS_H_
