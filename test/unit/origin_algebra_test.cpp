#include "passes/origins/origin_algebra.h"

#include <optional>
#include <string>
#include <vector>

#include "passes/origins/origin_analysis.h"
#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

class OriginAlgebraTest : public ModuleTest {
 protected:
  void SetUp() override { Analyze({}); }
  void Analyze(const Shader& shader) {
    origins_.reset();
    Build(shader);
    origins_.emplace(analysis(), OriginAnalysis::kFarthest,
                     [](Id) { return nullptr; });
  }
  OriginAlgebra& algebra() { return *origins_; }
  OriginPool& pool() { return origins_->pool(); }

  const Origin* Literal(int64_t value) { return pool().Literal(value); }
  const Origin* Value(const std::string& name) {
    return pool().Value(IdOf(name));
  }
  const Origin* Memory(const std::string& root, const Pattern& pattern,
                       Point at = 0) {
    return pool().Memory(
        {PlaceIn(root, pattern), std::vector<Id>(pattern.size())}, {at});
  }
  const Origin* Array(const OriginList& elements) {
    return pool().Make(Origin::kAggregate, IdOf("array"), elements);
  }
  // An array of these elements of the array in %ubo.
  const Origin* Gather(const Pattern& indices) {
    OriginList elements;
    for (int32_t index : indices) elements.push_back(Memory("ubo", {1, index}));
    return Array(elements);
  }
  const Origin* Insert(const Origin* array, const Origin* index,
                       const Origin* element) {
    return algebra().Update(array, IdOf("array"), {index}, element);
  }
  const Origin* MergeArms(const Origin* first, const Origin* second) {
    const Block* join = BlockOf("s_merge");
    return algebra().Merge(
        {first, second},
        {join->predecessors[0]->last, join->predecessors[1]->last},
        IdOf("array"), Def("s_merge"), join->begin);
  }
  bool Same(const Origin* a, const Origin* b) { return algebra().Same(a, b); }

 private:
  std::optional<OriginAnalysis> origins_;
};

TEST_F(OriginAlgebraTest, ProjectsMemoryByExtendingItsPath) {
  const Origin* element =
      algebra().Project(Memory("ubo", {}), {Literal(1), Value("lane")});
  ASSERT_TRUE(element->is(Origin::kMemory));
  EXPECT_EQ(PlaceOf(*element), PlaceIn("ubo", {1, kAnyIndex}));
  EXPECT_EQ(element->type, IdOf("uint"));
}

TEST_F(OriginAlgebraTest, AnIndexOutOfRangeGivesUnknown) {
  EXPECT_FALSE(algebra().Project(Memory("t", {}), Literal(4))->complete);
  EXPECT_FALSE(algebra().Project(Memory("t", {}), Literal(-1))->complete);
  EXPECT_FALSE(algebra().Project(Memory("ubo", {}), Value("lane"))->complete);
  EXPECT_FALSE(algebra().Project(Value("lane"), Literal(0))->complete);
  EXPECT_FALSE(Insert(Memory("t", {}), Literal(4), Literal(0))->complete);
}

