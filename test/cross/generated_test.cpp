// Generated programs with hostile names through the source passes, SPIRV-Cross
// and glslang. $SPIRV_DIRECT_ROUND_TRIPS sets how many.

#include <gtest/gtest.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

#include "test/cross/buffer_arrays.h"
#include "test/cross/round_trip.h"
#include "test/support/spirv.h"
#include "tools/fuzz/checker/specimen.h"

namespace spvdirect::test {
namespace {

int ProgramCount() {
  const char* count = std::getenv("SPIRV_DIRECT_ROUND_TRIPS");
  return count == nullptr ? 12 : std::stoi(count);
}

// GLSL has no 64-bit indices, and an HLSL cbuffer cannot have every std140
// layout. This looks at the program before any pass has run.
bool LanguagesCanExpress(const Words& module) {
  if (Disassemble(module).find("OpCapability Int64") != std::string::npos) {
    return false;
  }
  try {
    ToHlsl(SplitBufferArrays(module));
  } catch (const std::runtime_error& error) {
    return std::string_view(error.what()).find("HLSL packing") ==
           std::string_view::npos;
  }
  return true;
}

class GeneratedRoundTrip : public ::testing::TestWithParam<int> {
 protected:
  static fuzz::Specimen DrawSpecimen() {
    constexpr uint32_t kSeedStride = 1000000;
    for (auto seed = static_cast<uint32_t>(GetParam());; seed += kSeedStride) {
      fuzz::Specimen specimen = fuzz::MakeHostileSpecimen(seed);
      RecordProperty("seed", std::to_string(seed));
      if (LanguagesCanExpress(specimen.module)) return specimen;
    }
  }

  static void Check(const std::string& pipeline) {
    const fuzz::Specimen specimen = DrawSpecimen();
    const RoundTrip trip =
        CheckRoundTrip(specimen.module, specimen.env_name, pipeline);
    EXPECT_EQ(fuzz::DifferenceOnDevice(specimen, trip.recompiled), "");
    const Words split = SplitBufferArrays(trip.prepared);
    RecordProperty("split_for_hlsl", split != trip.prepared ? "yes" : "no");
    EXPECT_NO_THROW(ThroughHlsl(split));
  }
};

TEST_P(GeneratedRoundTrip, AfterDirectO) { Check("--direct-O"); }

// Here the functions, parameters and locals are still there to be renamed.
TEST_P(GeneratedRoundTrip, AfterDirect) { Check("--direct"); }

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedRoundTrip,
                         ::testing::Range(0, ProgramCount()));

}  // namespace
}  // namespace spvdirect::test
