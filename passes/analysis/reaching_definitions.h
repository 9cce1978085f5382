// The SSA form of one variable, as a plan: where its phis would stand, and
// which definition each point sees. Phis are placed on the iterated dominance
// frontier.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_REACHING_DEFINITIONS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_REACHING_DEFINITIONS_H_

#include <utility>
#include <vector>

#include "passes/ir/control_flow.h"

namespace spvdirect {

class ReachingDefinitions {
 public:
  struct Definition {
    const Block* block;
    Point point;
    // The position of its write in the list given, or else one of these.
    int write;
    size_t dominator =
        0;  // The position in all() of the nearest that dominates it.
  };
  static constexpr int kEntry = -1;
  static constexpr int kPhi = -2;

  // `writes` are reachable, and in rising order.
  ReachingDefinitions(const ControlFlow& flow,
                      const std::vector<Point>& writes);

  // The entry first, and each after those that dominate it.
  const std::vector<Definition>& all() const { return definitions_; }
  // The position in all() of what the variable holds just before `point`.
  size_t At(Point point) const;

 private:
  // Sorts points by the preorder of the dominator tree.
  using Key = std::pair<uint32_t, Point>;

  void PlacePhis();

  const ControlFlow* flow_;
  std::vector<Definition> definitions_;
  std::vector<std::pair<Key, size_t>> visible_from_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_REACHING_DEFINITIONS_H_
