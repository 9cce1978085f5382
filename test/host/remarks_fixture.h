#ifndef SPIRV_DIRECT_TEST_HOST_REMARKS_FIXTURE_H_
#define SPIRV_DIRECT_TEST_HOST_REMARKS_FIXTURE_H_

#include <string>

#include "test/host/host_fixture.h"

namespace spvdirect::test {

// Runs once for each pipeline.
class RemarksTest : public HostTest,
                    public ::testing::WithParamInterface<const char*> {
 protected:
  // The text remarks of a shader, whose `code` starts on line 5.
  std::string Remarks(const std::string& code,
                      const std::string& flags = "") const {
    WriteWords(dir_ / "shader.spv", CompileText(R"(#version 450
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) buffer Destination { uint n; uint dst[]; };
layout(binding = 1) buffer Source { uint src[128]; };)" +
                                                    code,
                                                "vulkan1.2", ".comp", {"-g"}));
    const ProcessResult result =
        Direct(std::string(GetParam()) +
               " --direct-remarks shader.spv -o out.spv " + flags);
    EXPECT_TRUE(result.ok()) << result;
    return result.err;
  }
};

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_HOST_REMARKS_FIXTURE_H_
