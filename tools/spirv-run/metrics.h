// The figures that are compared, whatever a driver calls them.

#ifndef SPIRV_DIRECT_TOOLS_SPIRV_RUN_METRICS_H_
#define SPIRV_DIRECT_TOOLS_SPIRV_RUN_METRICS_H_

#include <array>
#include <optional>

#include "tools/spirv-run/comparison.h"

namespace spvdirect::run {

enum class Metric {
  kInstructions,
  kRegisters,
  kWaves,  // Subgroups that fit a SIMD unit at a time. More are better.
  kScratch,
  kCodeSize,
  kFileSize,
};
inline constexpr std::array kMetrics = {
    Metric::kInstructions, Metric::kRegisters, Metric::kWaves,
    Metric::kScratch,      Metric::kCodeSize,  Metric::kFileSize};

const char* KeyOf(Metric metric);    // For JSON.
const char* LabelOf(Metric metric);  // For people.

struct Change {
  double before = 0;
  double after = 0;

  void Add(const Change& other) {
    before += other.before;
    after += other.after;
  }
};

// Above 0 if `change` helps, and below if it hurts.
double Gain(Metric metric, const Change& change);

std::optional<double> ValueOf(Metric metric, const Version& version);

// None unless both versions have the figure.
std::optional<Change> ChangeOf(Metric metric, const Module& module);

// Whether `one` is likely to be slower on a GPU than `other`. Each of two
// versions can be: one with more instructions, and one with fewer waves.
bool IsWorse(const Version& one, const Version& other);

}  // namespace spvdirect::run

#endif  // SPIRV_DIRECT_TOOLS_SPIRV_RUN_METRICS_H_
