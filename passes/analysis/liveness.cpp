#include "passes/analysis/liveness.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"

namespace spvdirect {

Liveness::Liveness(const ModuleIndex& module, const ControlFlow& flow,
                   const AccessList& accesses, const VersionChain& chain,
                   CountedLoops& loops, Id variable)
    : flow_(flow),
      accesses_(accesses),
      variable_(variable),
      live_(chain.versions().size()),
      leader_(chain.versions().size()) {
  std::iota(leader_.begin(), leader_.end(), 0);
  FindFreshStarts(module, loops);
  for (const Access* access : accesses) {
    if (!access->writes) MarkLive(chain.At(access->point));
  }
  if (module.OpcodeOf(variable) == spv::Op::OpFunctionParameter) {
    for (const Block& block : flow.blocks()) {
      if (flow.At(block.last)->IsReturn()) MarkLive(chain.At(block.last));
    }
  }

  std::unordered_map<const Access*, uint32_t> version_of;
  for (const Version& version : chain.versions()) {
    if (version.write) version_of[version.write] = version.index;
  }
  std::vector<Web*> web_of_leader(leader_.size());
  for (const Access* access : accesses) {
    const uint32_t version =
        access->writes ? version_of.at(access) : chain.At(access->point)->index;
    if (!live_[version]) continue;
    Web*& web = web_of_leader[Leader(version)];
    if (web == nullptr) {
      web = &webs_.emplace_back();
      web->variable = variable;
      web->sees_entry = Leader(version) == Leader(0);
    }
    web->accesses.push_back(access);
    web_of_[access] = web;
  }
}

// Finds the kills. A run of writes, or of loops of writes, that covers the
// variable with no read in between kills it as one whole store does.
void Liveness::FindFreshStarts(const ModuleIndex& module, CountedLoops& loops) {
  struct Run {
    Coverage coverage;
    const Access* first;
    const Block* first_loop;
  };
  std::map<const Block*, Run> runs;  // By region.
  std::vector<Point> reads;
  for (const Access* access : accesses_) {
    if (!access->writes) reads.push_back(access->point);
  }
  for (const Access* access : accesses_) {
    if (!access->writes) runs.clear();
    if (!access->certain) continue;
    if (access->path.pattern.empty()) {
      fresh_starts_.insert(access);
      runs.erase(flow_.BlockAt(access->point)->region);
      continue;
    }
    const std::optional<Sweep> sweep = loops.SweepOf(*access);
    if (!sweep || !sweep->every_iteration) continue;
    const Block* loop = sweep->outermost;
    const Block* region =
        loop ? loop->merge->region : flow_.BlockAt(access->point)->region;
    if (loop) {
      const auto read =
          std::lower_bound(reads.begin(), reads.end(), loop->begin);
      if (Refuses(Check::kReadWhileFilling,
                  read != reads.end() && loop->Encloses(*read))) {
        continue;
      }
    }
    Run& run =
        runs.try_emplace(region,
                         Run{{module, module.Pointee(variable_)}, access, loop})
            .first->second;
    run.coverage.Add(sweep->pattern);
    if (!run.coverage.complete()) continue;
    if (run.first_loop) {
      fresh_loops_.insert(run.first_loop);
    } else {
      fresh_starts_.insert(run.first);
    }
    runs.erase(region);
  }
}

void Liveness::MarkLive(const Version* version) {
  if (live_[version->index]) return;
  live_[version->index] = true;
  for (std::vector<const Version*> work{version}; !work.empty();) {
    version = work.back();
    work.pop_back();
    if (version->write && StartsAfresh(version->write)) continue;
    // The first input of a counted loop's phi comes from before the loop.
    const size_t first =
        version->is_phi() && fresh_loops_.count(version->block);
    for (size_t i = first; i < version->inputs.size(); ++i) {
      const Version* input = version->inputs[i];
      const uint32_t leader = Leader(version->index);
      leader_[Leader(input->index)] = leader;
      if (live_[input->index]) continue;
      live_[input->index] = true;
      work.push_back(input);
    }
  }
}

uint32_t Liveness::Leader(uint32_t version) {
  while (leader_[version] != version) {
    version = leader_[version] = leader_[leader_[version]];
  }
  return version;
}

const Web* Liveness::WebOf(const Access* access) const {
  const auto found = web_of_.find(access);
  return found == web_of_.end() ? nullptr : found->second;
}

}  // namespace spvdirect
