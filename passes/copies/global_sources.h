// Reads a Private array from the read-only memory that it is a copy of.

#ifndef SPIRV_DIRECT_PASSES_COPIES_GLOBAL_SOURCES_H_
#define SPIRV_DIRECT_PASSES_COPIES_GLOBAL_SOURCES_H_

#include <optional>
#include <set>
#include <unordered_set>
#include <vector>

#include "passes/utils/workspace.h"

namespace spvdirect {

struct GlobalUses {
  std::vector<Instruction*> stores;
  std::vector<Use> loads;
  bool others = false;  // Calls that may read it, but do not write it.
};

// The stores that every invocation of the entry point makes.
class CertainStores {
 public:
  explicit CertainStores(const ModuleFacts& facts) : facts_(facts) {}

  bool Contains(const Instruction* store) {
    if (!stores_) Collect();
    return stores_->count(store);
  }

 private:
  void Collect();

  const ModuleFacts& facts_;
  std::optional<std::unordered_set<const Instruction*>> stores_;
};

// Moves the definition of `id`, and all that it needs, before `variable`.
// `earlier` holds the ids that are known to be there.
void DefineBefore(Editor& editor, Id id, Instruction* variable,
                  std::unordered_set<Id>& earlier);

// Redirects the loads if it can. The caller then deletes the stores, and lists
// the globals that were `added` in the entry point's interface.
bool ReadFromSource(Workspace& workspace, Id variable, const GlobalUses& uses,
                    CertainStores& certain, std::unordered_set<Id>& earlier,
                    std::set<Id>& added);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_GLOBAL_SOURCES_H_
