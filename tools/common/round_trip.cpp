#include "tools/common/round_trip.h"

#include <algorithm>

#include "source/latest_version_spirv_header.h"
#include "spirv-tools/optimizer.hpp"
#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

using Word = std::vector<uint32_t>::const_iterator;

// Skips the instructions that may be line information.
Word SkipLines(Word at, Word end) {
  while (at != end) {
    const auto opcode = static_cast<spv::Op>(*at & spv::OpCodeMask);
    if (opcode != spv::Op::OpLine && opcode != spv::Op::OpNoLine &&
        opcode != spv::Op::OpExtInst) {
      break;
    }
    at += *at >> spv::WordCountShift;
  }
  return at;
}

bool AreEqualApartFromLines(const std::vector<uint32_t>& a,
                            const std::vector<uint32_t>& b) {
  Word in_a = SkipLines(a.begin() + kHeaderWords, a.end());
  Word in_b = SkipLines(b.begin() + kHeaderWords, b.end());
  while (in_a != a.end() && in_b != b.end()) {
    const uint32_t size = *in_a >> spv::WordCountShift;
    if (*in_a != *in_b || !std::equal(in_a, in_a + size, in_b)) return false;
    in_a = SkipLines(in_a + size, a.end());
    in_b = SkipLines(in_b + size, b.end());
  }
  return in_a == a.end() && in_b == b.end();
}

}  // namespace

bool IsRoundTripOf(const std::vector<uint32_t>& input,
                   const std::vector<uint32_t>& output, spv_target_env env) {
  if (input == output) return true;
  // This spares nearly every changed module the second reading.
  if (!AreEqualApartFromLines(input, output)) return false;

  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  spvtools::Optimizer optimizer(env);
  optimizer.SetMessageConsumer([](auto&&...) {});
  std::vector<uint32_t> round_trip;
  return optimizer.Run(input.data(), input.size(), &round_trip, options) &&
         round_trip == output;
}

}  // namespace spvdirect::tools
