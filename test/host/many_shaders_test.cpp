// The spirv-direct program.

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "nlohmann/json.hpp"
#include "test/host/host_fixture.h"
#include "tools/common/platform.h"

namespace spvdirect::test {
namespace {

namespace fs = std::filesystem;

class ManyShadersTest : public HostTest {
 protected:
  ManyShadersTest() {
    Write("tree/a.spv", Read("in.spv"));
    WriteWords(dir_ / "tree/sub folder/kept.spv", CompileKeptCopy());
    Write("tree/notes.txt", "no module");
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

TEST_F(ManyShadersTest, TakesTheStockLevelsForOurs) {
  WriteWords(dir_ / "cipher.spv",
             Compile(SourceDir() / "shaders/cipher.comp", "vulkan1.2"));
  for (const std::string level : {"-O", "-Os"}) {
    const std::string ours = Output("--direct" + level + " cipher.spv");
    EXPECT_NE(Output(level + " cipher.spv"), ours) << "the host's is stock's";
    for (const std::string& flag : {level, "--direct" + level}) {
      ASSERT_TRUE(Batch(flag + " cipher.spv -o out").ok());
      EXPECT_EQ(Read("out/cipher.spv"), ours) << flag;
      EXPECT_TRUE(Batch(flag + " in.spv --check").ok()) << flag;
    }
  }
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
  fs::resize_file(dir_ / "tree/0 huge.spv", 1 << 30);
  const ProcessResult result =
      RunLimited("--as=400000000", {BatchPath(), "tree", "-j1", "-o", "out"});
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

TEST_F(ManyShadersTest, SeesThroughLinksBetweenInputsAndOutputs) {
  fs::create_directories(dir_ / "linked");
  fs::create_hard_link(dir_ / "in.spv", dir_ / "linked/in.spv");
  EXPECT_THAT(Batch("in.spv -o linked").err, HasSubstr("is an input"));
  EXPECT_THAT(Batch("in.spv linked --in-place").out,
              HasSubstr("total: 1 done"));

  fs::create_directories(dir_ / "out");
  fs::create_symlink("a.spv", dir_ / "out/in.spv");
  EXPECT_THAT(Batch("in.spv tree/a.spv -o out").out,
              HasSubstr("0 done, 2 failed"));
  EXPECT_FALSE(exists(dir_ / "out/a.spv"));
}

TEST_F(ManyShadersTest, TheReportReplacesNoInputOrOutput) {
  Write("tree/bad.spv", "precious");
  fs::create_symlink("out/bad.spv", dir_ / "link");
  for (const std::string report :
       {"tree/bad.spv", "out", "out/a.spv", "out/new/../a.spv", "link"}) {
    const ProcessResult result = Batch("tree -o out --json=" + report);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("name another file for the report"))
        << report;
  }
  EXPECT_EQ(Read("tree/bad.spv"), "precious");
  EXPECT_FALSE(exists(dir_ / "out"));
  EXPECT_TRUE(
      nlohmann::json::accept(Batch("in.spv -o out --json=/dev/stdout").out));
}

TEST_F(ManyShadersTest, WhatCannotBeListedOrCreatedIsAnError) {
  // The names in this folder can be read, but not what they are.
  fs::permissions(dir_ / "tree", fs::perms::owner_read);
  const auto batch = [&](const char* input, const char* output) {
    Command command = Unprivileged();
    command.insert(command.end(), {BatchPath(), input, "-o", output});
    return Run(command).err;
  };
  EXPECT_THAT(batch("tree", "out"), HasSubstr("tree/sub folder: error: "));
  EXPECT_THAT(
      batch("in.spv", "tree/out"),
      HasSubstr("cannot create the folder 'tree/out': Permission denied"));
  fs::permissions(dir_ / "tree", fs::perms::owner_all);
}

TEST_F(ManyShadersTest, LostOutputIsAFailure) {
  for (const std::string arguments :
       {"--help >/dev/full", "--version >/dev/full",
        "in.spv -o out --direct-remarks 2>/dev/full",
        "in.spv -o out --json=r.json >/dev/full"}) {
    EXPECT_EQ(Run({"sh", "-c", "\"$0\" " + arguments, BatchPath()}).status, 1)
        << arguments;
  }
  EXPECT_TRUE(nlohmann::json::accept(Read("r.json")));
}

TEST_F(ManyShadersTest, HearsOfACrashWhenSigchldIsIgnored) {
  std::signal(SIGCHLD, SIG_IGN);
  std::string outcome;
  EXPECT_THAT(
      tools::CallInIsolation([]() -> std::string { std::abort(); }, &outcome),
      ::testing::Optional(HasSubstr("signal")));
  std::signal(SIGCHLD, SIG_DFL);
}

TEST_F(ManyShadersTest, MaxIdBoundAlsoHoldsForTheValidator) {
  Words module = ReadWords(dir_ / "in.spv");
  module[3] = 5000000;
  WriteWords(dir_ / "sparse.spv", module);
  EXPECT_EQ(Batch("sparse.spv --check --direct").status, 1);
  const ProcessResult result =
      Batch("sparse.spv --check --direct --max-id-bound=6000000");
  EXPECT_TRUE(result.ok()) << result;
}

// The worker waits for its input on a pipe, which loses its reader when it
// ends.
TEST_F(ManyShadersTest, WorkersEndWithTheProgram) {
  const Path program = BatchPath();
  const Path input = dir_ / "slow.spv";
  ASSERT_EQ(mkfifo(input.c_str(), 0600), 0);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP, SIGKILL}) {
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      // A worker must not inherit this.
      std::signal(SIGTERM, SIG_IGN);
      std::signal(signal, SIG_DFL);
      execl(program.c_str(), program.c_str(), input.c_str(), "--in-place",
            nullptr);
      _exit(127);
    }
    constexpr int kTimeoutMs = 30000;
    pollfd pipe = {-1, 0, 0};
    for (int waited = 0; pipe.fd < 0 && waited < kTimeoutMs; ++waited) {
      usleep(1000);
      pipe.fd = open(input.c_str(), O_WRONLY | O_NONBLOCK);
    }
    kill(child, signal);
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    ASSERT_GE(pipe.fd, 0) << "no worker started";
    EXPECT_EQ(WTERMSIG(status), signal);
    EXPECT_EQ(poll(&pipe, 1, kTimeoutMs), 1)
        << "a worker outlived signal " << signal;
    close(pipe.fd);
  }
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
       {"", "tree", "tree -o", "tree -o out --in-place", "tree --check=1k",
        "tree -o out --nonsense", "tree -o --quiet", "tree -o out.spv",
        "- in.spv --check", "tree -o out --baseline=b.json",
        "tree -o out --direct-sarif", "tree -o out --load-pass=other",
        "tree --check --json in.spv", "tree --check --value-to-let",
        "tree -o out --target-env=vulkan9", "tree -o -",
        "tree -o out --max-id-bound=9"}) {
    const ProcessResult result = Batch(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr("error: ")) << arguments;
  }
  EXPECT_FALSE(exists(dir_ / "out"));
}

TEST_F(ManyShadersTest, ShowsProgressOnATerminal) {
  fs::create_symlink(BatchPath(), dir_ / "tool");
  const ProcessResult result = Run(
      {"script", "--quiet", "--command", "./tool tree -o out", "/dev/null"});
  EXPECT_THAT(result.out, HasSubstr("####] 2/2"));
}

}  // namespace
}  // namespace spvdirect::test
