#include "tools/fuzz/control_flow/flow_graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace spvdirect::fuzz::control_flow {
namespace {

const Block* CommonDominator(const Block* a, const Block* b) {
  while (a != b) {
    if (a->depth < b->depth) std::swap(a, b);
    a = a->dominator;
  }
  return a;
}

std::string PhiText(const Block& block, const Block::Phi& phi) {
  Operands words = {phi.result, "=", "OpPhi", phi.type};
  for (const Block* predecessor : block.predecessors) {
    words.insert(words.end(), {phi.incoming(*predecessor), predecessor->label});
  }
  return Line(words);
}

}  // namespace

std::string Line(const Operands& words) {
  std::string line;
  for (const std::string& word : words) line += word + ' ';
  return line + '\n';
}

bool Mentions(const std::string& lines, const std::string& word) {
  return lines.find(word + ' ') != std::string::npos;
}

FlowGraph::FlowGraph(Id prefix) : prefix_(std::move(prefix)) {
  entered_.push_back(NewBlock("entry"));
}

Id FlowGraph::NewId(const std::string& role) {
  return prefix_ + "_" + role + std::to_string(ids_++);
}

Id FlowGraph::NewVariable(const Id& pointer_type, const Id& initializer) {
  Id id = NewId("variable");
  variables_.emplace_back(
      id, Line({id, "= OpVariable", pointer_type, "Function", initializer}));
  return id;
}

Block* FlowGraph::NewBlock(const std::string& role) {
  blocks_.push_back({NewId(role)});
  return &blocks_.back();
}

void FlowGraph::Enter(Block* block) {
  std::vector<const Block*> sources;
  std::copy_if(block->predecessors.begin(), block->predecessors.end(),
               std::back_inserter(sources),
               [](const Block* source) { return source->is_reachable; });
  block->is_reachable = !sources.empty();
  if (sources.empty()) sources = block->predecessors;
  if (sources.empty()) sources = {&current()};

  block->dominator = sources[0];
  block->defined_rows = ~0U;
  for (const Block* source : sources) {
    block->dominator = CommonDominator(block->dominator, source);
    block->defined_rows &= source->defined_rows;
  }
  block->depth = block->dominator->depth + 1;
  block->values = block->dominator->values;
  entered_.push_back(block);
  is_open_ = true;
}

void FlowGraph::Emit(const Operands& instruction) {
  current().code += Line(instruction);
}

Id FlowGraph::Compute(const std::string& opcode, const Id& type,
                      const Operands& operands) {
  Id result = NewId();
  Operands words = {result, "=", opcode, type};
  words.insert(words.end(), operands.begin(), operands.end());
  Emit(words);
  current().values[type].push_back(result);
  return result;
}

Id FlowGraph::AddPhi(const Id& type, std::function<Id(const Block&)> incoming) {
  Id result = NewId();
  current().phis.push_back({result, type, std::move(incoming)});
  current().values[type].push_back(result);
  return result;
}

void FlowGraph::Terminate(const Operands& instruction,
                          const std::vector<Block*>& successors) {
  Emit(instruction);
  for (Block* successor : successors) {
    // Two edges from one block share one pair of a phi's operands.
    auto& predecessors = successor->predecessors;
    if (predecessors.empty() || predecessors.back() != &current()) {
      predecessors.push_back(&current());
    }
  }
  is_open_ = false;
}

// SPIR-V asks only that a block comes after its dominators.
std::vector<const Block*> FlowGraph::RandomOrder(Random& random) const {
  std::vector<const Block*> order;
  std::vector<const Block*> ready = {entered_[0]};
  while (!ready.empty()) {
    std::swap(ready[random.Below(ready.size())], ready.back());
    order.push_back(ready.back());
    ready.pop_back();
    std::copy_if(
        entered_.begin(), entered_.end(), std::back_inserter(ready),
        [&](const Block* block) { return block->dominator == order.back(); });
  }
  return order;
}

std::string FlowGraph::Text(Random& random) const {
  std::vector<const Block*> order(entered_.begin(), entered_.end());
  if (random.Percent(40)) order = RandomOrder(random);
  std::string text;
  for (const Block* block : order) {
    if (block != order[0]) text += Line({block->label, "= OpLabel"});
    for (const Block::Phi& phi : block->phis) text += PhiText(*block, phi);
    text += block->code;
  }
  std::string start = Line({order[0]->label, "= OpLabel"});
  for (const auto& [id, declaration] : variables_) {
    if (Mentions(text, id)) start += declaration;
  }
  return start + text;
}

Id PickValue(const Block& block, const Id& type, Random& random) {
  const auto found = block.values.find(type);
  if (found == block.values.end()) return "";
  const std::vector<Id>& values = found->second;
  const size_t recent = std::min<size_t>(values.size(), 3);
  const size_t choices = random.Percent(60) ? recent : values.size();
  return values[values.size() - 1 - random.Below(choices)];
}

}  // namespace spvdirect::fuzz::control_flow
