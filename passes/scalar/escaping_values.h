// Lets a pass change the paths out of a construct. The values that are defined
// inside and used outside go through variables meanwhile, and promotion then
// places the phis that the new paths need.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_ESCAPING_VALUES_H_
#define SPIRV_DIRECT_PASSES_SCALAR_ESCAPING_VALUES_H_

#include <functional>
#include <unordered_set>
#include <vector>

#include "passes/ir/control_flow.h"
#include "passes/ir/editor.h"

namespace spvdirect {

// Variables that live only while a pass runs.
class Temporaries {
 public:
  Temporaries(Editor& editor, Function& function)
      : editor_(editor), function_(function) {}

  Id Add(Id type) {
    return *variables_.insert(editor_.AddLocal(function_, type)).first;
  }
  // Also removes unreachable blocks.
  void Promote();

 private:
  Editor& editor_;
  Function& function_;
  std::unordered_set<Id> variables_;
};

// For a `block` that is about to be entered only from the new block `entry`:
// gives its phis their inputs through temporaries. A back edge stays as it is.
void DemotePhis(Editor& editor, Temporaries& temporaries,
                const ControlFlow& flow, const Block& block, BasicBlock& entry);
bool CanDemotePhis(const ModuleIndex& module, const Block& block);

class EscapingValues {
 public:
  // Of the blocks in [first, end). `scope_of` gives the header of the construct
  // that is about to change around a block, or null.
  EscapingValues(const ModuleIndex& module, const ControlFlow& flow,
                 const Block* first, const Block* end,
                 std::function<const Block*(const Block&)> scope_of);

  // False if a resource escapes that cannot be made again where it is used.
  bool can_demote() const { return can_demote_; }
  // Changes no edge, and so leaves the blocks of `flow` as they are.
  void Demote(Editor& editor, Temporaries& temporaries);

 private:
  struct Escape {
    Instruction* def;
    Use use;
    Instruction* before;  // Where the use needs the value.
  };

  const Block* ScopeOf(const Instruction* def) const;
  bool CanMakeAgain(const Instruction* def, int depth) const;
  Id ValueOutside(Editor& editor, Temporaries& temporaries, Instruction* def,
                  Instruction* before);

  const ModuleIndex& module_;
  const ControlFlow& flow_;
  std::function<const Block*(const Block&)> scope_of_;
  std::vector<Escape> escapes_;
  bool can_demote_ = true;
  IdMap<Id> variable_of_;
  IdMap<Id> original_of_;  // For each result of ValueOutside.
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_ESCAPING_VALUES_H_
