// Runs case files: case_test [GTEST_FLAG]... [--keep=FOLDER] [FILE or
// FOLDER]... With no path it runs all of test/cases. --keep leaves each module,
// and its disassembly, in FOLDER.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "test/harness/case_file.h"
#include "test/harness/host_view.h"
#include "test/support/copy_bytes.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/vulkan/dispatch.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using ::testing::IsSubsetOf;
using ::testing::Not;
using Expect = CaseFile::Expect;

constexpr uint32_t kSeedsPerRun = 2;

// Perl syntax, in which `.` matches a newline too.
bool Matches(const std::string& text, const std::string& pattern) {
  const ProcessResult grep =
      RunProcess({"grep", "-Pzq", "(?s)" + pattern}, {"", {}, text});
  EXPECT_LE(grep.status, 1) << pattern << ": " << grep;
  return grep.ok();
}

void ExpectAllMatch(const std::string& text,
                    const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    EXPECT_TRUE(Matches(text, pattern)) << "no /" << pattern << "/ in\n"
                                        << text;
  }
}

// The reference compiler's instructions may be too new for this build's
// disassembler to name.
std::string CurrentDisassembly(const Words& module) {
  const std::optional<Path> newer = ReferenceTool("spirv-dis");
  if (!newer) return Disassemble(module);
  const TempDir work;
  return RunOrThrow({*newer, "--no-header", "--no-indent",
                     WriteWords(work / "in.spv", module)});
}

