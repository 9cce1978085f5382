#include "passes/ir/control_flow.h"

#include "gmock/gmock.h"
#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using ControlFlowTest = ModuleTest;

TEST_F(ControlFlowTest, NumbersInstructionsInOrder) {
  Build("");
  EXPECT_EQ(PointOf("divergent"), PointOf("lane") + 1);
  EXPECT_EQ(flow().At(PointOf("lane")), Def("lane"));
  EXPECT_EQ(flow().BlockAt(PointOf("lane")), BlockOf("entry"));
  EXPECT_EQ(flow().end(), BlockOf("entry")->last + 1);
  EXPECT_TRUE(flow().Dominates(PointOf("lane"), PointOf("lane")));
  EXPECT_TRUE(flow().Dominates(PointOf("lane"), PointOf("divergent")));
  EXPECT_FALSE(flow().Dominates(PointOf("divergent"), PointOf("lane")));
}

TEST_F(ControlFlowTest, PutsGlobalsAtTheEntry) {
  Build("");
  EXPECT_TRUE(flow().Contains(Def("lane")));
  EXPECT_FALSE(flow().Contains(Def("u1")));
  EXPECT_EQ(PointOf("u1"), 0U);
}

TEST_F(ControlFlowTest, Diamond) {
  Build(If("s", "%flag", ""));
  const Block* merge = BlockOf("s_merge");
  EXPECT_THAT(merge->predecessors,
              UnorderedElementsAre(BlockOf("s_then"), BlockOf("s_else")));
  EXPECT_EQ(merge->dominator, BlockOf("entry"));
  EXPECT_FALSE(BlockOf("s_then")->Dominates(merge));
  EXPECT_THAT(BlockOf("s_then")->frontier, ElementsAre(merge));
  EXPECT_THAT(BlockOf("entry")->frontier, IsEmpty());
  EXPECT_EQ(merge->region, BlockOf("entry")->region);
  EXPECT_NE(BlockOf("s_then")->region, merge->region);
  EXPECT_FALSE(BlockOf("entry")->escapes);
}

TEST_F(ControlFlowTest, OrdersAMergeBlockAfterItsConstruct) {
  Build(R"(OpSelectionMerge %merge None  OpBranchConditional %flag %merge %arm
           %merge = OpLabel  OpReturn
           %arm = OpLabel)");
  EXPECT_LT(BlockOf("arm")->last, BlockOf("merge")->begin);
  EXPECT_TRUE(BlockOf("entry")->Encloses(BlockOf("arm")->begin));
  EXPECT_FALSE(BlockOf("entry")->Encloses(BlockOf("merge")->begin));
}

TEST_F(ControlFlowTest, AReturnInsideAConstructEndsTheRegion) {
  Build(R"(OpSelectionMerge %merge None  OpBranchConditional %flag %arm %merge
           %arm = OpLabel  OpReturn
           %merge = OpLabel)");
  EXPECT_TRUE(BlockOf("entry")->escapes);
  EXPECT_NE(BlockOf("merge")->region, BlockOf("entry")->region);
}

TEST_F(ControlFlowTest, CountsARepeatedEdgeOnce) {
  Build(R"(OpSelectionMerge %merge None  OpSwitch %lane %merge 1 %case 2 %merge
           %case = OpLabel  OpBranch %merge
           %merge = OpLabel)");
  EXPECT_THAT(BlockOf("merge")->predecessors,
              ElementsAre(BlockOf("entry"), BlockOf("case")));
  EXPECT_EQ(BlockOf("entry")->successors.size(), 2U);
}

TEST_F(ControlFlowTest, FallThroughIsAForwardEdge) {
  Build(R"(OpSelectionMerge %merge None  OpSwitch %lane %merge 1 %one 2 %two
           %two = OpLabel  OpBranch %merge
           %one = OpLabel  OpBranch %two
           %merge = OpLabel)");
  EXPECT_LT(BlockOf("one")->begin, BlockOf("two")->begin);
  EXPECT_EQ(BlockOf("two")->latch, nullptr);
  EXPECT_EQ(BlockOf("two")->dominator, BlockOf("entry"));
  EXPECT_NE(BlockOf("two")->region, BlockOf("one")->region);
}

TEST_F(ControlFlowTest, KeepsUnreachablePredecessorsApart) {
  Build(R"(OpBranch %next
           %dead = OpLabel  OpBranch %next
           %next = OpLabel)");
  EXPECT_FALSE(BlockOf("dead")->reachable);
  EXPECT_THAT(BlockOf("next")->predecessors, ElementsAre(BlockOf("entry")));
  EXPECT_THAT(BlockOf("next")->dead_predecessors, ElementsAre(BlockOf("dead")));
  EXPECT_FALSE(BlockOf("entry")->Dominates(BlockOf("dead")));
  EXPECT_FALSE(BlockOf("dead")->Dominates(BlockOf("next")));
}

TEST_F(ControlFlowTest, SingleBlockLoop) {
  Build(R"(OpBranch %loop
           %loop = OpLabel  OpLoopMerge %merge %loop None
           OpBranchConditional %flag %loop %merge
           %merge = OpLabel)");
  const Block* loop = BlockOf("loop");
  EXPECT_EQ(loop->latch, loop);
  EXPECT_EQ(loop->loop, loop);
  EXPECT_THAT(loop->frontier, ElementsAre(loop));
  EXPECT_EQ(BlockOf("merge")->loop, nullptr);
  EXPECT_NE(loop->region, BlockOf("entry")->region);
  EXPECT_EQ(BlockOf("merge")->region, BlockOf("entry")->region);
}

TEST_F(ControlFlowTest, ALoopWithAnUnreachableBackEdgeIsNoLoop) {
  Build(R"(OpBranch %once
           %once = OpLabel  OpLoopMerge %merge %continue None  OpBranch %merge
           %continue = OpLabel  OpBranch %once
           %merge = OpLabel)");
  EXPECT_EQ(BlockOf("once")->latch, nullptr);
  EXPECT_EQ(BlockOf("once")->loop, nullptr);
}

TEST_F(ControlFlowTest, NestedLoops) {
  Build(For("i", For("j", "")));
  EXPECT_EQ(BlockOf("j_body")->loop, BlockOf("j_header"));
  EXPECT_EQ(BlockOf("j_merge")->loop, BlockOf("i_header"));
  EXPECT_EQ(BlockOf("j_header")->outer_loop, BlockOf("i_header"));
  EXPECT_EQ(BlockOf("i_header")->latch, BlockOf("i_latch"));
  EXPECT_THAT(BlockOf("j_body")->LoopMerges(),
              ElementsAre(BlockOf("j_header")->code->GetLoopMergeInst(),
                          BlockOf("i_header")->code->GetLoopMergeInst()));
  EXPECT_TRUE(flow().InLoopWithout(PointOf("j"), PointOf("i")));
  EXPECT_FALSE(flow().InLoopWithout(PointOf("i"), PointOf("j")));
  EXPECT_FALSE(flow().InLoopWithout(PointOf("lane"), PointOf("i")));
}

TEST_F(ControlFlowTest, ABreakEscapesItsSelectionButNotItsLoop) {
  Build(For("i", R"(OpSelectionMerge %rest None
                    OpBranchConditional %flag %break %rest
                    %break = OpLabel  OpBranch %i_merge
                    %rest = OpLabel)"));
  EXPECT_TRUE(BlockOf("i_body")->escapes);
  EXPECT_FALSE(BlockOf("i_header")->escapes);
  EXPECT_EQ(BlockOf("break")->loop, BlockOf("i_header"));
}

}  // namespace
}  // namespace spvdirect::test
