#include "passes/ir/verifier.h"

#include <string>

#include "gmock/gmock.h"
#include "test/unit/module_fixture.h"

namespace spvdirect::test {
namespace {

using testing::HasSubstr;

constexpr char kSum[] =
    "%one = OpIAdd %uint %lane %u1  %two = OpIAdd %uint %one %u1";

// Some tests break the module behind the editor's back, as a faulty pass would.
class VerifierTest : public ModuleTest {
 protected:
  std::string Fault() {
    return FindBrokenInvariant(module(), main()).value_or("");
  }
  std::string FaultIn(const std::string& body) {
    Assemble({body});
    return Fault();
  }
};

TEST_F(VerifierTest, AcceptsSoundCode) {
  Build(For("i", If("s", "%flag", kSum) +
                     "%v = OpPhi %uint %two %s_then %i %s_else"));
  EXPECT_EQ(Fault(), "");
}

TEST_F(VerifierTest, AcceptsAPhiOfItself) {
  Build(R"(OpBranch %loop
           %loop = OpLabel  %v = OpPhi %uint %u0 %entry %v %loop
           OpLoopMerge %merge %loop None  OpBranchConditional %flag %loop %merge
           %merge = OpLabel)");
  EXPECT_EQ(Fault(), "");
}

TEST_F(VerifierTest, NeedsNoDominanceInUnreachableCode) {
  Build(R"(OpBranch %next
           %dead = OpLabel  %w = OpNot %uint %lane  OpBranch %next
           %next = OpLabel  %v = OpPhi %uint %u0 %entry %w %dead)");
  EXPECT_EQ(Fault(), "");
}

TEST_F(VerifierTest, AcceptsChangesThroughTheEditor) {
  Build(kSum);
  editor().Replace(IdOf("one"), IdOf("lane"));
  editor().Kill(Def("one"));
  EXPECT_EQ(Fault(), "");
}

TEST_F(VerifierTest, FindsAMissingTerminator) {
  Build("");
  editor().Kill(main().begin()->terminator());
  EXPECT_THAT(Fault(), HasSubstr("no terminator"));
}

TEST_F(VerifierTest, FindsATerminatorInsideABlock) {
  Build(kSum);
  editor().Insert(editor().New(spv::Op::OpReturn, 0, {}), Def("two"));
  EXPECT_THAT(Fault(), HasSubstr("not last"));
}

TEST_F(VerifierTest, FindsAMisplacedMergeOrPhi) {
  EXPECT_THAT(FaultIn(R"(OpSelectionMerge %merge None  %v = OpNot %uint %u0
                         OpBranchConditional %flag %merge %merge
                         %merge = OpLabel)"),
              HasSubstr("not just before the branch"));
  EXPECT_THAT(FaultIn(R"(OpBranch %next  %next = OpLabel  %w = OpNot %uint %u0
                         %v = OpPhi %uint %u0 %entry)"),
              HasSubstr("no phi"));
}

TEST_F(VerifierTest, FindsAMissingBlock) {
  EXPECT_THAT(FaultIn("OpBranch %nowhere  %next = OpLabel"),
              HasSubstr("not in the function"));
  EXPECT_THAT(FaultIn(R"(OpSelectionMerge %nowhere None
                         OpBranchConditional %flag %next %next
                         %next = OpLabel)"),
              HasSubstr("not in the function"));
}

TEST_F(VerifierTest, FindsWrongPhiParents) {
  for (const char* inputs : {"%u0 %s_then", "%u0 %s_then %u1 %entry",
                             "%u0 %s_then %u0 %s_then %u1 %s_else"}) {
    EXPECT_THAT(FaultIn(If("s", "%flag", "") + "%v = OpPhi %uint " + inputs),
                HasSubstr("not the predecessors"))
        << inputs;
  }
}

TEST_F(VerifierTest, FindsAUseThatIsNotDominated) {
  const std::string diamond = If("s", "%flag", kSum);
  for (const std::string& body :
       {diamond + "%v = OpNot %uint %two",
        diamond + "%v = OpPhi %uint %u0 %s_then %two %s_else",
        std::string("%v = OpNot %uint %w  %w = OpNot %uint %u0"),
        std::string("%v = OpNot %uint %v")}) {
    EXPECT_THAT(FaultIn(body), HasSubstr("does not dominate")) << body;
  }
}

TEST_F(VerifierTest, FindsAnUndefinedOrDeletedOperand) {
  EXPECT_THAT(FaultIn("%v = OpNot %uint %missing"), HasSubstr("no definition"));
  Build(kSum);
  editor().Kill(Def("one"));
  EXPECT_THAT(Fault(), HasSubstr("was deleted"));
}

TEST_F(VerifierTest, FindsACallOfADeletedFunction) {
  Build({"%call = OpFunctionCall %void %f", "", "",
         R"(%f = OpFunction %void None %void_fn
            %f0 = OpLabel  OpReturn  OpFunctionEnd)"});
  editor().Kill(*module().FunctionOf(IdOf("f")));
  EXPECT_THAT(Fault(), HasSubstr("was deleted"));
}

TEST_F(VerifierTest, FindsAValueOfAnotherFunction) {
  for (const std::string foreign : {"%parameter", "%variable", "%value"}) {
    Assemble({"%v = OpCopyObject %uint " + foreign, "",
              "%f_type = OpTypeFunction %void %uint", R"(
      %f = OpFunction %void None %f_type  %parameter = OpFunctionParameter %uint
      %f0 = OpLabel  %variable = OpVariable %local_uint Function
      %value = OpNot %uint %u0  OpReturn  OpFunctionEnd)"});
    EXPECT_THAT(Fault(), HasSubstr("another function")) << foreign;
  }
}

TEST_F(VerifierTest, FindsAStaleIndex) {
  Build(kSum);
  Def("two")->SetInOperand(0, {IdOf("lane")});
  EXPECT_THAT(Fault(), HasSubstr("the index lacks"));

  Build(kSum);
  Def("two")->InsertBefore(editor().New(spv::Op::OpUndef, IdOf("uint"), {}));
  EXPECT_THAT(Fault(), HasSubstr("another definition"));
}

TEST_F(VerifierTest, AbortsOnlyInABuildWithAssertions) {
  Assemble({"%v = OpNot %uint %v"});
  EXPECT_DEBUG_DEATH(VerifyIfDebugging(module(), "my-step"), "after my-step");
}

}  // namespace
}  // namespace spvdirect::test
