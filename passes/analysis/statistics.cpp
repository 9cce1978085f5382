#include "passes/analysis/statistics.h"

#include <cstdlib>
#include <iterator>

namespace spvdirect {
namespace {

#define SPIRV_DIRECT_STATISTIC(name) {#name, 0},
thread_local Statistic rewrites[] = {
    SPIRV_DIRECT_REWRITES(SPIRV_DIRECT_STATISTIC)};
thread_local Statistic checks[] = {SPIRV_DIRECT_CHECKS(SPIRV_DIRECT_STATISTIC)};
#undef SPIRV_DIRECT_STATISTIC

}  // namespace

void Fired(Rewrite rewrite) { ++rewrites[static_cast<size_t>(rewrite)].count; }

bool Refuse(Check check) {
  Statistic& statistic = checks[static_cast<size_t>(check)];
  ++statistic.count;
#ifdef SPIRV_DIRECT_MUTATION_TESTING
  static const char* const disabled = std::getenv("SPIRV_DIRECT_DISABLE_CHECK");
  if (disabled != nullptr && statistic.name == disabled) return false;
#endif
  return true;
}

std::vector<Statistic> RewriteStatistics() {
  return {std::begin(rewrites), std::end(rewrites)};
}

std::vector<Statistic> CheckStatistics() {
  return {std::begin(checks), std::end(checks)};
}

}  // namespace spvdirect
