// Memory in SSA form, after LLVM's MemorySSA: each write to an alias class
// defines a new version of it, and phis merge versions at joins. Memory is
// unchanged between two points if they see the same version.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_MEMORY_VERSIONS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_MEMORY_VERSIONS_H_

#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/analysis/accesses.h"
#include "passes/analysis/reaching_definitions.h"

namespace spvdirect {

struct Version {
  uint32_t index = 0;             // 0 at the function's entry.
  const Access* write = nullptr;  // What made it, unless it is a phi.
  const Block* block = nullptr;
  // The version before the write, or one for each predecessor of a phi.
  std::vector<const Version*> inputs;

  bool is_phi() const { return index != 0 && write == nullptr; }
  Point point() const { return write ? write->point : block->begin; }
};

class VersionChain {
 public:
  // Defines a version for each reachable write among `accesses`.
  VersionChain(const ControlFlow& flow, const AccessList& accesses);
  VersionChain(const VersionChain&) = delete;

  // In the order of their points.
  const std::vector<Version>& versions() const { return versions_; }
  // The version just before the instruction at `point`.
  const Version* At(Point point) const {
    return version_of_[definitions_.At(point)];
  }

 private:
  // The reachable writes.
  const AccessList writes_;
  const ReachingDefinitions definitions_;
  std::vector<Version> versions_;
  std::vector<Version*> version_of_;  // For each of `definitions_`.
};

class MemoryVersions {
 public:
  MemoryVersions(const ModuleFacts& facts, const ControlFlow& flow,
                 const Accesses& accesses)
      : module_(facts.module),
        aliasing_(facts.aliasing),
        flow_(flow),
        accesses_(accesses) {}

  const VersionChain& Of(AliasClass alias_class);

  // A write that may change `place` on a path from `from` to `to`, or null.
  // `from` must dominate `to`, and paths that pass `from` again do not count.
  const Access* FindClobber(const Place& place, Point from, Point to);

 private:
  const Access* FindClobber(AliasClass alias_class, const Place& place,
                            Point from, Point to);
  bool Clobbers(const Access& write, const Place& place) const;
  const VersionChain* ChainOfClobbers(AliasClass alias_class, Place place);

  const ModuleIndex& module_;
  const Aliasing& aliasing_;
  const ControlFlow& flow_;
  const Accesses& accesses_;
  std::unordered_map<AliasClass, VersionChain> chains_;
  std::map<std::pair<AliasClass, Place>, VersionChain> filtered_chains_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_MEMORY_VERSIONS_H_
