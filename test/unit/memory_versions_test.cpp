#include "passes/analysis/memory_versions.h"

#include <string>
#include <vector>

#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

// Instructions that only name a point.
constexpr char kFrom[] = " %from = OpCopyObject %uint %u0 ";
constexpr char kTo[] = " %to = OpCopyObject %uint %u0 ";

constexpr char kBufferPointers[] = R"(
  %a_scalar = OpAccessChain %buffer_uint %a %u0
  %a_element = OpAccessChain %buffer_uint %a %u1 %u2
)";

class MemoryVersionsTest : public ModuleTest {
 protected:
  void BuildBetween(const std::string& code) {
    Build(kBufferPointers + (kFrom + code) + kTo);
  }
  const Access* Clobber(const Place& place) {
    return analysis().versions.FindClobber(place, PointOf("from"),
                                           PointOf("to"));
  }
  const VersionChain& ChainOfX() { return analysis().versions.Of(IdOf("x")); }

  // More writes than a query walks over before it builds a filtered chain.
  static std::string ManyStoresTo(const std::string& pointer) {
    std::string stores;
    for (int i = 0; i < 100; ++i) stores += " OpStore " + pointer + " %u0 ";
    return stores;
  }
};

TEST_F(MemoryVersionsTest, AWriteIsVisibleFromTheNextPoint) {
  BuildBetween("OpStore %x %u1");
  const Point store = StoreTo("x")->point;
  const Version* entry = ChainOfX().At(store);
  const Version* written = ChainOfX().At(store + 1);
  EXPECT_EQ(entry->index, 0U);
  EXPECT_FALSE(entry->is_phi());
  EXPECT_EQ(written->write, StoreTo("x"));
  EXPECT_EQ(written->inputs, std::vector{entry});
}

TEST_F(MemoryVersionsTest, AJoinHasAPhiWithOneInputForEachPredecessor) {
  BuildBetween(If("s", "%flag", "OpStore %x %u1"));
  const Version* phi = ChainOfX().At(PointOf("to"));
  ASSERT_TRUE(phi->is_phi());
  ASSERT_EQ(phi->inputs.size(), 2U);
  for (size_t i = 0; i < 2; ++i) {
    const bool stores = phi->block->predecessors[i] == BlockOf("s_then");
    EXPECT_EQ(phi->inputs[i]->write, stores ? StoreTo("x") : nullptr);
  }
  EXPECT_EQ(ChainOfX().At(BlockOf("s_else")->last)->index, 0U);
}

TEST_F(MemoryVersionsTest, AWriteInAnInnerLoopMakesAPhiInEachHeader) {
  BuildBetween(For("i", For("j", "OpStore %x %u1")));
  EXPECT_EQ(ChainOfX().At(PointOf("i"))->block, BlockOf("i_header"));
  EXPECT_EQ(ChainOfX().At(PointOf("j"))->block, BlockOf("j_header"));
  EXPECT_EQ(ChainOfX().versions().size(), 4U);
}

TEST_F(MemoryVersionsTest, AnUnreachableWriteMakesNoVersion) {
  BuildBetween(R"(OpBranch %next
                  %dead = OpLabel  OpStore %x %u1  OpBranch %next
                  %next = OpLabel)");
  EXPECT_EQ(ChainOfX().versions().size(), 1U);
  EXPECT_EQ(Clobber(PlaceIn("x")), nullptr);
}

TEST_F(MemoryVersionsTest, FindsOnlyWritesBetweenThePoints) {
  Build("OpStore %y %u1" + std::string(kFrom) + "OpStore %x %u1" + kTo +
        "OpStore %y %u2");
  EXPECT_EQ(Clobber(PlaceIn("x")), StoreTo("x"));
  EXPECT_EQ(Clobber(PlaceIn("y")), nullptr);
}

TEST_F(MemoryVersionsTest, IgnoresAWriteInTheOtherArm) {
  Build(kFrom + If("s", "%flag", "OpStore %x %u1", kTo));
  EXPECT_EQ(Clobber(PlaceIn("x")), nullptr);
}

TEST_F(MemoryVersionsTest, FindsAWriteAroundTheBackEdge) {
  Build(kFrom + For("i", kTo + std::string("OpStore %x %u1")));
  EXPECT_EQ(Clobber(PlaceIn("x")), StoreTo("x"));
}

