#include "passes/analysis/counted_loops.h"

#include <optional>
#include <string>

#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

constexpr char kStoreElement[] =
    " %p = OpAccessChain %local_uint %t %i  OpStore %p %u1 ";

class CountedLoopsTest : public ModuleTest {
 protected:
  CountedLoops& loops() { return analysis().loops; }
  const CountedLoop* Loop() { return loops().Of(BlockOf("i_header")); }
  std::optional<Sweep> SweepOfStore() { return loops().SweepOf(*StoreTo("p")); }

  // 0 if the loop is not recognized.
  uint32_t Trips(const std::string& first, const std::string& test,
                 const std::string& step = "OpIAdd %uint @ %u1") {
    Build(For("i", "", first, test, step));
    return Loop() ? Loop()->trips : 0;
  }
};

TEST_F(CountedLoopsTest, DescribesAnAscendingLoop) {
  Build(For("i", ""));
  ASSERT_NE(Loop(), nullptr);
  EXPECT_EQ(Loop()->preheader, BlockOf("i_pre"));
  EXPECT_EQ(Loop()->body, BlockOf("i_body"));
  EXPECT_EQ(Loop()->exit, BlockOf("i_merge"));
  EXPECT_EQ(Loop()->bound, IdOf("u4"));
  EXPECT_FALSE(Loop()->descends);
  EXPECT_TRUE(Loop()->single_exit);
  EXPECT_EQ(loops().Of(BlockOf("i_body")), nullptr);
}

TEST_F(CountedLoopsTest, ReadsEachFormOfTheTest) {
  EXPECT_EQ(Trips("%u0", "OpSLessThan %bool @ %u3"), 3U);
  EXPECT_EQ(Trips("%u0", "OpULessThanEqual %bool @ %u3"), 4U);
  EXPECT_EQ(Trips("%u0", "OpUGreaterThan %bool %u3 @"), 3U);
  EXPECT_EQ(Trips("%u0", "OpUGreaterThanEqual %bool %u3 @"), 4U);
  EXPECT_EQ(Trips("%u0", "OpINotEqual %bool @ %u3"), 3U);
}

TEST_F(CountedLoopsTest, RejectsLoopsThatDoNotCountFromAConstantByOne) {
  const std::string test = "OpULessThan %bool @ %u4";
  EXPECT_EQ(Trips("%u4", test), 0U);
  EXPECT_EQ(Trips("%lane", test), 0U);
  EXPECT_EQ(Trips("%u0", test, "OpIAdd %uint @ %u2"), 0U);
  EXPECT_EQ(Trips("%u0", test, "OpISub %uint @ %u1"), 0U);
  EXPECT_EQ(Trips("%u0", test, "OpIAdd %uint %lane %u1"), 0U);
  EXPECT_EQ(Trips("%u0", "OpUGreaterThan %bool @ %u4"), 0U);
  EXPECT_EQ(Trips("%u0", "OpIEqual %bool @ %u4"), 0U);
}

TEST_F(CountedLoopsTest, ALaterStartSpansNoArray) {
  ASSERT_EQ(Trips("%u1", "OpULessThanEqual %bool @ %u4"), 4U);
  EXPECT_EQ(Loop()->first, 1U);
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("array")));
}

TEST_F(CountedLoopsTest, ARunTimeBoundSpansNoArray) {
  Build(For("i", "", "%u0", "OpULessThan %bool @ %lane"));
  ASSERT_NE(Loop(), nullptr);
  EXPECT_NE(Loop()->run_time_test, nullptr);
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("array")));
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("specialized")));
}

TEST_F(CountedLoopsTest, RejectsALoopThatMayNotEndAndAnEmptyRange) {
  Build(For("i", "", "%u0", "OpULessThanEqual %bool @ %lane"));
  EXPECT_EQ(Loop(), nullptr);
  Build(For("i", "", "%u0", "OpULessThan %bool @ %u0"));
  EXPECT_EQ(Loop(), nullptr);
}

TEST_F(CountedLoopsTest, ADescendingLoopMustBeSignedAndReachZero) {
  const std::string step = "OpISub %uint @ %u1";
  ASSERT_EQ(Trips("%u3", "OpSGreaterThanEqual %bool @ %u0", step), 4U);
  EXPECT_TRUE(Loop()->descends);
  EXPECT_EQ(Trips("%u3", "OpUGreaterThanEqual %bool @ %u0", step), 0U);
  EXPECT_EQ(Trips("%u3", "OpSGreaterThan %bool @ %u0", step), 0U);
}

TEST_F(CountedLoopsTest, FindsACounterInAVariableWithTheTestInTheBody) {
  const auto loop = [](const std::string& body) {
    return R"(OpStore %x %u0  OpBranch %i_header
      %i_header = OpLabel  OpLoopMerge %merge %latch None  OpBranch %test
      %test = OpLabel  %i = OpLoad %uint %x
      %done = OpUGreaterThanEqual %bool %i %u4
      OpBranchConditional %done %merge %body
      %body = OpLabel )" +
           body + R"( OpBranch %latch
      %latch = OpLabel  %again = OpLoad %uint %x
      %next = OpIAdd %uint %u1 %again  OpStore %x %next  OpBranch %i_header
      %merge = OpLabel)";
  };
  Build(loop(""));
  ASSERT_NE(Loop(), nullptr);
  EXPECT_EQ(Loop()->trips, 4U);
  EXPECT_TRUE(loops().IsCounter(*Loop(), IdOf("again")));
  EXPECT_FALSE(loops().IsCounter(*Loop(), IdOf("next")));

  Build(loop("OpStore %x %lane"));
  EXPECT_EQ(Loop(), nullptr);
}

