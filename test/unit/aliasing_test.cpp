#include "passes/analysis/aliasing.h"

#include <string>

#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

class AliasingTest : public ModuleTest {
 protected:
  void Declare(const std::string& decorations, const std::string& globals = "",
               bool assume_no_alias = false) {
    Build({"", decorations, globals, "", assume_no_alias});
  }
  // Calls f(%p, %q).
  void Call(const std::string& arguments, const std::string& decorations = "") {
    Build({"%call = OpFunctionCall %void %f " + arguments, decorations,
           "%f_type = OpTypeFunction %void %local_uint %local_uint",
           R"(%f = OpFunction %void None %f_type
              %p = OpFunctionParameter %local_uint
              %q = OpFunctionParameter %local_uint
              %f0 = OpLabel  OpReturn  OpFunctionEnd)"});
  }
  const Aliasing& aliasing() { return facts().aliasing; }
  const RootInfo& Root(const std::string& name) {
    return aliasing().Root(IdOf(name));
  }
  bool Overlap(const Place& read, const Place& write) {
    return aliasing().MayOverlap(read, write);
  }
  bool Overlap(const std::string& read, const std::string& write) {
    return Overlap(PlaceIn(read), PlaceIn(write));
  }
};

TEST_F(AliasingTest, DescribesRoots) {
  Declare("");
  EXPECT_TRUE(Root("x").owned);
  EXPECT_TRUE(Root("private").owned);
  EXPECT_FALSE(Root("shared").owned);
  EXPECT_TRUE(Root("ubo").read_only());
  EXPECT_TRUE(Root("lane_input").read_only());
  EXPECT_FALSE(Root("a").read_only());
}

TEST_F(AliasingTest, DistinctVariablesAreDisjoint) {
  Declare("");
  EXPECT_TRUE(Overlap("x", "x"));
  EXPECT_FALSE(Overlap("x", "y"));
  EXPECT_FALSE(Overlap("private", "shared"));
  EXPECT_FALSE(Overlap("shared", "a"));
  EXPECT_FALSE(Overlap("ubo", "a"));
}

TEST_F(AliasingTest, ComparesPartsOfOneVariable) {
  Declare("");
  EXPECT_FALSE(Overlap(PlaceIn("m", {1, 2}), PlaceIn("m", {1, 3})));
  EXPECT_FALSE(Overlap(PlaceIn("m", {kAnyIndex, 2}), PlaceIn("m", {1, 3})));
  EXPECT_TRUE(Overlap(PlaceIn("m", {kAnyIndex, 2}), PlaceIn("m", {1, 2})));
  EXPECT_TRUE(Overlap(PlaceIn("m", {1, 2}), PlaceIn("m", {1})));
}

TEST_F(AliasingTest, BuffersOverlapAtAnyOffset) {
  Declare("OpDecorate %a NonWritable");
  EXPECT_TRUE(Overlap(PlaceIn("a", {0}), PlaceIn("b", {1, 3})));
  EXPECT_TRUE(Overlap(PlaceIn("a"), {kImageRoot, {}}));
}

TEST_F(AliasingTest, RestrictOnEitherSideSeparatesBuffers) {
  Declare("OpDecorate %a Restrict");
  EXPECT_FALSE(Overlap("a", "b"));
  EXPECT_FALSE(Overlap("b", "a"));
  EXPECT_TRUE(Overlap("a", "a"));
}

TEST_F(AliasingTest, RestrictOnAMemberSeparatesOnlyThatMember) {
  Declare("OpMemberDecorate %block 0 Restrict");
  EXPECT_FALSE(Overlap(PlaceIn("a", {0}), PlaceIn("b", {1})));
  EXPECT_TRUE(Overlap(PlaceIn("a", {1}), PlaceIn("b", {1})));
}

TEST_F(AliasingTest, AssumeNoAliasSeparatesOnlyDifferentBindings) {
  Declare("OpDecorate %view DescriptorSet 0  OpDecorate %view Binding 0",
          "%view = OpVariable %buffer_block StorageBuffer",
          /*assume_no_alias=*/true);
  EXPECT_FALSE(Overlap("a", "b"));
  EXPECT_TRUE(Overlap("a", "view"));
}

TEST_F(AliasingTest, AliasedOverridesAssumeNoAlias) {
  Declare("OpDecorate %a Aliased  OpDecorate %b Aliased", "",
          /*assume_no_alias=*/true);
  EXPECT_TRUE(Overlap("a", "b"));
}

TEST_F(AliasingTest, ABufferBlockIsAStorageBuffer) {
  Declare(
      "OpDecorate %old BufferBlock  OpMemberDecorate %old 0 Offset 0",
      R"(%old = OpTypeStruct %uint  %uniform_old = OpTypePointer Uniform %old
             %c = OpVariable %uniform_old Uniform)");
  EXPECT_TRUE(Overlap("c", "a"));
}

TEST_F(AliasingTest, DescriptorsOfAnArrayMayBeViewsOfOneBuffer) {
  Declare("", R"(%blocks = OpTypeArray %block %u4
                 %buffer_blocks = OpTypePointer StorageBuffer %blocks
                 %d = OpVariable %buffer_blocks StorageBuffer)");
  EXPECT_TRUE(Root("d").descriptor_array);
  EXPECT_EQ(BlockType(module(), IdOf("d")), IdOf("block"));
  EXPECT_TRUE(Overlap(PlaceIn("d", {0, 0}), PlaceIn("d", {1, 1})));
  EXPECT_FALSE(Overlap(PlaceIn("d", {0, 0}), PlaceIn("d", {0, 1})));
}

TEST_F(AliasingTest, ADeviceAddressReachesUnrestrictedBuffers) {
  Build({R"(%bits = OpCompositeConstruct %uvec2 %lane %lane
            %address = OpBitcast %device_block %bits)",
         "OpDecorate %b Restrict",
         R"(%uvec2 = OpTypeVector %uint 2
            %device_block = OpTypePointer PhysicalStorageBuffer %block)"});
  EXPECT_TRUE(Overlap("a", "address"));
  EXPECT_TRUE(Overlap("address", "a"));
  EXPECT_FALSE(Overlap("b", "address"));
  EXPECT_FALSE(Overlap("private", "address"));
}

TEST_F(AliasingTest, AnUnknownWriteReachesWritableGlobals) {
  Declare("");
  const Place unknown{kUnknownRoot, {}};
  EXPECT_TRUE(Overlap(PlaceIn("private"), unknown));
  EXPECT_TRUE(Overlap(PlaceIn("a"), unknown));
  EXPECT_FALSE(Overlap(PlaceIn("ubo"), unknown));
  EXPECT_FALSE(Overlap(PlaceIn("x"), unknown));
}

TEST_F(AliasingTest, ParametersAliasOnlyIfACallPassesOneVariableTwice) {
  Call("%x %y");
  EXPECT_FALSE(Overlap("p", "q"));
  Call("%x %x");
  EXPECT_TRUE(Overlap("p", "q"));
}

TEST_F(AliasingTest, AParameterIsVolatileIfAnArgumentIs) {
  Call("%x %y", "OpDecorate %x Volatile");
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("p")));
  EXPECT_FALSE(aliasing().IsVolatile(PlaceIn("q")));
}

