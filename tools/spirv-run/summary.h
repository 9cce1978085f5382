// Totals and largest changes, which all forms of the report share.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_SUMMARY_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_SUMMARY_H_

#include <map>
#include <string>
#include <vector>

#include "tools/spirv-run/comparison.h"
#include "tools/spirv-run/metrics.h"

namespace spvdirect::run {

// Of the modules that have the metric in both versions.
struct Total {
  size_t modules = 0;
  size_t helped = 0;
  size_t hurt = 0;
  Change sum;
  Change affected;  // The sum over the helped and the hurt.
  Change nonzero;   // In how many modules the figure is not 0.
};

struct Summary {
  size_t modules = 0;
  size_t better = 0;  // By IsWorse().
  size_t worse = 0;
  std::map<Metric, Total> totals;
  std::map<Status, size_t> statuses;
  std::map<Result, size_t> results;

  void Add(const Module& module);
  size_t Count(Status status) const;
  size_t Count(Result result) const;
};

Summary Summarize(const std::vector<Module>& modules);

// One for each value of `key`, such as &Module::stage, but the empty one.
std::map<std::string, Summary> SummarizeBy(std::string Module::*key,
                                           const std::vector<Module>& modules);

struct ModuleChange {
  const Module* module;
  Change change;
};

// The `count` modules that gain most, then the `count` that lose most. The
// largest gain is first, and the largest loss last.
std::vector<ModuleChange> LargestChanges(Metric metric, size_t count,
                                         const std::vector<Module>& modules);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_SUMMARY_H_