TEST_F(CountedLoopsTest, CountsALoopThatTestsAtItsEnd) {
  const auto trips = [&](const std::string& tested) {
    Build(R"(OpBranch %i_header
      %i_header = OpLabel  %i = OpPhi %uint %u0 %entry %next %i_header
      %next = OpIAdd %uint %i %u1  %later = OpIAdd %uint %i %u2
      %test = OpULessThan %bool )" +
          tested + R"( %u4
      OpLoopMerge %merge %i_header None
      OpBranchConditional %test %i_header %merge
      %merge = OpLabel)");
    return Loop() ? Loop()->trips : 0;
  };
  EXPECT_EQ(trips("%next"), 4U);
  // The body runs once more than the test passes.
  EXPECT_EQ(trips("%i"), 5U);
  EXPECT_EQ(trips("%later"), 0U);
}

TEST_F(CountedLoopsTest, KnownIndicesSelectAnotherElementEachTime) {
  const auto selects = [&](const std::string& index,
                           const std::string& bound = "%u4") {
    Build(For("i",
              "%sum = OpIAdd %uint %lane %i  %twice = OpIAdd %uint %i %i  "
              "%index = " +
                  index,
              "%u0", "OpULessThan %bool @ " + bound));
    return loops().SelectsAnotherElement(*Loop(), IdOf("index"), IdOf("array"));
  };
  EXPECT_TRUE(selects("OpCopyObject %uint %i"));
  EXPECT_TRUE(selects("OpBitwiseAnd %uint %sum %u3"));
  EXPECT_TRUE(selects("OpUMod %uint %sum %u4"));
  EXPECT_FALSE(selects("OpCopyObject %uint %sum"));
  EXPECT_FALSE(selects("OpBitwiseAnd %uint %twice %u3"));
  EXPECT_FALSE(selects("OpBitwiseAnd %uint %sum %u1"));
  EXPECT_FALSE(selects("OpUMod %uint %sum %u3", "%u2"));
}

TEST_F(CountedLoopsTest, ASpecializedBoundSpansOnlyItsOwnArrays) {
  Build(For("i", "", "%u0", "OpULessThan %bool @ %length"));
  ASSERT_NE(Loop(), nullptr);
  EXPECT_EQ(Loop()->trips, 0U);
  EXPECT_TRUE(loops().Spans(*Loop(), IdOf("specialized")));
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("array")));
}

TEST_F(CountedLoopsTest, AConstantBoundSpansOnlyThatLength) {
  Build(For("i", ""));
  ASSERT_NE(Loop(), nullptr);
  EXPECT_TRUE(loops().Spans(*Loop(), IdOf("array")));
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("uvec3")));
  EXPECT_FALSE(loops().Spans(*Loop(), IdOf("specialized")));
}

TEST_F(CountedLoopsTest, NestedLoopsSweepBothDimensions) {
  Build(
      For("i",
          For("j", "%p = OpAccessChain %local_uint %m %j %i  OpStore %p %u1")));
  const std::optional<Sweep> sweep = SweepOfStore();
  ASSERT_TRUE(sweep);
  EXPECT_EQ(sweep->pattern, Pattern({kAnyIndex, kAnyIndex}));
  EXPECT_EQ(sweep->outermost, BlockOf("i_header"));
  EXPECT_TRUE(sweep->every_iteration);
}

TEST_F(CountedLoopsTest, APartialOrRepeatedWalkIsNoSweep) {
  Build(For("i", "%p = OpAccessChain %local_uint %m %i %i  OpStore %p %u1"));
  EXPECT_FALSE(SweepOfStore());
  Build(For("i", kStoreElement, "%u0", "OpULessThan %bool @ %u3"));
  EXPECT_FALSE(SweepOfStore());
  Build(For("i", For("j", kStoreElement)));
  EXPECT_FALSE(SweepOfStore());
}

TEST_F(CountedLoopsTest, ABranchMaySkipIterations) {
  Build(For("i", If("s", "%flag", kStoreElement)));
  ASSERT_TRUE(SweepOfStore());
  EXPECT_FALSE(SweepOfStore()->every_iteration);
}

TEST_F(CountedLoopsTest, AReturnMaySkipIterations) {
  Build(For("i", kStoreElement + std::string(R"(
    OpSelectionMerge %rest None  OpBranchConditional %flag %return %rest
    %return = OpLabel  OpReturn
    %rest = OpLabel)")));
  ASSERT_TRUE(SweepOfStore());
  EXPECT_FALSE(Loop()->single_exit);
  EXPECT_FALSE(SweepOfStore()->every_iteration);
}

TEST_F(CountedLoopsTest, RejectsAnExitBlockThatABreakAlsoReaches) {
  Build(For("i", "OpBranchConditional %flag %i_merge %rest  %rest = OpLabel"));
  EXPECT_EQ(Loop(), nullptr);
}

}  // namespace
}  // namespace spvdirect::test
