// The blocks of one function as SPIR-V assembly, and what each may use.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FLOW_GRAPH_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FLOW_GRAPH_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tools/fuzz/generator/random.h"

namespace spvdirect::fuzz::control_flow {

// Such as "%uint".
using Id = std::string;

// The writers pass operands as braced lists, which C++ evaluates in order. So
// unlike the arguments of a call, several may draw random numbers.
using Operands = std::vector<std::string>;

// One line of assembly.
std::string Line(const Operands& words);

// Whether `word` is among the words of such lines.
bool Mentions(const std::string& lines, const std::string& word);

struct Block {
  struct Phi {
    Id result;
    Id type;
    // Asked once the function is complete, when back edges are known.
    std::function<Id(const Block& predecessor)> incoming;
  };

  Id label;
  std::vector<Phi> phis;
  std::string code;
  std::vector<const Block*> predecessors;

  bool is_reachable = true;
  // The immediate dominator. An unreachable block has none, and may use any
  // value; it gets a block here that it must follow.
  const Block* dominator = nullptr;
  uint32_t depth = 0;  // In the dominator tree.
  // The values that dominate the end of the block, by type, oldest first.
  std::map<Id, std::vector<Id>> values;
  // A bit for each local row that is fully written on every path to here.
  uint32_t defined_rows = 0;
};

// Blocks are filled one at a time. Each is entered after all its predecessors
// but the one on a back edge, so its dominator is known from the start.
class FlowGraph {
 public:
  // Enters the first block. All ids start with `prefix`.
  explicit FlowGraph(Id prefix);

  Id NewId(const std::string& role = "value");
  // It is declared only if the function comes to use it.
  Id NewVariable(const Id& pointer_type, const Id& initializer = "");
  Block* NewBlock(const std::string& role);
  void Enter(Block* block);

  // False between a terminator and the next Enter().
  bool is_open() const { return is_open_; }
  Block& current() const { return *entered_.back(); }

  // These add to the current block, and offer the result to later code.
  void Emit(const Operands& instruction);
  Id Compute(const std::string& opcode, const Id& type,
             const Operands& operands);
  Id AddPhi(const Id& type, std::function<Id(const Block&)> incoming);
  void Terminate(const Operands& instruction,
                 const std::vector<Block*>& successors = {});

  // The blocks in the order of entry, or else in a random legal order.
  std::string Text(Random& random) const;

 private:
  std::vector<const Block*> RandomOrder(Random& random) const;

  const Id prefix_;
  uint32_t ids_ = 0;
  std::vector<std::pair<Id, std::string>> variables_;  // With declarations.
  std::deque<Block> blocks_;
  std::vector<Block*> entered_;
  bool is_open_ = true;
};

// One of the values of `type` in `block`, most often a recent one. Empty if
// there is none.
Id PickValue(const Block& block, const Id& type, Random& random);

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_FLOW_GRAPH_H_
