#include "passes/analysis/part_sets.h"

#include <cassert>

namespace spvdirect {

void PartSet::Insert(const Pattern& prefix) {
  assert(KnownPrefix(prefix) == prefix);
  if (Container(prefix)) return;
  for (const Pattern& part : Within(prefix)) parts_.erase(part);
  parts_.insert(prefix);
}

const Pattern* PartSet::Container(const Pattern& pattern) const {
  auto after = parts_.upper_bound(KnownPrefix(pattern));
  if (after == parts_.begin()) return nullptr;
  const Pattern& candidate = *--after;
  return StartsWith(pattern, candidate) ? &candidate : nullptr;
}

std::vector<Pattern> PartSet::Within(const Pattern& prefix) const {
  std::vector<Pattern> found;
  for (auto part = parts_.lower_bound(prefix);
       part != parts_.end() && StartsWith(*part, prefix); ++part) {
    found.push_back(*part);
  }
  return found;
}

bool Coverage::Add(const Pattern& pattern, size_t first) {
  if (complete_) return false;
  if (first == pattern.size()) {
    complete_ = true;
    return parts_.empty();
  }
  const int32_t index = pattern[first];
  std::unique_ptr<Coverage>& part = parts_[index];
  if (!part) {
    part =
        std::make_unique<Coverage>(*module_, module_->PartType(type_, index));
  }
  const bool was_complete = part->complete_;
  const bool disjoint = part->Add(pattern, first + 1);
  if (part->complete_ && !was_complete) {
    complete_ =
        index == kAnyIndex || ++complete_parts_ == module_->type(type_).length;
  }
  return disjoint && (parts_.size() == 1 || parts_.count(kAnyIndex) == 0);
}

}  // namespace spvdirect
