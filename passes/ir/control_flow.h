// Numbers a function's instructions, so that dominance, loops and "between"
// are comparisons of integers.
//
// SPIRV-Tools' CFG and dominator analyses cover the whole module and are
// dropped as a whole, which would make each clone cost a pass over all others.

#ifndef SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_
#define SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_

#include <optional>
#include <vector>

#include "passes/ir/id_map.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

// The moment just before an instruction. Points follow the structured order, in
// which a construct is one range and only back edges lead to lower points.
using Point = uint32_t;

struct Block {
  BasicBlock* code = nullptr;
  Point begin = 0;
  Point last = 0;  // The terminator.
  bool reachable = false;
  std::vector<const Block*> predecessors;  // The reachable ones.
  std::vector<const Block*> dead_predecessors;
  std::vector<const Block*> successors;
  const Block* merge = nullptr;
  const Block* continue_target =
      nullptr;  // Also set where the back edge is dead.
  // The header of the innermost construct around it. A header is not in its
  // own.
  const Block* parent = nullptr;
  uint32_t depth = 0;        // The number of constructs around it.
  bool in_continue = false;  // One of those is a loop's continue construct.
  bool is_merge = false;
  bool is_continue_target = false;
  const Block* latch = nullptr;  // Set for the header of a loop.
  // The header of the innermost loop. A header is in its own loop.
  const Block* loop = nullptr;
  const Block* outer_loop = nullptr;  // Of a header.
  // Whether a construct can be left other than through its merge block.
  bool escapes = false;
  // Blocks with the same `region` are control equivalent: if one runs, the
  // others run too, and as often.
  const Block* region = nullptr;

  const Block* dominator = nullptr;
  std::vector<const Block*> frontier;
  uint32_t tree_begin = 0;  // The range that it dominates, in preorder.
  uint32_t tree_end = 0;

  Id id() const { return code->id(); }
  Instruction* terminator() const { return code->terminator(); }
  bool is_switch() const { return terminator()->opcode() == spv::Op::OpSwitch; }
  bool is_if() const { return merge && !continue_target && !is_switch(); }
  bool Dominates(const Block* other) const {
    return tree_begin <= other->tree_begin && other->tree_begin < tree_end;
  }
  // The OpLoopMerge of each loop around the block.
  std::vector<Instruction*> LoopMerges() const;
  // Of a header.
  bool Encloses(Point point) const {
    return begin <= point && point < merge->begin;
  }
};

// Reverse postorder, with each merge block after the whole of its construct.
// Blocks that not even a merge instruction names come last.
std::vector<BasicBlock*> StructuredOrder(Function& function);

class ControlFlow {
 public:
  explicit ControlFlow(Function& function);
  ControlFlow(const ControlFlow&) = delete;

  const std::vector<Block>& blocks() const { return blocks_; }
  Point end() const { return static_cast<Point>(instructions_.size()); }
  Instruction* At(Point point) const { return instructions_[point]; }
  const Block* BlockAt(Point point) const { return block_at_[point]; }
  const Block* BlockOf(Id label) const { return *block_of_.Find(label); }
  // By the position in blocks().
  size_t IndexOf(const Block* block) const { return block - blocks_.data(); }
  bool Contains(const Instruction* inst) const {
    return Points().Find(inst->unique_id());
  }
  // The entry, for what is defined outside the function's blocks.
  Point PointOf(const Instruction* inst) const;

  bool Dominates(Point a, Point b) const;
  // Whether `inner` is in a loop that `outer` is outside of, and so may run
  // more often.
  bool InLoopWithout(Point inner, Point outer) const;

 private:
  Block& Mutable(const Block* block) { return blocks_[block - blocks_.data()]; }
  void Number(const std::vector<BasicBlock*>& order);
  const IdMap<Point>& Points() const;  // By unique id, and made on demand.
  void Link();
  void FindDominators();
  void FindLoops();
  void FindRegions();

  std::vector<Block> blocks_;
  std::vector<Instruction*> instructions_;
  std::vector<const Block*> block_at_;
  IdMap<const Block*> block_of_;
  mutable std::optional<IdMap<Point>> points_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_
