// Plans how the variables of a function are split. A struct or an array is
// split where it is accessed, so that the work follows the accesses and not the
// type.
//
//   s.a = x; s.b[i] = y; f(s)   =>   a value for s.a, a variable for s.b, and
//   one
//                                    value for the rest of s

#ifndef SPIRV_DIRECT_PASSES_SCALAR_PARTITION_H_
#define SPIRV_DIRECT_PASSES_SCALAR_PARTITION_H_

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "passes/ir/control_flow.h"

namespace spvdirect {

// A variable, or a part of one that is selected by constants.
struct VariablePart {
  Id type = 0;
  VariablePart* parent = nullptr;
  uint32_t index = 0;  // In the parent.
  std::map<uint32_t, VariablePart*> children;
  bool is_split = false;   // Its children are kept apart from it.
  bool in_memory = false;  // It is indexed at run time, and stays a variable.
  bool holds_memory = false;  // It, or a part of it, is in memory.

  // The indices that lead to it from `ancestor`, or from the variable.
  std::vector<uint32_t> PathFrom(const VariablePart* ancestor = nullptr) const;
  // The outermost part around it, itself included, that is not split; or
  // itself.
  VariablePart* Holder();
};

struct PartAccess {
  Instruction* inst;  // An OpLoad or an OpStore.
  Point at;
  VariablePart*
      part;  // With a run-time index, the array or vector that it indexes.
};

struct Partition {
  Instruction* variable;
  VariablePart* whole;
  std::vector<PartAccess> accesses;    // In the order of their points.
  std::vector<Instruction*> pointers;  // Its access chains, in that order too.
  bool escapes = false;
};

class Partitions {
 public:
  // The function has no unreachable code.
  Partitions(const ModuleIndex& module, const ControlFlow& flow,
             const std::function<bool(Id variable)>& is_candidate);

  // Of the variables that can become values, in whole or in part.
  const std::vector<Partition*>& promotable() const { return promotable_; }

 private:
  struct Pointer {
    Partition* partition = nullptr;
    VariablePart* part = nullptr;
    bool is_exact = true;  // It points to the part, and not somewhere into it.
  };

  void AddUse(Instruction* user, uint32_t operand, Point at, Pointer pointer);
  VariablePart* ChildOf(VariablePart& part, uint32_t index);
  bool Plan(Partition& partition);
  void Split(VariablePart& part, bool has_several_values);

  const ModuleIndex& module_;
  std::deque<VariablePart> parts_;
  std::deque<Partition> partitions_;
  IdMap<Pointer> pointers_;
  std::vector<Partition*> promotable_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_PARTITION_H_
