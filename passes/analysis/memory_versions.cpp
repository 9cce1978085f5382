#include "passes/analysis/memory_versions.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <numeric>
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

AccessList ReachableWrites(const ControlFlow& flow,
                           const AccessList& accesses) {
  AccessList writes;
  std::copy_if(accesses.begin(), accesses.end(), std::back_inserter(writes),
               [&](const Access* access) {
                 return access->writes &&
                        flow.BlockAt(access->point)->reachable;
               });
  return writes;
}

std::vector<Point> PointsOf(const AccessList& accesses) {
  std::vector<Point> points;
  points.reserve(accesses.size());
  for (const Access* access : accesses) points.push_back(access->point);
  assert(std::is_sorted(points.begin(), points.end()));
  return points;
}

}  // namespace

VersionChain::VersionChain(const ControlFlow& flow, const AccessList& accesses)
    : writes_(ReachableWrites(flow, accesses)),
      definitions_(flow, PointsOf(writes_)) {
  const auto& all = definitions_.all();
  std::vector<size_t> by_point(all.size());
  std::iota(by_point.begin(), by_point.end(), 0);
  std::sort(by_point.begin(), by_point.end(), [&](size_t a, size_t b) {
    return std::tie(all[a].point, all[a].write) <
           std::tie(all[b].point, all[b].write);
  });
  versions_.resize(all.size());
  version_of_.resize(all.size());
  for (uint32_t index = 0; index < all.size(); ++index) {
    const ReachingDefinitions::Definition& definition = all[by_point[index]];
    Version& version = versions_[index];
    version = {index,
               definition.write < 0 ? nullptr : writes_[definition.write],
               definition.block,
               {}};
    version_of_[by_point[index]] = &version;
  }
  for (size_t i = 0; i < all.size(); ++i) {
    Version& version = *version_of_[i];
    if (version.write) version.inputs = {version_of_[all[i].dominator]};
    if (!version.is_phi()) continue;
    for (const Block* from : version.block->predecessors)
      version.inputs.push_back(At(from->last));
  }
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
