// Numbers a function's instructions, so that dominance, loops and "between"
// are comparisons of integers.
//
// SPIRV-Tools' CFG and dominator analyses cover the whole module and are
// dropped as a whole, which would make each clone cost a pass over all others.

#ifndef SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_
#define SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_

#include <unordered_map>
#include <vector>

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
  const Block* latch = nullptr;  // Set for the header of a loop.
  // The header of the innermost loop. A header is in its own loop.
  const Block* loop = nullptr;
  const Block* outer_loop = nullptr;  // Of a header.
  // Whether a construct can be left other than through its merge block.
  bool escapes = false;
  // Blocks of one region run one after the other, each exactly as often.
  const Block* region = nullptr;

  const Block* dominator = nullptr;
  std::vector<const Block*> frontier;
  uint32_t tree_begin = 0;  // The range that it dominates, in preorder.
  uint32_t tree_end = 0;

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

class ControlFlow {
 public:
  explicit ControlFlow(Function& function);
  ControlFlow(const ControlFlow&) = delete;

  const std::vector<Block>& blocks() const { return blocks_; }
  Point end() const { return static_cast<Point>(instructions_.size()); }
  Instruction* At(Point point) const { return instructions_[point]; }
  const Block* BlockAt(Point point) const { return block_at_[point]; }
  const Block* BlockOf(Id label) const { return block_of_.at(label); }
  bool Contains(const Instruction* inst) const {
    return points_.count(inst->unique_id());
  }
  // The entry, for what is defined outside the function's blocks.
  Point PointOf(const Instruction* inst) const;

  bool Dominates(Point a, Point b) const;
  // Whether a loop holds `inner` and not `outer`.
  bool InLoopWithout(Point inner, Point outer) const;

 private:
  Block& Mutable(const Block* block) { return blocks_[block - blocks_.data()]; }
  void Number(const std::vector<BasicBlock*>& order);
  void Link();
  void FindDominators();
  void FindLoops();
  void FindRegions();

  std::vector<Block> blocks_;
  std::vector<Instruction*> instructions_;
  std::vector<const Block*> block_at_;
  std::unordered_map<Id, const Block*> block_of_;
  // By unique id, whose order is close to that of the code: lookups stay in
  // cache.
  std::unordered_map<uint32_t, Point> points_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CONTROL_FLOW_H_