TEST_F(OriginAlgebraTest, OnlyElementZeroOfASpecializedArrayIsSafeToLoadEarly) {
  Analyze({"", "", R"(%private_specialized = OpTypePointer Private %specialized
                      %s = OpVariable %private_specialized Private)"});
  MemoryRead read;
  read.loaded = true;
  const Origin* array = pool().Memory({PlaceIn("s")}, read);
  EXPECT_TRUE(algebra().Project(array, Literal(0))->read.loaded);
  EXPECT_FALSE(algebra().Project(array, Literal(1))->read.loaded);
}

TEST_F(OriginAlgebraTest, APartIsNoMoreAlignedThanItsOffset) {
  MemoryRead read;
  read.operands.alignment = 64;
  const Origin* block = pool().Memory({PlaceIn("a")}, read);
  EXPECT_EQ(algebra().Project(block, Literal(0))->read.operands.alignment, 64U);
  EXPECT_EQ(algebra().Project(block, Literal(1))->read.operands.alignment, 16U);
}

TEST_F(OriginAlgebraTest, ConstantsAtARunTimeIndexBecomeATable) {
  const Origin* constants =
      Array({Literal(7), Literal(1), Literal(8), Literal(2)});
  EXPECT_EQ(algebra().Project(constants, Literal(2)), Literal(8));
  EXPECT_TRUE(algebra().Project(constants, Value("lane"))->is(Origin::kTable));
}

TEST_F(OriginAlgebraTest, AnUpdateChangesOnlyItsElement) {
  const Origin* patched = Insert(Memory("t", {}), Literal(1), Value("lane"));
  EXPECT_EQ(algebra().Project(patched, Literal(1)), Value("lane"));
  EXPECT_TRUE(Same(algebra().Project(patched, Literal(2)), Memory("t", {2})));
  EXPECT_FALSE(algebra().Project(patched, Value("length"))->complete);
}

TEST_F(OriginAlgebraTest, AnUpdateAtARunTimeIndexHidesTheOtherElements) {
  const Origin* patched = Insert(Memory("t", {}), Value("lane"), Literal(9));
  EXPECT_EQ(algebra().Project(patched, Value("lane")), Literal(9));
  EXPECT_FALSE(algebra().Project(patched, Literal(0))->complete);
}

TEST_F(OriginAlgebraTest, TheLastOfManyUpdatesWins) {
  const Origin* array = Insert(Memory("t", {}), Literal(0), Literal(-1));
  for (int i = 0; i < 100; ++i) array = Insert(array, Literal(1), Literal(i));
  EXPECT_EQ(algebra().Project(array, Literal(0)), Literal(-1));
  EXPECT_EQ(algebra().Project(array, Literal(1)), Literal(99));
}

TEST_F(OriginAlgebraTest, AllElementsInOrderSimplifyToTheArray) {
  EXPECT_TRUE(
      Same(algebra().Simplify(Gather({0, 1, 2, 3})), Memory("ubo", {1})));
  EXPECT_TRUE(algebra().Simplify(Gather({0, 1, 3, 2}))->is(Origin::kAggregate));
}

TEST_F(OriginAlgebraTest, APrefixOrAVectorIsNotTheArray) {
  const Origin* vector =
      pool().Make(Origin::kAggregate, IdOf("uvec3"),
                  {Memory("t", {0}), Memory("t", {1}), Memory("t", {2})});
  EXPECT_EQ(algebra().Simplify(vector), vector);
}

TEST_F(OriginAlgebraTest, ElementsReadAroundAWriteAreNotTheArray) {
  Analyze({"%p = OpAccessChain %local_uint %t %u0  OpStore %p %u1"});
  const Point after = StoreTo("p")->point + 1;
  const Origin* array =
      Array({Memory("t", {0}), Memory("t", {1}, after), Memory("t", {2}, after),
             Memory("t", {3}, after)});
  EXPECT_EQ(algebra().Simplify(array), array);
}

TEST_F(OriginAlgebraTest, GeneralizesOnlyAffineIndices) {
  const Origin* reversed = algebra().Generalize(Gather({3, 2, 1, 0}));
  ASSERT_TRUE(reversed->is(Origin::kMapped));
  EXPECT_TRUE(reversed->closed());
  EXPECT_FALSE(reversed->operands[1]->closed());
  EXPECT_TRUE(
      Same(algebra().Project(reversed, Literal(1)), Memory("ubo", {1, 2})));

  const Origin* shuffled = Gather({0, 2, 1, 3});
  EXPECT_EQ(algebra().Generalize(shuffled), shuffled);
  EXPECT_EQ(algebra().Project(shuffled, Value("lane"))->refusal.reason,
            Refusal::kMixedSources);
}

TEST_F(OriginAlgebraTest, ExpandsAValueToItsDefinition) {
  Analyze({"%sum = OpIAdd %uint %lane %u1  %undefined = OpUndef %uint"});
  const Origin* sum = algebra().Expand(Value("sum"));
  ASSERT_TRUE(sum->is(Origin::kOperation));
  EXPECT_EQ(sum->operands, OriginList({Value("lane"), Literal(1)}));
  EXPECT_EQ(algebra().Expand(Value("undefined")), Value("undefined"));
}

TEST_F(OriginAlgebraTest, TransformReplacesLeavesAndMovesReads) {
  const Origin* element = algebra().Project(Memory("t", {}, 5), Value("lane"));
  const Origin* result = algebra().Transform(
      element,
      [&](const Origin* part) {
        return part == Value("lane") ? Literal(2) : nullptr;
      },
      /*latest=*/3);
  EXPECT_TRUE(Same(result, Memory("t", {2}, 3)));
}

TEST_F(OriginAlgebraTest, RebuildFoldsLiteralsAndPropagatesUnknown) {
  const Origin affine{Origin::kAffine, 0,           {Value("lane")}, 0,
                      /*number=*/3,    /*offset=*/1};
  const Origin* unknown = pool().Unknown(Refusal::kCost);
  EXPECT_EQ(algebra().Rebuild(affine, {Literal(2)}), Literal(7));
  EXPECT_EQ(algebra().Rebuild(affine, {unknown}), unknown);
}

TEST_F(OriginAlgebraTest, SameComparesValueNumbersAndReadPoints) {
  Analyze({"%again = OpLoad %uint %lane_input"});
  const Origin* unknown = pool().Unknown(Refusal::kCost);
  EXPECT_TRUE(Same(Value("lane"), Value("again")));
  EXPECT_FALSE(Same(Value("lane"), Value("length")));
  EXPECT_TRUE(Same(Memory("ubo", {0}, 1), Memory("ubo", {0}, 2)));
  EXPECT_FALSE(Same(Memory("a", {0}, 1), Memory("a", {0}, 2)));
  EXPECT_FALSE(Same(unknown, unknown));
}

TEST_F(OriginAlgebraTest, AnOriginIsValidUntilItsSourceIsWritten) {
  Analyze({"OpStore %x %u1"});
  const Point store = StoreTo("x")->point;
  const Origin* array =
      Array({Literal(0), Literal(0), Literal(0), Memory("x", {})});
  EXPECT_TRUE(algebra().IsValidAt(array, store));
  EXPECT_FALSE(algebra().IsValidAt(array, store + 1));
  EXPECT_EQ(algebra().FindClobber(*Memory("x", {}), store + 1), StoreTo("x"));
  EXPECT_FALSE(algebra().IsValidAt(pool().Unknown(Refusal::kCost), store));
}

TEST_F(OriginAlgebraTest, MergesPathsThatDifferOnlyInAnIndex) {
  Analyze({If("s", "%flag", "")});
  const Origin* merged = MergeArms(Memory("m", {1}), Memory("m", {2}));
  ASSERT_TRUE(merged->is(Origin::kMemory));
  ASSERT_TRUE(merged->operands[1]->is(Origin::kMerge));
  EXPECT_EQ(merged->operands[1]->operands,
            OriginList({Literal(1), Literal(2)}));
  EXPECT_FALSE(MergeArms(Memory("a", {1}), Memory("b", {1}))->complete);
}

TEST_F(OriginAlgebraTest, DoesNotMergeASourceThatAnArmOverwrites) {
  Analyze({If("s", "%flag",
              "%p = OpAccessChain %local_uint %m %lane %u0  OpStore %p %u1")});
  EXPECT_FALSE(MergeArms(Memory("m", {1}), Memory("m", {2}))->complete);
}

TEST_F(OriginAlgebraTest, AnOriginThatIsTooDeepBecomesUnknown) {
  const Origin* index = Value("lane");
  for (uint32_t depth = 0; depth < kMaxOriginDepth; ++depth) {
    index = pool().Make(Origin::kAffine, 0, {index});
  }
  EXPECT_TRUE(index->complete);
  EXPECT_FALSE(pool().Make(Origin::kAffine, 0, {index})->complete);
}

}  // namespace
}  // namespace spvdirect::test
