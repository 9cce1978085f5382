// Decides which functions are smaller inlined than called.

#ifndef SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_
#define SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_

#include <unordered_map>
#include <unordered_set>

#include "passes/ir/call_graph.h"

namespace spvdirect {

class CalleeChooser {
 public:
  explicit CalleeChooser(const ModuleIndex& module) : module_(module) {}

  // The functions whose copies take fewer words than their definition and their
  // calls do, and those that must be inlined to be legal. What will fold in the
  // copies is not counted. Inline them before choosing again.
  std::unordered_set<Id> Choose(const CallGraph& graph);

 private:
  struct Size {
    int64_t words = 0;
    int64_t inlined_calls = 0;  // Ever, at any depth.
  };

  // With the chosen callees inlined.
  Size SizeOfBody(const Function& function,
                  const std::unordered_set<Id>& chosen) const;

  const ModuleIndex& module_;
  std::unordered_map<Id, Size> sizes_;  // Of one copy of each function.
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SIZE_INLINE_CHOICE_H_
