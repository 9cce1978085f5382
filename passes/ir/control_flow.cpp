#include "passes/ir/control_flow.h"

#include <algorithm>

namespace spvdirect {
namespace {

// Reverse postorder, with each merge block after the whole of its construct.
// Blocks that not even a merge instruction names come last.
std::vector<BasicBlock*> StructuredOrder(Function& function) {
  std::unordered_map<Id, BasicBlock*> unvisited;
  for (BasicBlock& block : function) unvisited[block.id()] = &block;
  std::vector<BasicBlock*> order;
  // A label to visit, or else a block whose successors are done.
  std::vector<std::pair<Id, BasicBlock*>> stack{{function.begin()->id(), {}}};
  while (!stack.empty()) {
    const auto [label, finished] = stack.back();
    stack.pop_back();
    if (finished) order.push_back(finished);
    const auto found = unvisited.find(label);
    if (found == unvisited.end()) continue;
    const BasicBlock& block = *found->second;
    stack.emplace_back(0, found->second);
    unvisited.erase(found);
    block.ForEachSuccessorLabel(
        [&](Id to) { stack.emplace_back(to, nullptr); });
    stack.emplace_back(block.ContinueBlockIdIfAny(), nullptr);
    stack.emplace_back(block.MergeBlockIdIfAny(), nullptr);
  }
  std::reverse(order.begin(), order.end());
  for (BasicBlock& block : function) {
    if (unvisited.count(block.id())) order.push_back(&block);
  }
  return order;
}

const Block* CommonDominator(const Block* a, const Block* b) {
  while (a != b) {
    if (a < b) std::swap(a, b);
    a = a->dominator;
  }
  return a;
}

}  // namespace

std::vector<Instruction*> Block::LoopMerges() const {
  std::vector<Instruction*> merges;
  for (const Block* header = loop; header; header = header->outer_loop) {
    merges.push_back(header->code->GetLoopMergeInst());
  }
  return merges;
}

ControlFlow::ControlFlow(Function& function) {
  Number(StructuredOrder(function));
  Link();
  FindDominators();
  FindLoops();
  FindRegions();
}

void ControlFlow::Number(const std::vector<BasicBlock*>& order) {
  blocks_.resize(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    Block& block = blocks_[i];
    block.code = order[i];
    block.begin = end();
    block_of_[order[i]->id()] = &block;
    for (Instruction& inst : *order[i]) {
      instructions_.push_back(&inst);
      block_at_.push_back(&block);
    }
    block.last = end() - 1;
  }
  points_.reserve(end());
  for (Point point = 0; point < end(); ++point) {
    points_[At(point)->unique_id()] = point;
  }
}

void ControlFlow::Link() {
  blocks_[0].reachable = true;
  for (Block& block : blocks_) {
    const BasicBlock& code = *block.code;
    if (code.MergeBlockIdIfAny()) {
      block.merge = BlockOf(code.MergeBlockIdIfAny());
    }
    code.ForEachSuccessorLabel([&](Id label) {
      Block& to = Mutable(BlockOf(label));
      auto& sources = block.reachable ? to.predecessors : to.dead_predecessors;
      if (!sources.empty() && sources.back() == &block) return;
      sources.push_back(&block);
      if (!block.reachable) return;
      to.reachable = true;
      block.successors.push_back(&to);
      if (&to <= &block) to.latch = &block;
    });
  }
}

void ControlFlow::FindDominators() {
  // Structured control flow is reducible, so back edges change nothing.
  for (Block& block : blocks_) {
    for (const Block* from : block.predecessors) {
      if (from >= &block) continue;
      block.dominator =
          block.dominator ? CommonDominator(from, block.dominator) : from;
    }
  }
  std::vector<uint32_t> size(blocks_.size(), 1);
  for (size_t i = blocks_.size(); i-- > 0;) {
    if (const Block* parent = blocks_[i].dominator) {
      size[parent - blocks_.data()] += size[i];
    }
  }
  // tree_end grows as the children are placed.
  uint32_t next_tree = 0;
  for (size_t i = 0; i < blocks_.size(); ++i) {
    Block& block = blocks_[i];
    uint32_t& next =
        block.dominator ? Mutable(block.dominator).tree_end : next_tree;
    block.tree_begin = next;
    block.tree_end = next + 1;
    next += size[i];
  }
  for (const Block& block : blocks_) {
    for (const Block* from : block.predecessors) {
      for (; from != block.dominator; from = from->dominator) {
        std::vector<const Block*>& frontier = Mutable(from).frontier;
        if (!frontier.empty() && frontier.back() == &block) break;
        frontier.push_back(&block);
      }
    }
  }
}

void ControlFlow::FindLoops() {
  std::vector<const Block*> open;  // The constructs around the current block.
  const Block* loop = nullptr;
  for (Block& block : blocks_) {
    while (!open.empty() && !open.back()->Encloses(block.begin)) {
      if (open.back() == loop) loop = loop->outer_loop;
      open.pop_back();
    }
    if (block.merge) open.push_back(&block);
    if (block.latch) {
      block.outer_loop = loop;
      loop = &block;
    }
    block.loop = loop;
    if (!block.reachable) continue;
    for (auto header = open.rbegin(); header != open.rend(); ++header) {
      const auto stays = [&](const Block* to) {
        return *header <= to && to <= (*header)->merge;
      };
      if (!block.successors.empty() &&
          std::all_of(block.successors.begin(), block.successors.end(),
                      stays)) {
        break;
      }
      Mutable(*header).escapes = true;
    }
  }
}

void ControlFlow::FindRegions() {
  for (Block& block : blocks_) {
    // What runs once for each entry into the block, or into its loop.
    const Block* entry = block.region ? block.region : &block;
    block.region = block.latch ? &block : entry;
    if (block.latch && entry == &block) entry = block.merge;
    if (block.merge && !block.escapes) {
      const bool closed = std::all_of(
          block.merge->predecessors.begin(), block.merge->predecessors.end(),
          [&](const Block* from) {
            return from >= block.merge || block.Encloses(from->begin);
          });
      if (closed) Mutable(block.merge).region = entry;
    }
    if (block.successors.size() != 1) continue;
    const Block* next = block.successors[0];
    if (next > &block && next->region == nullptr &&
        next->predecessors.size() == (next->latch ? 2 : 1) &&
        (!block.loop || block.loop->Encloses(next->begin))) {
      Mutable(next).region = block.region;
    }
  }
}

Point ControlFlow::PointOf(const Instruction* inst) const {
  const auto found = points_.find(inst->unique_id());
  return found == points_.end() ? 0 : found->second;
}

bool ControlFlow::Dominates(Point a, Point b) const {
  return a <= b && BlockAt(a)->Dominates(BlockAt(b));
}

bool ControlFlow::InLoopWithout(Point inner, Point outer) const {
  const Block* loop = BlockAt(inner)->loop;
  return loop != nullptr && !loop->Encloses(outer);
}

}  // namespace spvdirect
