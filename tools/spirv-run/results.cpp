#include "tools/spirv-run/results.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <sstream>

#include "tools/spirv-run/isolation.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::vulkan {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, set, binding, element)
}  // namespace spvdirect::vulkan

namespace spvdirect::run {
namespace {

using nlohmann::json;
using vulkan::Buffers;
using vulkan::Error;
using vulkan::Words;

// A race may show in few runs, so BEFORE gets more of them before AFTER is
// blamed for a difference.
constexpr int kRuns = 2;
constexpr int kRunsToConfirm = 8;

struct Written {
  Buffers buffers;        // By the first run.
  std::string variation;  // How a later run differed.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Written, buffers, variation)

// Runs either version of a shader, with one interface for both.
class Runner {
 public:
  Runner(const CommandLine& line, const Words& before, const Words& after)
      : line_(line), before_(before), after_(after) {}

  Written RunBefore() const {
    return Run(before_, kRuns, line_.timeout_seconds);
  }
  Written RunAfter() const {
    return Run(after_, kRuns, line_.seconds_for_after());
  }

  // How BEFORE differs from what it wrote earlier. Empty if it does not.
  std::string FindVariation(const Buffers& earlier) const {
    try {
      const Written again = Run(before_, kRunsToConfirm, line_.timeout_seconds);
      return again.variation.empty()
                 ? DescribeDifference(earlier, again.buffers)
                 : again.variation;
    } catch (const Error&) {
      // More runs may not fit the time limit. That does not excuse AFTER.
      return "";
    }
  }

 private:
  vulkan::Interface SharedInterface() const {
    vulkan::Interface interface = ReadInterface(before_, line_.job);
    AddMissing(ReadInterface(after_, line_.job), interface);
    if (interface.uses_device_addresses && line_.job.addresses == 0) {
      throw Error("it would take seeded words for device addresses");
    }
    return interface;
  }

  Written Run(const Words& module, int runs, uint64_t seconds) const {
    const auto run = [&]() -> json {
      const vulkan::Interface interface = SharedInterface();
      const vulkan::Device device = OpenRunner(line_);
      const vulkan::Pipeline pipeline(device, module, line_.job, interface);
      vulkan::Dispatch dispatch(pipeline, line_.job);
      dispatch.Submit();
      Written written{dispatch.ChangedBuffers()};
      for (int i = 1; i < runs && written.variation.empty(); ++i) {
        dispatch.Submit();
        written.variation =
            DescribeDifference(written.buffers, dispatch.ChangedBuffers());
      }
      return written;
    };
    return Isolated(seconds, run).get<Written>();
  }

  const CommandLine& line_;
  const Words& before_;
  const Words& after_;
};

float AsFloat(uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

// The largest difference of two words, as floats and as a fraction of the
// larger. None if two that differ are not normal floats, as the bits of small
// integers, positive or negative, are not.
std::optional<double> FloatDistance(const Buffers& one, const Buffers& other) {
  if (one.size() != other.size()) return std::nullopt;
  double largest = 0;
  for (const auto& [slot, words] : one) {
    const auto found = other.find(slot);
    if (found == other.end()) return std::nullopt;
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] == found->second.at(i)) continue;
      const float a = AsFloat(words[i]);
      const float b = AsFloat(found->second[i]);
      if (!std::isnormal(a) || !std::isnormal(b)) return std::nullopt;
      largest = std::max(largest, std::abs(double{a} - b) /
                                      std::max(std::abs(a), std::abs(b)));
    }
  }
  return largest;
}

void SetResult(Result result, const std::string& detail, Module& module) {
  module.result = result;
  module.result_detail = detail;
}

void Judge(const Buffers& expected, const Buffers& actual, double tolerance,
           Module& module) {
  std::ostringstream detail;
  detail.precision(2);
  detail << DescribeDifference(expected, actual);
  const std::optional<double> distance = FloatDistance(expected, actual);
  if (distance) {
    detail << "; as floats, words differ by up to " << *distance
           << " of their size";
  }
  module.float_distance = distance;
  const bool is_close = distance && *distance <= tolerance;
  SetResult(is_close ? Result::kClose : Result::kDifferent, detail.str(),
            module);
}

}  // namespace

vulkan::Device OpenRunner(const CommandLine& line) {
  // With this set, RADV offers a device that takes all work and does none.
  unsetenv("RADV_FORCE_FAMILY");
  return vulkan::Device(line.device);
}

void CompareResults(const CommandLine& line, const Words& before,
                    const Words& after, Module& module) {
  const Runner runner(line, before, after);
  Written expected;
  try {
    expected = runner.RunBefore();
  } catch (const Error& error) {
    return SetResult(Result::kNotRun, error.what(), module);
  }
  if (!expected.variation.empty()) {
    return SetResult(Result::kVaries, expected.variation, module);
  }
  Written actual;
  try {
    actual = runner.RunAfter();
  } catch (const Error& error) {
    return module.SetProblem(
        Status::kFailed, std::string("AFTER does not run: ") + error.what());
  }

  if (actual.buffers == expected.buffers && actual.variation.empty()) {
    if (!expected.buffers.empty()) return SetResult(Result::kSame, "", module);
    return SetResult(Result::kNotRun, "it writes nothing from seeded inputs",
                     module);
  }
  const std::string variation = runner.FindVariation(expected.buffers);
  if (!variation.empty()) {
    SetResult(Result::kVaries, variation, module);
  } else if (!actual.variation.empty()) {
    SetResult(Result::kDifferent, "only AFTER varies: " + actual.variation,
              module);
  } else {
    Judge(expected.buffers, actual.buffers, line.tolerance, module);
  }
}

}  // namespace spvdirect::run
