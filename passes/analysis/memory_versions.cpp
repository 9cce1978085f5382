#include "passes/analysis/memory_versions.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

// Work limits. A query walks back over at most kMaxWalk versions. Past that, it
// builds a chain of only the writes that may clobber its place. A function gets
// at most kMaxFilteredChains of those; then any write counts as a clobber.
constexpr size_t kMaxWalk = 32;
constexpr size_t kMaxFilteredChains = 64;

// Some write that comes before `version` with only phis between them.
const Access* NearestWrite(const Version* version, const Version* not_this) {
  std::unordered_set<const Version*> seen{not_this, version};
  for (std::vector<const Version*> work{version}; !work.empty();) {
    version = work.back();
    work.pop_back();
    if (version->write) return version->write;
    for (const Version* input : version->inputs) {
      if (seen.insert(input).second) work.push_back(input);
    }
  }
  return not_this->write;
}

}  // namespace

VersionChain::VersionChain(const ControlFlow& flow, const AccessList& accesses)
    : flow_(flow) {
  assert(std::is_sorted(
      accesses.begin(), accesses.end(),
      [](const Access* a, const Access* b) { return a->point < b->point; }));
  Place(accesses);
  Link();
}

void VersionChain::Place(const AccessList& accesses) {
  versions_.push_back({0, nullptr, flow_.BlockAt(0), {}});
  std::vector<const Block*> work;
  for (const Access* access : accesses) {
    const Block* block = flow_.BlockAt(access->point);
    if (!access->writes || !block->reachable) continue;
    versions_.push_back({0, access, block, {}});
    if (work.empty() || work.back() != block) work.push_back(block);
  }
  std::unordered_set<const Block*> has_phi;
  while (!work.empty()) {
    const Block* block = work.back();
    work.pop_back();
    for (const Block* join : block->frontier) {
      if (!has_phi.insert(join).second) continue;
      versions_.push_back({0, nullptr, join, {}});
      work.push_back(join);
    }
  }
  if (!has_phi.empty()) {
    std::stable_sort(versions_.begin(), versions_.end(),
                     [](const Version& a, const Version& b) {
                       return std::make_pair(a.point(), a.write != nullptr) <
                              std::make_pair(b.point(), b.write != nullptr);
                     });
  }
  for (uint32_t i = 0; i < versions_.size(); ++i) versions_[i].index = i;
}

void VersionChain::Link() {
  std::vector<Version*> preorder;
  preorder.reserve(versions_.size());
  for (Version& version : versions_) preorder.push_back(&version);
  std::sort(preorder.begin(), preorder.end(),
            [](const Version* a, const Version* b) {
              return std::tie(a->block->tree_begin, a->index) <
                     std::tie(b->block->tree_begin, b->index);
            });
  std::vector<const Version*> dominating;
  const auto leave_before = [&](uint32_t position) {
    while (dominating.size() > 1 &&
           dominating.back()->block->tree_end <= position) {
      const Key end{dominating.back()->block->tree_end, 0};
      dominating.pop_back();
      visible_from_.emplace_back(end, dominating.back());
    }
  };
  for (Version* version : preorder) {
    leave_before(version->block->tree_begin);
    if (version->write) version->inputs = {dominating.back()};
    const Point from = version->write ? version->point() + 1 : 0;
    visible_from_.emplace_back(Key{version->block->tree_begin, from}, version);
    dominating.push_back(version);
  }
  leave_before(UINT32_MAX);
  for (Version& version : versions_) {
    if (!version.is_phi()) continue;
    for (const Block* from : version.block->predecessors) {
      version.inputs.push_back(At(from->last));
    }
  }
}

const Version* VersionChain::At(Point point) const {
  assert(point < flow_.end());
  const Key key{flow_.BlockAt(point)->tree_begin, point};
  const auto after = std::upper_bound(
      visible_from_.begin(), visible_from_.end(), key,
      [](const Key& a, const auto& entry) { return a < entry.first; });
  return std::prev(after)->second;
}

const VersionChain& MemoryVersions::Of(AliasClass alias_class) {
  return chains_.try_emplace(alias_class, flow_, accesses_.Of(alias_class))
      .first->second;
}

bool MemoryVersions::Clobbers(const Access& write, const Place& place) const {
  const auto escaped = [&](Id root) {
    return aliasing_.Root(root).owned && accesses_.Escapes(root);
  };
  if (!escaped(place.root) && !escaped(write.path.root) &&
      !aliasing_.MayOverlap(place, write.path)) {
    return false;
  }
  if (write.path.root == kBarrierRoot) return Refuse(Check::kSynchronized);
  return Refuse(aliasing_.Root(write.path.root).binding ? Check::kSourceWritten
                                                        : Check::kUnknownWrite);
}

const Access* MemoryVersions::FindClobber(const Place& place, Point from,
                                          Point to) {
  assert(flow_.Dominates(from, to) || !flow_.BlockAt(to)->reachable);
  if (from == to) return nullptr;
  for (AliasClass watched : accesses_.Watches(place.root)) {
    if (accesses_.Of(watched).empty()) continue;
    if (const Access* write = FindClobber(watched, place, from, to)) {
      return write;
    }
  }
  return nullptr;
}

const Access* MemoryVersions::FindClobber(AliasClass alias_class,
                                          const Place& place, Point from,
                                          Point to) {
  const VersionChain& chain = Of(alias_class);
  const Version* start = chain.At(from);
  const Version* end = chain.At(to);
  if (start == end) return nullptr;

  std::vector<const Version*> seen{start, end};
  size_t next = 1;
  for (; next < seen.size() && seen.size() <= kMaxWalk; ++next) {
    const Version* version = seen[next];
    if (version->write && Clobbers(*version->write, place)) {
      return version->write;
    }
    for (const Version* input : version->inputs) {
      if (std::find(seen.begin(), seen.end(), input) == seen.end()) {
        seen.push_back(input);
      }
      if (seen.size() > kMaxWalk) break;
    }
  }
  if (seen.size() <= kMaxWalk) return nullptr;

  if (const VersionChain* filtered = ChainOfClobbers(alias_class, place)) {
    start = filtered->At(from);
    end = filtered->At(to);
  }
  return start == end ? nullptr : NearestWrite(end, start);
}

const VersionChain* MemoryVersions::ChainOfClobbers(AliasClass alias_class,
                                                    Place place) {
  // All the elements of an array share one chain.
  Id type = module_.Pointee(place.root);
  for (int32_t& index : place.pattern) {
    if (!module_.type(type).is_struct()) index = kAnyIndex;
    type = module_.PartType(type, index);
  }
  const auto key = std::make_pair(alias_class, place);
  const auto found = filtered_chains_.find(key);
  if (found != filtered_chains_.end()) return &found->second;
  if (filtered_chains_.size() == kMaxFilteredChains) return nullptr;
  AccessList clobbers;
  for (const Access* access : accesses_.Of(alias_class)) {
    if (access->writes && Clobbers(*access, place)) clobbers.push_back(access);
  }
  return &filtered_chains_.try_emplace(key, flow_, clobbers).first->second;
}

}  // namespace spvdirect