TEST_F(MemoryVersionsTest, IgnoresTheBackEdgeWithinOneIteration) {
  Build(For("i", kFrom + std::string(kTo) + "OpStore %x %u1"));
  EXPECT_EQ(Clobber(PlaceIn("x")), nullptr);
}

TEST_F(MemoryVersionsTest, FindsAWriteThroughAFallThrough) {
  Build(kFrom + std::string(R"(
    OpSelectionMerge %merge None  OpSwitch %lane %merge 1 %one 2 %two
    %one = OpLabel  OpStore %x %u1  OpBranch %two
    %two = OpLabel  %to = OpCopyObject %uint %u0  OpBranch %merge
    %merge = OpLabel)"));
  EXPECT_EQ(Clobber(PlaceIn("x")), StoreTo("x"));
}

TEST_F(MemoryVersionsTest, TellsPartsApart) {
  BuildBetween("OpStore %a_element %u1");
  EXPECT_EQ(Clobber(PlaceIn("a", {0})), nullptr);
  EXPECT_EQ(Clobber(PlaceIn("a", {1, 3})), nullptr);
  EXPECT_EQ(Clobber(PlaceIn("a", {1, kAnyIndex})), StoreTo("a_element"));
  EXPECT_EQ(Clobber(PlaceIn("b", {0})), StoreTo("a_element"));
  EXPECT_EQ(Clobber(PlaceIn("ubo")), nullptr);
}

TEST_F(MemoryVersionsTest, ABarrierClobbersOnlySharedMemory) {
  BuildBetween("OpControlBarrier %u2 %u2 %acquire_release");
  EXPECT_NE(Clobber(PlaceIn("shared")), nullptr);
  EXPECT_NE(Clobber(PlaceIn("a")), nullptr);
  EXPECT_EQ(Clobber(PlaceIn("private")), nullptr);
  EXPECT_EQ(Clobber(PlaceIn("x")), nullptr);
}

TEST_F(MemoryVersionsTest, ACallClobbersWhatItsCalleeWrites) {
  Shader shader{kFrom + std::string("%call = OpFunctionCall %void %f") + kTo};
  shader.functions = R"(%f = OpFunction %void None %void_fn  %f0 = OpLabel
                        OpStore %private %u1  OpReturn  OpFunctionEnd)";
  Build(shader);
  ASSERT_NE(Clobber(PlaceIn("private")), nullptr);
  EXPECT_EQ(Clobber(PlaceIn("private"))->use.user, Def("call"));
  EXPECT_EQ(Clobber(PlaceIn("shared")), nullptr);
}

TEST_F(MemoryVersionsTest, LooksPastManyWritesToAnotherMember) {
  BuildBetween(ManyStoresTo("%a_element"));
  EXPECT_EQ(Clobber(PlaceIn("a", {0})), nullptr);
}

TEST_F(MemoryVersionsTest, FindsAClobberBehindManyOtherWrites) {
  BuildBetween(If("s", "%flag", "OpStore %a_scalar %u1") +
               ManyStoresTo("%a_element"));
  EXPECT_EQ(Clobber(PlaceIn("a", {0})), StoreTo("a_scalar"));
}

TEST_F(MemoryVersionsTest, StaysConservativeWhenFilteredChainsRunOut) {
  constexpr int kMembers = 100;
  Shader shader;
  shader.globals = "%wide = OpTypeStruct";
  for (int i = 0; i < kMembers; ++i) shader.globals += " %uint";
  shader.globals += R"( %private_wide = OpTypePointer Private %wide
                        %w = OpVariable %private_wide Private)";
  shader.body = R"(%first = OpAccessChain %private_uint %w %u0
                   %second = OpAccessChain %private_uint %w %u1)";
  shader.body += kFrom + ("OpStore %first %u1" + ManyStoresTo("%second")) + kTo;
  Build(shader);
  EXPECT_EQ(Clobber(PlaceIn("w", {2})), nullptr);
  // Each member asks for a chain of its own.
  for (int i = 3; i < kMembers; ++i) Clobber(PlaceIn("w", {i}));
  EXPECT_NE(Clobber(PlaceIn("w", {0})), nullptr);
}

}  // namespace
}  // namespace spvdirect::test
