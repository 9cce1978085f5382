#include "tools/fuzz/interpreter/progress.h"

#include <algorithm>
#include <tuple>

#include "tools/fuzz/interpreter/pointer.h"

namespace spvdirect::fuzz {

void Progress::EnterCall() { levels_.emplace_back(); }

void Progress::Return() {
  size_t call = levels_.size() - 1;
  while (levels_[call].header != 0) --call;
  if (call > 0) Leave(call);
}

void Progress::EnterLoop(uint32_t header, uint32_t merge,
                         uint32_t continue_target) {
  // The header runs again in each iteration.
  if (levels_.back().header == header) return;
  levels_.push_back({header, merge, continue_target});
}

void Progress::EnterSelection(uint32_t header, uint32_t merge) {
  levels_.push_back({header, merge});
}

void Progress::Jump(uint32_t from, uint32_t to) {
  Level& innermost = levels_.back();
  if (innermost.header == from && innermost.continue_target == 0) {
    innermost.path = to;
  }
  for (size_t i = levels_.size() - 1; levels_[i].header != 0; --i) {
    const Level level = levels_[i];
    if (to == level.header) return StartPath(i, (level.path | 1) + 1);
    if (to == level.continue_target) return StartPath(i, level.path | 1);
    if (to == level.merge) Leave(i);
  }
}

void Progress::Leave(size_t level) {
  levels_.resize(level);
  Advance();
}

void Progress::StartPath(size_t level, uint32_t path) {
  levels_.resize(level + 1);
  levels_[level].path = path;
  levels_[level].steps = 0;
}

bool Progress::operator<(const Progress& other) const {
  return std::lexicographical_compare(
      levels_.begin(), levels_.end(), other.levels_.begin(),
      other.levels_.end(), [](const Level& a, const Level& b) {
        return std::tie(a.path, a.steps) < std::tie(b.path, b.steps);
      });
}

uint64_t Progress::Hash() const {
  uint64_t hash = 0;
  for (const Level& level : levels_) {
    hash = Mix(Mix(hash, level.path), level.steps);
  }
  return hash;
}

}  // namespace spvdirect::fuzz
