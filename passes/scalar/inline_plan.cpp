#include "passes/scalar/inline_plan.h"

#include <algorithm>
#include <unordered_map>

namespace spvdirect {
namespace {

// The module may grow to this many instructions, or by this factor if that is
// more.
constexpr uint64_t kFreeInstructions = 200000;
constexpr uint64_t kMaxGrowth = 4;

}  // namespace

std::unordered_set<Id> ChooseCalleesToInline(const ModuleIndex& module,
                                             const CallGraph& graph) {
  std::unordered_map<Id, uint64_t> own_size;
  uint64_t before = 0;
  for (const Function* function : graph.top_down())
    before += own_size[function->result_id()] =
        InstructionCount(module, *function);
  const uint64_t limit = std::max(kFreeInstructions, kMaxGrowth * before);

  for (uint64_t largest = limit;; largest /= 2) {
    std::unordered_set<Id> chosen;
    std::unordered_map<Id, uint64_t> inlined_size;
    uint64_t after = 0;
    for (Function* function : graph.bottom_up()) {
      const Id id = function->result_id();
      uint64_t size = own_size[id];
      for (Id callee : graph.Callees(id)) size += inlined_size[callee];
      const bool is_chosen =
          !function->IsDeclaration() && !graph.IsRecursive(id) &&
          !(function->control_mask() &
            uint32_t(spv::FunctionControlMask::DontInline)) &&
          (size <= largest || HasOneCall(module, id));
      if (is_chosen) {
        chosen.insert(id);
        inlined_size[id] = size;
      }
      if (!is_chosen || IsExternal(module, id)) after += size;
    }
    if (after <= limit || largest == 0) return chosen;
  }
}

}  // namespace spvdirect
