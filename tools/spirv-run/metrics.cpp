#include "tools/spirv-run/metrics.h"

#include <strings.h>

#include <vector>

namespace spvdirect::run {
namespace {

struct Names {
  const char* key;
  const char* label;
  // Vulkan leaves these to each driver. RADV's comes first; the others are
  // NVIDIA's and those of Mesa's driver for Intel GPUs.
  std::vector<const char*> statistics;
};

const Names& NamesOf(Metric metric) {
  static const std::array<Names, kMetrics.size()> kNames = {{
      {"instructions", "instructions", {"Instructions", "Instruction Count"}},
      {"registers", "registers", {"VGPRs", "Register Count"}},
      {"waves", "waves", {"Subgroups per SIMD"}},
      {"scratch_bytes",
       "scratch bytes",
       {"Scratch size", "Scratch Memory Size"}},
      {"code_bytes", "code bytes", {"Code size", "Binary Size"}},
      {"spirv_bytes", "SPIR-V bytes", {}},
  }};
  return kNames.at(static_cast<size_t>(metric));
}

// The same code, scheduled another way, differs by up to this much.
constexpr double kInstructionNoiseFactor = 1.03;
constexpr double kInstructionNoise = 3;

}  // namespace

const char* KeyOf(Metric metric) { return NamesOf(metric).key; }
const char* LabelOf(Metric metric) { return NamesOf(metric).label; }

double Gain(Metric metric, const Change& change) {
  return metric == Metric::kWaves ? change.after - change.before
                                  : change.before - change.after;
}

std::optional<double> ValueOf(Metric metric, const Version& version) {
  if (metric == Metric::kFileSize && version.bytes != 0) {
    return static_cast<double>(version.bytes);
  }
  for (const char* wanted : NamesOf(metric).statistics) {
    for (const auto& [name, value] : version.statistics) {
      if (strcasecmp(name.c_str(), wanted) == 0) return value;
    }
  }
  return std::nullopt;
}

std::optional<Change> ChangeOf(Metric metric, const Module& module) {
  const std::optional<double> before = ValueOf(metric, module.before);
  const std::optional<double> after = ValueOf(metric, module.after);
  if (!before || !after) return std::nullopt;
  return Change{*before, *after};
}

bool IsWorse(const Version& one, const Version& other) {
  if (one.statistics.empty() || other.statistics.empty()) return false;
  const auto its = [&](Metric metric) {
    return ValueOf(metric, one).value_or(0);
  };
  const auto others = [&](Metric metric) {
    return ValueOf(metric, other).value_or(0);
  };
  return its(Metric::kInstructions) >
             kInstructionNoiseFactor * others(Metric::kInstructions) +
                 kInstructionNoise ||
         its(Metric::kWaves) < others(Metric::kWaves) ||
         its(Metric::kScratch) > others(Metric::kScratch);
}

}  // namespace spvdirect::run
