#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "test/support/spirv.h"
#include "test/support/tools.h"
#include "tools/fuzz/checker/campaign.h"
#include "tools/fuzz/checker/shrinker.h"
#include "tools/fuzz/emit/spirv.h"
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

uint32_t FirstSeedWhere(const std::function<bool(const Program&)>& is_wanted) {
  uint32_t seed = 1;
  while (IsControlFlowSeed(seed) || IsResourceSeed(seed) ||
         !is_wanted(Generate(seed)))
    ++seed;
  return seed;
}

// Stock passes get some of the other programs wrong.
uint32_t BasicSeed() {
  return FirstSeedWhere([](const Program& it) { return it.is_basic; });
}

constexpr uint32_t kSeedsInShard = 250;

class GeneratedPrograms : public testing::TestWithParam<uint32_t> {};

TEST_P(GeneratedPrograms, KeepTheirMeaning) {
  Report report;
  CheckSeeds({OurSubjects(), /*device_period=*/50}, GetParam(), kSeedsInShard,
             report);
  EXPECT_EQ(Describe(report), "") << "scripts/fuzz seed N shrinks one";
  EXPECT_GT(report.counts["changed by --direct"], kSeedsInShard / 2);
  EXPECT_GT(report.counts["changed by --direct-O"], kSeedsInShard / 5);
  EXPECT_GT(report.counts["changed by --direct-Os"], kSeedsInShard / 5);
  for (const std::string rewrite :
       {"PassByValue", "DropParameter", "DropResult", "PropagateArgument",
        "MergeFunctions", "MergeDeclarations", "EncodeResource",
        "CloneForResources", "BranchOnResource", "IndexAtSource"}) {
    EXPECT_GT(report.counts["rewrite " + rewrite], 0U) << rewrite;
  }
  EXPECT_GT(report.counts["modules run on the device"], 0U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, GeneratedPrograms,
                         testing::Range(1U, 4 * kSeedsInShard, kSeedsInShard));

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
  const AnyProgram small = Reduce(seed, failure, campaign.Culprit(failure));
  EXPECT_LT(MakeSpecimen(small).module.size() * 2,
            MakeSpecimen(ProgramFor(seed)).module.size());
  Counts counts;
  EXPECT_TRUE(Check(small, campaign.subjects, false, counts));
  const test::TempDir folder;
  EXPECT_THAT(test::ReadFile(WriteCase(small, failure, folder.path())),
              HasSubstr("gave a wrong result"));
}

// The kinds of statement in `program`, with how often each occurs.
std::map<Stmt::Kind, int> StatementsOf(Program program) {
  std::map<Stmt::Kind, int> counts;
  for (Function& function : program.functions) {
    ForEachBlock(function.body, [&](const Block& block) {
      for (const Stmt& stmt : block) ++counts[stmt.kind];
    });
  }
  return counts;
}

// Shrinking keeps one of the wanted statements, deletes the constructs that it
// does not need, and tries only programs that give a valid module.
TEST(Shrinker, TakesEachConstructApart) {
  for (const Stmt::Kind wanted :
       {Stmt::Kind::kEndCase, Stmt::Kind::kUnreachable, Stmt::Kind::kDoWhile}) {
    const auto has_it = [&](const Program& program) {
      return StatementsOf(program).count(wanted) != 0;
    };
    const uint32_t seed = FirstSeedWhere(
        [&](const Program& it) { return !it.is_basic && has_it(it); });
    const Program small = Shrink(Generate(seed), [&](const Program& candidate) {
      Counts counts;
      const auto failure = Check(candidate, {}, false, counts);
      EXPECT_FALSE(failure) << failure->kind << ": " << failure->detail;
      return has_it(candidate);
    });
    int total = 0;
    for (const auto& [kind, count] : StatementsOf(small)) total += count;
    EXPECT_EQ(StatementsOf(small)[wanted], 1) << "seed " << seed;
    EXPECT_LE(total, 5) << "seed " << seed;
  }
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
  const Specimen specimen = MakeSpecimen(Generate(BasicSeed()));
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

// The reference validator is newer than some that we build with.
TEST(Subject, GivesAnOutsiderOnlyValidModules) {
  const Subject outsider =
      SubjectFor("cp", Command::Parse("cp {in} {out}", 60));
  int given = 0;
  for (uint32_t seed = 1; seed <= 100; ++seed) {
    const Specimen specimen = MakeSpecimen(ProgramFor(seed));
    if (!Suits(outsider, specimen)) continue;
    ++given;
    EXPECT_EQ(test::Validate(specimen.module, specimen.env_name), "") << seed;
  }
  EXPECT_GT(given, 50);
}

test::ProcessResult RunCheck(test::Command options) {
  options.insert(options.begin(), {test::BinaryDir() / "bin/spirv-direct-fuzz",
                                   "check", "--device=0", "--shrink=0"});
  return test::RunProcess(options);
}

TEST(CheckCommand, FailsIfItChecksNothing) {
  const uint32_t overlapping = FirstSeedWhere([](const Program& it) {
    return !MakeSpecimen(it).runs[0].job.aliases.empty();
  });
  const std::pair<test::Command, const char*> runs[] = {
      {{"--flags=--no-such-flag"}, "bad flags"},
      {{"--flags=--direct --no-such-flag"}, "bad flags"},
      {{"--flags=--rename-conflicts=cobol"}, "bad flags"},
      {{"--flags=--direct-assume-no-alias"}, "names no pass"},
      {{"--flags= "}, "names no pass"},
      {{"--count=0"}, "above 0"},
      {{"--command=cp {in}"}, "needs {in} and {out}"},
      {{"--command=cp '{in} {out}"}, "quote is left open"},
      {{"--command=./no-such-program {in} {out}"}, "cannot start"},
      {{"--command=cp {in} {out}", "--flags=-O"}, "takes no --flags"},
      {{"--command=cp {in} {out}", "--timeout=0"}, "above 0"},
      {{"--load-pass=spirv-direct"}, "needs --flags"},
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
  const test::ProcessResult result = RunCheck(
      {"--flags=--direct -Os", "--seed=" + std::to_string(BasicSeed())});
  EXPECT_TRUE(result.ok()) << result;
  EXPECT_THAT(result.out, HasSubstr("1  changed by --direct -Os"));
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
