// The spirv-direct program.

#include <filesystem>

#include "nlohmann/json.hpp"
#include "test/host/host_fixture.h"
#include "tools/common/platform.h"

namespace spvdirect::test {
namespace {

class ManyShadersTest : public HostTest {
 protected:
  ManyShadersTest() {
    Write("tree/a.spv", Read("in.spv"));
    WriteWords(dir_ / "tree/sub folder/kept.spv", CompileKeptCopy());
    Write("tree/notes.txt", "no module");
  }

  static Path Program() { return BinaryDir() / "bin/spirv-direct"; }

  ProcessResult Batch(const std::string& arguments) const {
    Command command = SplitWords(arguments);
    command.insert(command.begin(), Program());
    return Run(command);
  }
};

TEST_F(ManyShadersTest, MirrorsAFolderWithTheHostsBytes) {
  const ProcessResult result = Batch("tree in.spv -o out");
  ASSERT_TRUE(result.ok()) << result;
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, HasSubstr("total: 3 done, 0 failed"));
  const std::string expected = Output("--direct-O in.spv");
  EXPECT_EQ(Read("out/a.spv"), expected);
  EXPECT_EQ(Read("out/in.spv"), expected);
  EXPECT_TRUE(exists(dir_ / "out/sub folder/kept.spv"));
  EXPECT_FALSE(exists(dir_ / "out/notes.txt"));
  EXPECT_EQ(Batch("tree in.spv -o out -j1").out, result.out);
}

TEST_F(ManyShadersTest, OneBadFileStopsNothingElse) {
  Write("tree/0 bad.spv", "#version 450");
  const ProcessResult result =
      Batch("tree missing.spv --in-place --direct --strip-debug");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("0 bad.spv: error: the input is text"));
  EXPECT_THAT(result.err, HasSubstr("cannot read 'missing.spv'"));
  EXPECT_THAT(result.out, HasSubstr("total: 2 done, 2 failed"));
  EXPECT_EQ(Read("tree/0 bad.spv"), "#version 450");
  EXPECT_EQ(Read("tree/a.spv"), Output("--direct --strip-debug in.spv"));
}

TEST_F(ManyShadersTest, ACrashOrALackOfMemoryStopsNothingElse) {
  Write("tree/0 huge.spv", "");
  std::filesystem::resize_file(dir_ / "tree/0 huge.spv", 1 << 30);
  const ProcessResult result =
      RunLimited("--as=400000000", {Program(), "tree", "-j1", "-o", "out"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("0 huge.spv: error: out of memory"));
  EXPECT_THAT(result.out, HasSubstr("total: 2 done, 1 failed"));

  std::string outcome;
  EXPECT_THAT(
      tools::CallInIsolation([]() -> std::string { std::abort(); }, &outcome),
      ::testing::Optional(HasSubstr("signal")));
}

TEST_F(ManyShadersTest, CheckFailsOnALargeKeptCopyAndWritesNothing) {
  const ProcessResult result = Batch("tree --check=255");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("kept: `snapshot`"));
  EXPECT_EQ(Batch("tree --check").status, 1);
  EXPECT_EQ(Batch("tree --check=256").status, 0);
  EXPECT_EQ(Batch("tree --check --direct-assume-no-alias").status, 0);
  EXPECT_EQ(Read("tree/a.spv"), Read("in.spv"));
}

TEST_F(ManyShadersTest, ReportsAsJson) {
  Write("tree/q\"\\\n.spv", "");
  const auto json = nlohmann::json::parse(Batch("tree -o out --json=-").out);
  EXPECT_EQ(json["summary"]["modules"], 3);
  EXPECT_EQ(json["summary"]["failed"], 1);
  EXPECT_EQ(json["summary"]["kept_bytes"], 256);
  EXPECT_EQ(json["modules"][0]["output_bytes"], Read("out/a.spv").size());
  EXPECT_EQ(json["modules"][1]["module"], "tree/q\"\\\n.spv");
  EXPECT_EQ(json["modules"][1]["ok"], false);
}

TEST_F(ManyShadersTest, NeverWritesOverAnInputOrAnotherOutput) {
  Write("other/a.spv", Read("in.spv"));
  EXPECT_THAT(Batch("tree other -o out").err,
              HasSubstr("would also be written"));
  EXPECT_FALSE(exists(dir_ / "out/a.spv"));
  EXPECT_THAT(Batch("tree -o tree/.").err, HasSubstr("use --in-place"));
  EXPECT_EQ(Batch("tree --check=256 --json=tree/a.spv").status, 1);
  EXPECT_EQ(Read("tree/a.spv"), Read("in.spv"));
}

TEST_F(ManyShadersTest, SkipsItsOwnEarlierResults) {
  const std::string first = Batch("tree -o tree/out").out;
  EXPECT_THAT(first, HasSubstr("2 done"));
  EXPECT_EQ(Batch("tree -o tree/out").out, first);
}

TEST_F(ManyShadersTest, AFolderWithNoModuleIsAnError) {
  Write("source/a.comp", "#version 450");
  const ProcessResult result = Batch("source --check");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("no .spv file"));
}

TEST_F(ManyShadersTest, RefusesAWrongCommandLine) {
  for (const char* arguments :
       {"", "tree", "tree -o", "tree -o out --check", "tree --check=1k",
        "tree -o out --nonsense", "tree -o --quiet", "in.spv -o out.spv",
        "tree --check --json in.spv", "tree --check --value-to-let",
        "tree -o out --target-env=vulkan9"}) {
    const ProcessResult result = Batch(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr("error: ")) << arguments;
  }
  EXPECT_FALSE(exists(dir_ / "out"));
}

TEST_F(ManyShadersTest, ShowsProgressOnATerminal) {
  std::filesystem::create_symlink(Program(), dir_ / "tool");
  const ProcessResult result = Run(
      {"script", "--quiet", "--command", "./tool tree -o out", "/dev/null"});
  EXPECT_THAT(result.out, HasSubstr("####] 2/2"));
}

}  // namespace
}  // namespace spvdirect::test
