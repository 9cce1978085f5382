#include "passes/ir/control_flow.h"

#include <algorithm>
#include <utility>

namespace spvdirect {
namespace {

const Block* CommonDominator(const Block* a, const Block* b) {
  while (a != b) {
    if (a < b) std::swap(a, b);
    a = a->dominator;
  }
  return a;
}

}  // namespace

std::vector<BasicBlock*> StructuredOrder(Function& function) {
  const size_t count = function.end() - function.begin();
  IdMap<BasicBlock*> unvisited(count);
  for (BasicBlock& block : function) unvisited[block.id()] = &block;
  std::vector<BasicBlock*> order;
  order.reserve(count);
  // A label to visit, or else a block whose successors are done.
  std::vector<std::pair<Id, BasicBlock*>> stack{{function.begin()->id(), {}}};
  while (!stack.empty()) {
    const auto [label, finished] = stack.back();
    stack.pop_back();
    if (finished) order.push_back(finished);
    BasicBlock** found = unvisited.Find(label);
    if (found == nullptr || *found == nullptr) continue;
    const BasicBlock& block = **found;
    stack.emplace_back(0, std::exchange(*found, nullptr));
    block.ForEachSuccessorLabel(
        [&](Id to) { stack.emplace_back(to, nullptr); });
    if (const Instruction* merge = block.GetMergeInst()) {
      if (merge->opcode() == spv::Op::OpLoopMerge)
        stack.emplace_back(In(merge, 1), nullptr);
      stack.emplace_back(In(merge, 0), nullptr);
    }
  }
  std::reverse(order.begin(), order.end());
  for (BasicBlock& block : function) {
    if (unvisited.Get(block.id())) order.push_back(&block);
  }
  return order;
}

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
  block_of_ = IdMap<const Block*>(order.size());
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
}

const IdMap<Point>& ControlFlow::Points() const {
  if (!points_) {
    points_.emplace(end());
    for (Point point = 0; point < end(); ++point)
      (*points_)[At(point)->unique_id()] = point;
  }
  return *points_;
}

void ControlFlow::Link() {
  blocks_[0].reachable = true;
  for (Block& block : blocks_) {
    const BasicBlock& code = *block.code;
    if (const Instruction* merge = code.GetMergeInst()) {
      block.merge = BlockOf(In(merge, 0));
      Mutable(block.merge).is_merge = true;
      if (merge->opcode() == spv::Op::OpLoopMerge) {
        block.continue_target = BlockOf(In(merge, 1));
        Mutable(block.continue_target).is_continue_target = true;
      }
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
    if (!open.empty()) {
      const Block* parent = block.parent = open.back();
      block.depth = parent->depth + 1;
      block.in_continue =
          parent->in_continue ||
          (parent->continue_target && parent->continue_target <= &block);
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
  return Points().Get(inst->unique_id());
}

bool ControlFlow::Dominates(Point a, Point b) const {
  return a <= b && BlockAt(a)->Dominates(BlockAt(b));
}

bool ControlFlow::InLoopWithout(Point inner, Point outer) const {
  const Block* loop = BlockAt(inner)->loop;
  return loop != nullptr && !loop->Encloses(outer);
}

}  // namespace spvdirect