TEST_F(AliasingTest, ParametersMayAliasUntilAnalyzedOrInherited) {
  Call("%x %y");
  Aliasing fresh(module(), /*assume_no_alias=*/false);
  EXPECT_FALSE(fresh.Root(IdOf("p")).owned);
  fresh.AnalyzeParameters(*module().FunctionOf(IdOf("f")));
  EXPECT_TRUE(fresh.Root(IdOf("p")).owned);

  Call("%x %y", "OpDecorate %x Volatile");
  facts().aliasing.InheritParameter(IdOf("q"), IdOf("p"));
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("q")));
}

TEST_F(AliasingTest, CoherentAndOutputsCountAsVolatile) {
  Declare("OpDecorate %a Coherent", R"(%output_uint = OpTypePointer Output %uint
                                       %out = OpVariable %output_uint Output)");
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("a", {1, 2})));
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("out")));
  EXPECT_FALSE(aliasing().IsVolatile(PlaceIn("b")));
}

TEST_F(AliasingTest, AVolatileMemberTaintsItsPartsAndItsBlock) {
  Declare("OpMemberDecorate %block 1 Volatile");
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("a")));
  EXPECT_TRUE(aliasing().IsVolatile(PlaceIn("a", {1, kAnyIndex})));
  EXPECT_FALSE(aliasing().IsVolatile(PlaceIn("a", {0})));
}

TEST_F(AliasingTest, OnlyBuiltInArraysNeedConstantIndices) {
  Declare("OpDecorate %mask BuiltIn SampleMask",
          R"(%input_array = OpTypePointer Input %array
             %mask = OpVariable %input_array Input
             %varying = OpVariable %input_array Input)");
  const auto needs_constant = [&](const std::string& root) {
    return aliasing().NeedsConstantIndex(PlaceIn(root, {kAnyIndex}), 0);
  };
  EXPECT_TRUE(needs_constant("mask"));
  EXPECT_FALSE(needs_constant("varying"));
  EXPECT_FALSE(needs_constant("group_input"));
  EXPECT_FALSE(needs_constant("t"));
}

}  // namespace
}  // namespace spvdirect::test
