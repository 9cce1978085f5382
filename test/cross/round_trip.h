// Sends modules through SPIRV-Cross and back through glslang. A tool's failure
// throws std::runtime_error with its message.

#ifndef SPIRV_DIRECT_TEST_CROSS_ROUND_TRIP_H_
#define SPIRV_DIRECT_TEST_CROSS_ROUND_TRIP_H_

#include <string>

#include "test/support/files.h"

namespace spvdirect::test {

std::string ToGlsl(const Words& module);
std::string ToHlsl(const Words& module);

// A compute shader, printed and compiled again.
Words ThroughGlsl(const Words& module);
Words ThroughHlsl(const Words& module);

// All that `spirv-cross --reflect` prints.
std::string Reflect(const Words& module);

// The same without the structs that no resource contains. SPIRV-Cross lists
// those too, although a host has no use for them.
std::string ReflectInterface(const Words& module);

struct RoundTrip {
  Words optimized;   // After the pipeline.
  Words prepared;    // After --value-to-let --rename-conflicts as well.
  Words recompiled;  // From the GLSL of `prepared`.
};

// Also expects that the two passes leave the interface alone, and that a second
// run of them changes nothing. The host validates each output.
RoundTrip CheckRoundTrip(const Words& module, const std::string& env,
                         const std::string& pipeline = "--direct-O");

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_CROSS_ROUND_TRIP_H_
