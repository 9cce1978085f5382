// Where an invocation is in the nest of calls, loops and selections. It decides
// which invocations are active together, as maximal reconvergence does: they
// part at a branch, and meet again at its construct's merge block, at a
// continue target, or after a call. So in
//
//   for (...) { if (c) { A; break; } }  B;
//
// A runs with those that leave in the same iteration, and B with all.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_PROGRESS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_PROGRESS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

namespace spvdirect::fuzz {

class Progress {
 public:
  void EnterCall();
  void Return();
  // These are for the merge instructions. Blocks are named by their labels.
  void EnterLoop(uint32_t header, uint32_t merge, uint32_t continue_target);
  void EnterSelection(uint32_t header, uint32_t merge);
  void Jump(uint32_t from, uint32_t to);
  // Moves past a barrier or a subgroup operation.
  void Advance() { ++levels_.back().steps; }

  // If `a < b`, then `a` may yet catch up with `b`, but not the other way
  // round. Invocations of which neither is less are together.
  bool operator<(const Progress& other) const;
  // The same for invocations that are together.
  uint64_t Hash() const;

 private:
  // A construct that is open. A call has no blocks.
  struct Level {
    uint32_t header = 0;
    uint32_t merge = 0;
    uint32_t continue_target = 0;  // Only a loop has one.
    // The target that a selection took. For a loop, twice the iteration, plus
    // one in the continue construct.
    uint32_t path = 0;
    // How many inner constructs, calls, barriers and subgroup operations are
    // behind it on that path.
    uint32_t steps = 0;
  };

  // Closes `levels_[level]` and all inside it.
  void Leave(size_t level);
  void StartPath(size_t level, uint32_t path);

  std::vector<Level> levels_ = {Level{}};  // Outermost first.
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_PROGRESS_H_
