#include "passes/analysis/uniformity.h"

#include <optional>
#include <set>
#include <string>

#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

class UniformityTest : public ModuleTest {
 protected:
  // Whether %v is uniform at the end of `body`.
  bool EndsUniform(const std::string& body) {
    Build(body);
    return analysis().uniformity.IsUniform(IdOf("v"), flow().end() - 1);
  }
};

TEST_F(UniformityTest, Sources) {
  EXPECT_TRUE(EndsUniform("%v = OpIAdd %uint %u1 %length"));
  EXPECT_TRUE(EndsUniform("%v = OpLoad %uvec3 %group_input"));
  EXPECT_TRUE(EndsUniform("%v = OpLoad %block %ubo"));
  EXPECT_FALSE(EndsUniform("%v = OpIAdd %uint %u1 %lane"));
  EXPECT_FALSE(EndsUniform("%v = OpLoad %block %a"));
  EXPECT_FALSE(EndsUniform("%v = OpLoad %uint %shared"));
  EXPECT_FALSE(EndsUniform("%v = OpAtomicIIncrement %uint %shared %u2 %u0"));
}

TEST_F(UniformityTest, ALoadNeedsUniformIndices) {
  const std::string chain = "%p = OpAccessChain %uniform_uint %ubo %u1 ";
  EXPECT_TRUE(EndsUniform(chain + "%length  %v = OpLoad %uint %p"));
  EXPECT_FALSE(EndsUniform(chain + "%lane  %v = OpLoad %uint %p"));
}

TEST_F(UniformityTest, ALocalIsAsUniformAsItsLastWholeStore) {
  const std::string load = " %v = OpLoad %uint %x";
  EXPECT_TRUE(EndsUniform("OpStore %x %lane  OpStore %x %u1" + load));
  EXPECT_FALSE(EndsUniform("OpStore %x %u1  OpStore %x %lane" + load));
}

TEST_F(UniformityTest, AStoreAtADivergentIndexTaintsTheArray) {
  EXPECT_FALSE(EndsUniform(R"(
    %p = OpAccessChain %local_uint %t %lane  OpStore %p %u1
    %q = OpAccessChain %local_uint %t %u0  %v = OpLoad %uint %q)"));
}

TEST_F(UniformityTest, APhiDependsOnItsBranch) {
  const std::string phi = "%v = OpPhi %uint %u1 %s_then %u2 %s_else";
  EXPECT_TRUE(EndsUniform(If("s", "%flag", "") + phi));
  EXPECT_TRUE(analysis().uniformity.ArriveTogether(BlockOf("s_merge")));
  EXPECT_FALSE(EndsUniform(If("s", "%divergent", "") + phi));
  EXPECT_FALSE(analysis().uniformity.ArriveTogether(BlockOf("s_merge")));
}

TEST_F(UniformityTest, ALocalDependsOnTheBranchAroundItsStore) {
  const auto store_if = [](const std::string& condition) {
    return "OpStore %x %u0" + If("s", condition, "OpStore %x %u1") +
           "%v = OpLoad %uint %x";
  };
  EXPECT_TRUE(EndsUniform(store_if("%flag")));
  EXPECT_FALSE(EndsUniform(store_if("%divergent")));
}

TEST_F(UniformityTest, AnUnrelatedDivergentBranchChangesNothing) {
  EXPECT_TRUE(EndsUniform("OpStore %x %u0" +
                          If("s", "%divergent", "OpStore %y %u1") +
                          "%v = OpLoad %uint %x"));
}

TEST_F(UniformityTest, ACounterDivergesAfterADivergentExit) {
  EXPECT_TRUE(EndsUniform(For("v", "")));
  EXPECT_FALSE(EndsUniform(For("v", "", "%u0", "OpULessThan %bool @ %lane")));
  EXPECT_TRUE(
      analysis().uniformity.IsUniform(IdOf("v"), BlockOf("v_body")->last));
  // The proof for inside the loop must not be reused outside it.
  EXPECT_FALSE(analysis().uniformity.IsUniform(IdOf("v"), flow().end() - 1));
}

TEST_F(UniformityTest, GivesUpOnAVeryLongProof) {
  std::string body = "%n0 = OpCopyObject %uint %u1\n";
  for (int i = 0; i < 2000; ++i) {
    body += "%n" + std::to_string(i + 1) + " = OpNot %uint %n" +
            std::to_string(i) + "\n";
  }
  EXPECT_FALSE(EndsUniform(body + "%v = OpNot %uint %n2000"));
  EXPECT_TRUE(analysis().uniformity.IsUniform(IdOf("n100"), PointOf("v")));
}

TEST_F(UniformityTest, NamesTheParametersThatMustBeUniform) {
  Build({"", "", "%f_type = OpTypeFunction %void %uint %local_uint %uint", R"(
    %f = OpFunction %void None %f_type  %p = OpFunctionParameter %uint
    %q = OpFunctionParameter %local_uint  %unused = OpFunctionParameter %uint
    %f0 = OpLabel  %pointee = OpLoad %uint %q  %v = OpIAdd %uint %p %pointee
    %never = OpLoad %uint %shared  OpReturn  OpFunctionEnd)"});
  FunctionAnalysis f(facts(), *module().FunctionOf(IdOf("f")));
  const Point end = f.flow.end() - 1;
  EXPECT_EQ(f.uniformity.Requirements(IdOf("v"), end),
            std::set({IdOf("p"), IdOf("q")}));
  EXPECT_EQ(f.uniformity.Requirements(IdOf("q"), end), std::set{IdOf("q")});
  EXPECT_EQ(f.uniformity.Requirements(IdOf("never"), end), std::nullopt);
  EXPECT_FALSE(f.uniformity.IsUniform(IdOf("v"), end));
  facts().uniform_parameters = {IdOf("p"), IdOf("q")};
  EXPECT_TRUE(f.uniformity.IsUniform(IdOf("v"), end));
}

}  // namespace
}  // namespace spvdirect::test
