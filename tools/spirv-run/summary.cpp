#include "tools/spirv-run/summary.h"

#include <algorithm>

namespace spvdirect::run {

void Summary::Add(const Module& module) {
  ++modules;
  ++statuses[module.status];
  ++results[module.result];
  better += IsWorse(module.before, module.after);
  worse += IsWorse(module.after, module.before);
  for (const Metric metric : kMetrics) {
    const std::optional<Change> change = ChangeOf(metric, module);
    if (!change) continue;
    const double gain = Gain(metric, *change);
    Total& total = totals[metric];
    ++total.modules;
    total.helped += gain > 0;
    total.hurt += gain < 0;
    total.sum.Add(*change);
    if (gain != 0) total.affected.Add(*change);
    total.nonzero.before += change->before != 0;
    total.nonzero.after += change->after != 0;
  }
}

size_t Summary::Count(Status status) const {
  return statuses.count(status) ? statuses.at(status) : 0;
}

size_t Summary::Count(Result result) const {
  return results.count(result) ? results.at(result) : 0;
}

Summary Summarize(const std::vector<Module>& modules) {
  Summary summary;
  for (const Module& module : modules) summary.Add(module);
  return summary;
}

std::map<std::string, Summary> SummarizeBy(std::string Module::*key,
                                           const std::vector<Module>& modules) {
  std::map<std::string, Summary> summaries;
  for (const Module& module : modules) {
    if (!(module.*key).empty()) summaries[module.*key].Add(module);
  }
  return summaries;
}

std::vector<ModuleChange> LargestChanges(Metric metric, size_t count,
                                         const std::vector<Module>& modules) {
  std::vector<ModuleChange> all;
  for (const Module& module : modules) {
    if (const auto change = ChangeOf(metric, module)) {
      all.push_back({&module, *change});
    }
  }
  std::stable_sort(all.begin(), all.end(), [&](const auto& a, const auto& b) {
    return Gain(metric, a.change) > Gain(metric, b.change);
  });
  std::vector<ModuleChange> largest;
  for (size_t i = 0; i < all.size(); ++i) {
    const double gain = Gain(metric, all[i].change);
    if ((gain > 0 && i < count) || (gain < 0 && all.size() - i <= count)) {
      largest.push_back(all[i]);
    }
  }
  return largest;
}

}  // namespace spvdirect::run
