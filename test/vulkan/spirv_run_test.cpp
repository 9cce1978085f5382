// The command line of the runner. compare_test.py has `spirv-run compare`.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "test/vulkan/shaders.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;

class SpirvRun : public testing::Test {
 protected:
  // A fragment shader that writes `red` to all but the first column.
  Path Module(const std::string& name, const std::string& red) const {
    return WriteWords(work_ / name, Glsl(".frag", R"(
        layout(location = 0) out uint red;
        void main() { if (gl_FragCoord.x < 1) discard; red = )" +
                                                      red + "; }"));
  }

  static ProcessResult Run(const std::string& command, Command arguments,
                           const ProcessOptions& options = {}) {
    arguments.insert(arguments.begin(), {BinaryDir() / "bin/spirv-run", command,
                                         "--device", SharedDevice().name()});
    return RunProcess(arguments, options);
  }

  const TempDir work_;
};

TEST_F(SpirvRun, PrintsTheWordsThatChange) {
  const ProcessResult result = Run("run", {Module("a.spv", "5000")});
  ASSERT_TRUE(result.ok()) << result;
  EXPECT_THAT(result.out, HasSubstr("a.spv\tcolor 0 word 4\t5000\n"));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("color 0 word 0\t")));
}

TEST_F(SpirvRun, FailsWithoutADriver) {
  const std::string none = (work_ / "none.json").string();
  const ProcessResult result =
      Run("run", {Module("a.spv", "1")},
          {"", {"VK_DRIVER_FILES=" + none, "VK_ICD_FILENAMES=" + none}});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("cannot find a Vulkan driver"));
}

}  // namespace
}  // namespace spvdirect::test