Command Join(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class CaseTest : public ::testing::Test {
 public:
  CaseTest(Path path, Path keep)
      : path_(std::move(path)), keep_(std::move(keep)) {}

  void TestBody() override {
    file_ = ReadCaseFile(path_);
    for (const std::string& env : file_.envs) {
      SCOPED_TRACE(env);
      env_ = env;
      CheckCase();
      if (HasFailure() || IsSkipped()) return;
    }
  }

 private:
  using Results = std::vector<vulkan::Buffers>;

  void CheckCase() {
    if (file_.needs_current_tools && !ReferenceTool("glslang")) {
      GTEST_SKIP() << "the system's tools may be too old to build this; run "
                      "scripts/install-reference-tools";
    }
    const Words input = Keep("in", Compile(file_.source, env_, file_.compile));
    const std::string problem = Validate(input, env_, file_.options);
    if (!problem.empty() && file_.source.extension() != ".spvasm" &&
        !ReferenceTool("glslang")) {
      GTEST_SKIP() << "the system's glslang compiles this wrongly; run "
                      "scripts/install-reference-tools\n"
                   << problem;
    }
    ASSERT_EQ(!problem.empty(), file_.illegal_input)
        << "the header's `input` is wrong. " << problem;
    if (file_.needs_current_tools && HasOldestSpirvTools()) {
      return CheckRefusal(input, {"error: "});
    }
    if (file_.expect == Expect::kError) {
      return CheckRefusal(input, file_.errors);
    }

    ASSERT_NO_FATAL_FAILURE(RunReference(input));
    const Words output = Keep("out", Optimized(input, file_.flags));
    if (output != input) {
      ASSERT_NO_FATAL_FAILURE(CheckBehaviour(output));
    }
    CheckPatterns(output, file_.keeps, file_.lacks);
    CheckGains(input, output);
    CheckText(output);
    CheckRepeatedRuns(input, output);
    if (UsesOnlyPointerAndCopyPasses()) CheckHostView(input, output);
    for (const std::string& flag : file_.debug) CheckDebugBuild(flag, output);

    CheckForSpeed(input);
    CheckForSize(input);
  }

  void CheckForSpeed(const Words& input) {
    SCOPED_TRACE("--direct-O");
    const Words fastest = Keep("O", Optimized(input, {"--direct-O"}));
    CheckBehaviour(fastest);
    CheckPatterns(fastest, file_.keeps, file_.lacks);
  }

  // It keeps calls and loops, so the patterns that may be about their removal
  // do not bind it.
  void CheckForSize(const Words& input) {
    SCOPED_TRACE("--direct-Os");
    const Words smallest = Keep("Os", Optimized(input, {"--direct-Os"}));
    CheckBehaviour(smallest);
    if (file_.keeps.empty() && file_.lacks.empty()) return;
    if (HasFlag("--direct-O") || HasFlag("--direct-inline") ||
        HasFlag("--direct-unroll")) {
      if (!Matches(CurrentDisassembly(input), "OpLoopMerge \\S+ \\S+ Unroll"))
        CheckPatterns(smallest, file_.keeps, {});
    } else {
      CheckPatterns(smallest, file_.keeps, file_.lacks);
    }
  }

  bool HasFlag(const std::string& flag) const {
    return std::count(file_.flags.begin(), file_.flags.end(), flag) != 0;
  }

  bool UsesOnlyPointerAndCopyPasses() const {
    return std::all_of(
        file_.flags.begin(), file_.flags.end(), [](const std::string& flag) {
          return flag == "--direct" || flag == "--inline-pointer-lets" ||
                 flag == "--direct-variable-access" ||
                 flag == "--propagate-array-copies" ||
                 flag == "--value-to-let" ||
                 flag.rfind("--rename-conflicts", 0) == 0;
        });
  }

  ProcessResult RunHost(const Words& module, const Command& flags) {
    std::filesystem::remove(OutputPath());
    ProcessResult result = RunProcess(DirectOpt(
        Join(Join(file_.options, flags),
             {"--target-env=" + env_, WriteWords(work_ / "in.spv", module),
              "-o", OutputPath()})));
    // A sanitizer's report need not show in the exit status.
    EXPECT_THAT(result.err, Not(HasSubstr("Sanitizer")));
    EXPECT_THAT(result.err, Not(HasSubstr("runtime error:")));
    EXPECT_THAT(result.err, Not(HasSubstr("safety limit")));
    return result;
  }

  Words Optimized(const Words& module, const Command& flags) {
    const ProcessResult result = RunHost(module, flags);
    if (!result.ok()) {
      throw std::runtime_error(env_ + " " + ::testing::PrintToString(flags) +
                               ": " + ::testing::PrintToString(result));
    }
    return ReadWords(OutputPath());
  }

  // As an application would that was written for the input.
  Results Run(const Words& module) const {
    Results results;
    for (vulkan::Job job : file_.runs) {
      const vulkan::Pipeline pipeline(SharedDevice(), module, job,
                                      vulkan::ReadInterface(input_, job));
      for (uint32_t i = 0; i < kSeedsPerRun; ++i, ++job.seed) {
        vulkan::Dispatch dispatch(pipeline, job);
        dispatch.Submit();
        results.push_back(dispatch.ChangedBuffers());
      }
    }
    return results;
  }

  void RunReference(const Words& input) {
    input_ = input;
    Words reference = input;
    if (file_.illegal_input && !file_.runs.empty()) {
      ASSERT_TRUE(file_.twin) << "an illegal input needs a twin to run";
      reference = Compile(*file_.twin, env_);
      ASSERT_EQ(Validate(reference, env_, file_.options), "") << "the twin";
    }
    wanted_ = Run(reference);
    for (const vulkan::Buffers& written : wanted_) {
      ASSERT_FALSE(written.empty()) << "the case writes nothing";
    }
  }

  void CheckRefusal(const Words& input,
                    const std::vector<std::string>& errors) {
    const ProcessResult result = RunHost(input, file_.flags);
    EXPECT_EQ(result.status, 1) << result;
    EXPECT_FALSE(std::filesystem::exists(OutputPath()));
    ExpectAllMatch(result.err, errors);
  }

  void CheckBehaviour(const Words& output) const {
    ASSERT_EQ(Validate(output, env_, file_.options), "");
    const Results results = Run(output);
    for (size_t i = 0; i < results.size(); ++i) {
      ASSERT_EQ(vulkan::DescribeDifference(wanted_[i], results[i]), "")
          << "WRONG RESULT in run " << i / kSeedsPerRun + 1;
    }
  }

  void CheckPatterns(const Words& output, const std::vector<std::string>& keeps,
                     const std::vector<std::string>& lacks) const {
    if (keeps.empty() && lacks.empty()) return;
    const std::string text = CurrentDisassembly(output);
    ExpectAllMatch(text, keeps);
    for (const std::string& pattern : lacks) {
      EXPECT_FALSE(Matches(text, pattern)) << "/" << pattern << "/ in\n"
                                           << text;
    }
  }

  void CheckGains(const Words& input, const Words& output) const {
    const uint64_t bytes_before = MeasureModule(input).copy_bytes();
    const Measure after = MeasureModule(output);
    EXPECT_GE(after.functions, file_.min_functions) << "inlined";
    EXPECT_GE(after.copy_bytes(), file_.min_bytes) << "a needed copy is gone";
    if (file_.expect == Expect::kNoCopy) {
      EXPECT_LE(after.copy_bytes(), file_.allow_bytes)
          << "a copy is left, of " << bytes_before << " bytes before";
    } else if (file_.expect == Expect::kUnchanged) {
      EXPECT_EQ(Disassemble(output), Disassemble(input));
    } else if (!file_.illegal_input && UsesOnlyPointerAndCopyPasses()) {
      EXPECT_LE(after.copy_bytes(), bytes_before) << "a copy was added";
    }
  }

  void CheckText(const Words& output) const {
    if (!file_.has_check_lines) return;
    const ProcessResult result =
        RunProcess({FILECHECK, file_.path, "--dump-input=never"},
                   {"", {}, CurrentDisassembly(output)});
    EXPECT_TRUE(result.ok()) << result;
  }

  // Remarks change nothing, the same input gives the same bytes, and our passes
  // find nothing to do in their own output.
  void CheckRepeatedRuns(const Words& input, const Words& output) {
    const ProcessResult result =
        RunHost(input, Join(file_.flags, {"--direct-remarks"}));
    ASSERT_TRUE(result.ok()) << result;
    ExpectAllMatch(result.err, file_.remarks);
    EXPECT_TRUE(ReadWords(OutputPath()) == output) << "not deterministic";
    if (!UsesOnlyPointerAndCopyPasses()) return;
    EXPECT_TRUE(Keep("again", Optimized(output, file_.flags)) == output)
        << "a second run changes the module";
  }

  static void CheckHostView(const Words& input, const Words& output) {
    const HostView before = ReadHostView(input);
    const HostView after = ReadHostView(output);
    EXPECT_EQ(after.version, before.version);
    EXPECT_THAT(after.capabilities, IsSubsetOf(before.capabilities));
    EXPECT_EQ(after.declarations, before.declarations);
  }

  void CheckDebugBuild(const std::string& flag, const Words& plain_output) {
    SCOPED_TRACE(flag);
    const Words input = Keep(
        "in" + flag, Compile(file_.source, env_, Join(file_.compile, {flag})));
    ASSERT_EQ(!Validate(input, env_, file_.options).empty(),
              file_.illegal_input)
        << "the input";
    const Words output = Keep("out" + flag, Optimized(input, file_.flags));
    CheckBehaviour(output);
    EXPECT_EQ(MeasureModule(output).copy_bytes(),
              MeasureModule(plain_output).copy_bytes())
        << "debug information changes what is optimized";
    CheckBehaviour(Optimized(input, {"--direct-O"}));
    const Words smallest = Keep("Os" + flag, Optimized(input, {"--direct-Os"}));
    CheckBehaviour(smallest);
    EXPECT_EQ(MeasureModule(smallest).functions,
              MeasureModule(Optimized(input_, {"--direct-Os"})).functions)
        << "debug information changes what --direct-Os inlines or merges";
  }

  Words Keep(const std::string& stage, Words module) const {
    if (keep_.empty()) return module;
    const std::string name = path_.stem().string() + "." + stage;
    WriteWords(keep_ / (name + ".spv"), module);
    WriteFile(keep_ / (name + ".spvasm"), CurrentDisassembly(module));
    return module;
  }

  Path OutputPath() const { return work_ / "out.spv"; }

  const Path path_;
  const Path keep_;
  const TempDir work_;
  CaseFile file_;
  std::string env_;
  Words input_;
  Results wanted_;
};

void RegisterCases(const Path& root, const Path& keep) {
  for (const Path& path : FindCaseFiles(std::filesystem::absolute(root))) {
    ::testing::RegisterTest(
        path.parent_path().filename().c_str(), path.filename().c_str(), nullptr,
        nullptr, path.c_str(), 1,
        [=]() -> CaseTest* { return new CaseTest(path, keep); });
  }
}

}  // namespace
}  // namespace spvdirect::test

int main(int argc, char** argv) {
  namespace test = spvdirect::test;
  ::testing::InitGoogleTest(&argc, argv);
  const std::string keep_flag = "--keep=";
  test::Path keep;
  std::vector<test::Path> roots;
  for (const std::string& argument : test::Command(argv + 1, argv + argc)) {
    if (argument.rfind(keep_flag, 0) == 0) {
      keep = argument.substr(keep_flag.size());
    } else {
      roots.emplace_back(argument);
    }
  }
  if (roots.empty()) roots.push_back(test::SourceDir() / "test/cases");
  for (const test::Path& root : roots) test::RegisterCases(root, keep);
  return RUN_ALL_TESTS();
}
