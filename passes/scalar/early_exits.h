// Replaces the early exits of a region with nested ifs. An early exit is a
// `return`, a `continue` or a switch's `break` that stands inside another
// construct.
//
// Where only one path goes on, the code after the construct moves into it:
//
//   if (c) return; rest   =>   if (!c) rest
//
// Otherwise the exit sets a flag, and leaves one construct after the other:
//
//   if (a) { if (b) return; x }      if (a) { if (b) left = true; else x }
//   rest                        =>   if (!left) rest

#ifndef SPIRV_DIRECT_PASSES_SCALAR_EARLY_EXITS_H_
#define SPIRV_DIRECT_PASSES_SCALAR_EARLY_EXITS_H_

#include <optional>
#include <vector>

#include "passes/ir/control_flow.h"
#include "passes/ir/editor.h"
#include "passes/scalar/escaping_values.h"

namespace spvdirect {

struct ExitRegion {
  // The loop or switch whose body it is; null for a function.
  const Block* header;
  const Block* first;
  const Block* end;
  // Where the exits go; null if they are returns.
  const Block* target;
};

class ExitPlan {
 public:
  enum class Form {
    kNested,
    // The exits become breaks, out of a switch that the caller puts around the
    // region. That adds only one level of nesting.
    kBreaks,
  };

  // The function has no unreachable code. Gives nothing if the result would
  // need a phi of a resource, or nest too deeply.
  static std::optional<ExitPlan> Make(const ModuleIndex& module,
                                      const ControlFlow& flow,
                                      const ExitRegion& region, Form form);

  const ExitRegion& region() const { return region_; }
  bool has_early_exit() const { return has_early_exit_; }
  bool needs_flag() const { return needs_flag_; }
  // For EscapingValues: the innermost construct around `block` after which the
  // flag is tested. Only values from those can stop dominating their uses.
  const Block* FlaggedAround(const Block& block) const;

  // Leads all exits to `end`, a new block, which the caller has ended with a
  // return or a branch to the target. Escaping values must be demoted.
  void Apply(Editor& editor, Temporaries& temporaries, BasicBlock& end) const;

 private:
  // A new merge block, which exits pass through on their way to `outer`.
  struct Join {
    size_t outer;
    uint32_t depth;
    // Of a loop or a switch, and so can be branched to from inner ifs.
    bool is_break_target;
  };
  // The joins are given by their index. The region's end is the first.
  struct BlockPlan {
    bool is_exit = false;
    bool holds_exit = false;  // In the construct that it heads, or will head.
    bool is_flagged = false;  // The flag is tested at its merge block.
    std::optional<size_t> join;  // The innermost around the block.
    size_t inner_join = 0;       // The same for the targets of its branch.
    const Block* flagged_around = nullptr;
  };

  ExitPlan(const ControlFlow& flow, const ExitRegion& region);

  bool Contains(const Block* block) const {
    return region_.first <= block && block < region_.end;
  }
  BlockPlan& Of(const Block* block) { return blocks_[block - region_.first]; }
  const BlockPlan& Of(const Block* block) const {
    return blocks_[block - region_.first];
  }
  bool FindExits();
  bool PlaceJoins(const Block& block);
  bool JoinsNestedCode(const Block& block) const;
  size_t AddJoin(size_t outer, bool is_break_target);
  bool CanCarryValues(const ModuleIndex& module) const;

  friend class ExitRewriter;

  const ControlFlow* flow_;
  ExitRegion region_;
  std::vector<BlockPlan> blocks_;
  std::vector<Join> joins_;
  bool has_early_exit_ = false;
  bool needs_flag_ = false;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_EARLY_EXITS_H_
