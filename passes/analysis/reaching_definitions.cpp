#include "passes/analysis/reaching_definitions.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace spvdirect {

ReachingDefinitions::ReachingDefinitions(const ControlFlow& flow,
                                         const std::vector<Point>& writes)
    : flow_(&flow) {
  definitions_.reserve(writes.size() + 1);
  definitions_.push_back({flow.BlockAt(0), 0, kEntry});
  for (size_t i = 0; i < writes.size(); ++i)
    definitions_.push_back(
        {flow.BlockAt(writes[i]), writes[i], static_cast<int>(i)});
  PlacePhis();
  std::sort(definitions_.begin(), definitions_.end(),
            [](const Definition& a, const Definition& b) {
              return std::tie(a.block->tree_begin, a.write) <
                     std::tie(b.block->tree_begin, b.write);
            });

  visible_from_.reserve(2 * definitions_.size());
  std::vector<size_t> dominating;
  const auto leave_before = [&](uint32_t position) {
    while (dominating.size() > 1 &&
           definitions_[dominating.back()].block->tree_end <= position) {
      const Key end{definitions_[dominating.back()].block->tree_end, 0};
      dominating.pop_back();
      visible_from_.emplace_back(end, dominating.back());
    }
  };
  for (size_t i = 0; i < definitions_.size(); ++i) {
    Definition& definition = definitions_[i];
    leave_before(definition.block->tree_begin);
    if (i != 0) definition.dominator = dominating.back();
    visible_from_.emplace_back(
        Key{definition.block->tree_begin,
            definition.write < 0 ? 0 : definition.point + 1},
        i);
    dominating.push_back(i);
  }
  leave_before(UINT32_MAX);
}

void ReachingDefinitions::PlacePhis() {
  std::optional<IdMap<bool>> has_phi;
  // The list grows as it is walked, since a phi is a definition too.
  for (size_t i = 1; i < definitions_.size(); ++i) {
    const Block* block = definitions_[i].block;
    if (block->frontier.empty() || block == definitions_[i - 1].block) continue;
    if (!has_phi) has_phi.emplace();
    for (const Block* join : block->frontier) {
      if (!std::exchange((*has_phi)[join->begin], true))
        definitions_.push_back({join, join->begin, kPhi});
    }
  }
}

size_t ReachingDefinitions::At(Point point) const {
  const Key key{flow_->BlockAt(point)->tree_begin, point};
  const auto after = std::upper_bound(
      visible_from_.begin(), visible_from_.end(), key,
      [](const Key& a, const auto& entry) { return a < entry.first; });
  return std::prev(after)->second;
}

}  // namespace spvdirect
