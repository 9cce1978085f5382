#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/fuzz/checker/campaign.h"
#include "tools/fuzz/emit/spirv.h"
#include "tools/fuzz/interpreter/interpreter.h"
#include "tools/fuzz/libfuzzer/mutator.h"

namespace spvdirect::fuzz {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string Describe(const Report& report) {
  std::string text;
  for (const auto& [seed, failure] : report.failures) {
    text += "seed " + std::to_string(seed) + ": " + failure.flags + " gave " +
            failure.kind + ": " + failure.detail + "\n";
  }
  return text;
}

constexpr uint32_t kSeedsInShard = 250;

class GeneratedPrograms : public testing::TestWithParam<uint32_t> {};

TEST_P(GeneratedPrograms, KeepTheirMeaning) {
  Report report;
  CheckSeeds({OurSubjects(), /*device_period=*/50}, GetParam(), kSeedsInShard,
             report);
  EXPECT_EQ(Describe(report), "") << "scripts/fuzz seed N shrinks one";
  EXPECT_GT(report.counts["changed by --direct"], kSeedsInShard / 2);
  EXPECT_GT(report.counts["modules run on the device"], 0U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedPrograms,
                         testing::Range(1U, 4 * kSeedsInShard, kSeedsInShard));

TEST(Generator, GivesOneProgramForOneSeed) {
  EXPECT_EQ(EmitSpirv(Generate(7)), EmitSpirv(Generate(7)));
  EXPECT_NE(EmitSpirv(Generate(7)), EmitSpirv(Generate(8)));
}

// Freezing gives a valid module that ignores the specialization.
TEST(Checker, FindsAWrongResultAndShrinksIt) {
  const Campaign campaign{{SubjectFor("--freeze-spec-const")}, 0};
  Report report;
  CheckSeeds(campaign, 1, 60, report);
  const auto wrong = std::find_if(
      report.failures.begin(), report.failures.end(),
      [](const auto& it) { return it.second.kind == "a wrong result"; });
  ASSERT_NE(wrong, report.failures.end());

  const auto& [seed, failure] = *wrong;
  const Program small = Reduce(seed, failure);
  EXPECT_LT(EmitSpirv(small).size() * 2, EmitSpirv(Generate(seed)).size());
  Counts counts;
  EXPECT_TRUE(Check(small, campaign.subjects, false, counts));
  const test::TempDir folder;
  EXPECT_THAT(test::ReadFile(WriteCase(small, failure, folder.path())),
              HasSubstr("gave a wrong result"));
}

TEST(Checker, OutlivesACrash) {
  const Subject crashes{"--crash",
                        [](spvtools::Optimizer&) -> bool { std::abort(); },
                        Subject::kIsOursAlone};
  Report report;
  CheckSeeds({{crashes}, 0}, 1, 2, report);
  EXPECT_THAT(Describe(report), HasSubstr("seed 1: --crash gave a crash"));
  EXPECT_THAT(Describe(report), HasSubstr("seed 2: --crash gave a crash"));
}

TEST(Checker, TakesAnExceptionForACrash) {
  const Subject throws{"--throw", [](spvtools::Optimizer&) -> bool {
                         throw std::logic_error("on purpose");
                       }};
  Report report;
  CheckSeeds({{throws}, 0}, 1, 1, report);
  EXPECT_THAT(Describe(report), HasSubstr("seed 1: --throw gave a crash"));
}

TEST(Subject, RunsEachFlagOfAMixInOrder) {
  const Specimen specimen = MakeSpecimen(Generate(1));
  std::string messages;
  const auto run = [&](const char* flags, const vulkan::Words& module) {
    return SubjectFor(flags).Run(module, specimen.env, messages);
  };
  const vulkan::Words direct = run("--direct", specimen.module);
  const vulkan::Words mixed = run("--direct --strip-debug", specimen.module);
  EXPECT_NE(direct, specimen.module);
  EXPECT_NE(mixed, direct);
  EXPECT_EQ(mixed, run("--strip-debug", direct));
  EXPECT_THAT(run("--direct --no-such-flag", specimen.module), IsEmpty());
}

TEST(Subject, HoldsAMixToThePromisesOfItsParts) {
  EXPECT_TRUE(SubjectFor("--direct -Os").Has(Subject::kLegalizes));
  EXPECT_FALSE(SubjectFor("--direct -Os").Has(Subject::kIsOursAlone));
  EXPECT_FALSE(SubjectFor("-Os").Has(Subject::kLegalizes));
  EXPECT_TRUE(
      SubjectFor("--direct --rename-conflicts=msl").Has(Subject::kIsOursAlone));
  EXPECT_TRUE(SubjectFor("--direct-O --direct-assume-no-alias")
                  .Has(Subject::kAssumesNoAlias));
}

test::ProcessResult RunCheck(test::Command options) {
  options.insert(options.begin(), {test::BinaryDir() / "bin/spirv-direct-fuzz",
                                   "check", "--device=0", "--shrink=0"});
  return test::RunProcess(options);
}

TEST(CheckCommand, FailsIfItChecksNothing) {
  uint32_t overlapping = 1;
  while (MakeSpecimen(Generate(overlapping)).runs[0].job.aliases.empty()) {
    ++overlapping;
  }
  const std::pair<test::Command, const char*> runs[] = {
      {{"--flags=--no-such-flag"}, "bad flags"},
      {{"--flags=--direct --no-such-flag"}, "bad flags"},
      {{"--flags=--rename-conflicts=cobol"}, "bad flags"},
      {{"--flags=--direct-assume-no-alias"}, "names no pass"},
      {{"--flags= "}, "names no pass"},
      {{"--count=0"}, "above 0"},
      {{"--flags=--direct --direct-assume-no-alias",
        "--seed=" + std::to_string(overlapping)},
       "nothing was checked"}};
  for (const auto& [options, message] : runs) {
    const test::ProcessResult result = RunCheck(options);
    EXPECT_EQ(result.status, 2) << options[0];
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(CheckCommand, ChecksAMix) {
  const test::ProcessResult result = RunCheck({"--flags=--direct -Os"});
  EXPECT_TRUE(result.ok()) << result;
  EXPECT_THAT(result.out, HasSubstr("1  changed by --direct -Os"));
}

// Runs `body` in two invocations, and stores its %value in the buffer.
Execution InterpretBody(const std::string& body) {
  const std::string text = R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %lane
    OpExecutionMode %main LocalSize 2 1 1
    OpDecorate %lane BuiltIn LocalInvocationIndex
    OpDecorate %Words ArrayStride 4
    OpDecorate %Block Block
    OpMemberDecorate %Block 0 Offset 0
    OpDecorate %buffer DescriptorSet 0
    OpDecorate %buffer Binding 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %zero = OpConstant %uint 0
    %two = OpConstant %uint 2
    %Words = OpTypeArray %uint %two
    %Block = OpTypeStruct %Words
    %in_uint = OpTypePointer Input %uint
    %buffer_Block = OpTypePointer StorageBuffer %Block
    %buffer_uint = OpTypePointer StorageBuffer %uint
    %push_Block = OpTypePointer PushConstant %Block
    %push_uint = OpTypePointer PushConstant %uint
    %lane = OpVariable %in_uint Input
    %buffer = OpVariable %buffer_Block StorageBuffer
    %push = OpVariable %push_Block PushConstant
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %id = OpLoad %uint %lane
  )" + body + R"(
    %out = OpAccessChain %buffer_uint %buffer %zero %id
    OpStore %out %value
    OpReturn
    OpFunctionEnd)";
  vulkan::Job job;
  job.buffers[{}] = {0, 0};
  job.push_constants = {5, 6};
  return Interpret(Module(test::Assemble(text, "vulkan1.1"), {}), job);
}

std::string ReadPushConstant(const std::string& index) {
  return "%at = OpAccessChain %push_uint %push %zero " + index +
         "\n%value = OpLoad %uint %at";
}

TEST(Interpreter, Computes) {
  const Execution execution = InterpretBody(ReadPushConstant("%zero"));
  EXPECT_THAT(execution.fault, IsEmpty());
  EXPECT_EQ(execution.changed.at({}), (vulkan::Words{5, 5}));
  EXPECT_FALSE(execution.breaks_uniformity);
}

TEST(Interpreter, NoticesADivergentIndex) {
  EXPECT_TRUE(InterpretBody(ReadPushConstant("%id")).breaks_uniformity);
}

TEST(Interpreter, NoticesAnIndexOutOfBounds) {
  EXPECT_THAT(InterpretBody(ReadPushConstant("%two")).fault,
              HasSubstr("out of bounds"));
}

TEST(Interpreter, NoticesAnExtractOutOfBoundsThatDoesNotRun) {
  EXPECT_THAT(InterpretBody(R"(
    OpReturn
    %never = OpLabel
    %words = OpUndef %Words
    %value = OpCompositeExtract %uint %words 2)")
                  .fault,
              HasSubstr("out of bounds"));
}

TEST(Interpreter, NoticesAnUndefinedResult) {
  EXPECT_THAT(
      InterpretBody("%u = OpUndef %uint\n%value = OpIAdd %uint %u %id").fault,
      HasSubstr("undefined"));
}

TEST(Mutator, ChangesModulesAndKeepsManyValid) {
  constexpr uint32_t kTries = 200;
  uint32_t changed_and_valid = 0;
  for (uint32_t seed = 1; seed <= kTries; ++seed) {
    const vulkan::Words module = EmitSpirv(Generate(seed));
    vulkan::Words mutant = Mutate(module, seed);
    mutant.at(kGeneratorWord) = module[kGeneratorWord];
    if (mutant != module &&
        Invalidity(mutant, SPV_ENV_VULKAN_1_3, false).empty()) {
      ++changed_and_valid;
    }
  }
  EXPECT_GT(changed_and_valid, kTries / 2);
}

}  // namespace
}  // namespace spvdirect::fuzz
