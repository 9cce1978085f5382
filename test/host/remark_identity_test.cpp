// Remarks follow a variable through splitting, inlining and cloning.

#include "test/host/remarks_fixture.h"

namespace spvdirect::test {
namespace {

using ::testing::ContainsRegex;

// `gone` has the line and the size of one part of `state`.
TEST_P(RemarksTest, ASplitStructIsNotRemoved) {
  const std::string text = Remarks(R"(
struct State { uint count; uint slots[128]; uint marks[100]; };
void main() {
  uint gone[128] = src; State state; state.count = gone[n];
  for (uint i = 0; i < state.count; ++i) {
    state.slots[dst[i]] = i;
    state.marks[dst[i + 1]] = i;
  }
  dst[0] = state.slots[n] + state.marks[n];
})");
  EXPECT_THAT(text, HasSubstr("removed: `gone`"));
  EXPECT_THAT(text, Not(HasSubstr("removed: `state")));
  EXPECT_THAT(text, GetParam() == std::string("--direct")
                        ? ContainsRegex("working array: `state` .916 bytes")
                        : ContainsRegex("array: `state.slots` .512 bytes.*"
                                        "array: `state.marks` .400 bytes"));
}

TEST_P(RemarksTest, AVariableHasOneRemarkHoweverOftenItIsInlinedOrCloned) {
  const std::string text = Remarks(R"(
layout(binding = 2) uniform Tables { uint a[256]; uint b[256]; };
uint swap(uint order[256]) {
  uint before[128] = src;
  src[n] = 0;
  return before[order[n]];
}
void main() { dst[0] = swap(a) + swap(b); })");
  EXPECT_THAT(text, HasSubstr(":7: kept: `before` (512 bytes) in `swap`"));
  EXPECT_THAT(text, HasSubstr(", 1 kept (512 bytes)"));
  EXPECT_THAT(text, Not(HasSubstr("removed: `before`")));
}

}  // namespace
}  // namespace spvdirect::test
