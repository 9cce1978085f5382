// What remarks say, under each pipeline.

#include "test/host/remarks_fixture.h"

namespace spvdirect::test {
namespace {

using ::testing::ContainsRegex;

INSTANTIATE_TEST_SUITE_P(Pipelines, RemarksTest,
                         ::testing::Values("--direct", "--direct-O",
                                           "--direct-Os"));

TEST_P(RemarksTest, SayWhatBlocksACopyInSourceTerms) {
  const std::string text = Remarks(R"(
void main() {
  uint before[128] = src;
  barrier();
  dst[0] = before[n];
})");
  EXPECT_THAT(text, HasSubstr(":6: kept: `before` (512 bytes) in `main`"));
  EXPECT_THAT(text, HasSubstr(":7 by: a barrier\n"));
  EXPECT_THAT(Remarks(R"(
void main() {
  uint before[128] = src;
  src[n] = 0;
  dst[0] = before[n + 1];
})"),
              HasSubstr(":7 by: a write to `src[...]`\n"));
}

TEST_P(RemarksTest, AnArrayThatOnlyDecodesItsSourceIsACopy) {
  EXPECT_THAT(Remarks(R"(
void main() {
  float decoded[128];
  for (uint i = 0; i < 128; ++i) decoded[i] = uintBitsToFloat(src[i]);
  dst[0] = 0;
  dst[1] = uint(decoded[n]);
})"),
              ContainsRegex("kept: `decoded`[^\n]*.may-alias."));
}

TEST_P(RemarksTest, NameTheAuthorsVariableAndNotTheCompilers) {
  const std::string text = Remarks(R"(
uint pick(uint values[128]) {
  for (uint i = 0; i < n; ++i) values[dst[i]] += i;
  return values[n];
}
void fill(out uint values[128]) {
  for (uint i = 0; i < n; ++i) values[dst[i]] = i;
}
void main() {
  uint mine[128];
  fill(mine);
  dst[0] = pick(mine);
  dst[1] = mine[n];
})");
  EXPECT_THAT(text, HasSubstr("`mine` passed to `pick` (512 bytes)"));
  EXPECT_THAT(text, HasSubstr("`mine` passed to `fill` (512 bytes)"));
  EXPECT_THAT(text, Not(HasSubstr("`param")));
}

// Before SPIR-V 1.4, glslang stores it in a variable named `indexable`.
TEST_P(RemarksTest, NameAConstantTable) {
  WriteWords(dir_ / "table.spv", CompileText(R"(#version 450
layout(binding = 0) buffer B { uint n; };
const uint kPrimes[] = {2, 3, 5, 7};
void main() { n = kPrimes[n]; })",
                                             "vulkan1.0"));
  EXPECT_THAT(
      Batch(std::string(GetParam()) + " --direct-remarks table.spv --check")
          .err,
      HasSubstr("removed: `<constant table>` (16 bytes)"));
}

TEST_P(RemarksTest, SayWhatAWorkingArrayIsAndPutTheLargestFirst) {
  const std::string text = Remarks(R"(
void main() {
  uint cache[100], bins[200], stack[300], keys[128] = src, top = 0;
  for (uint i = 0; i < 100; ++i) cache[i] = atomicAdd(dst[i], 1);
  for (uint i = 0; i < 200; ++i) bins[i] = 0;
  for (uint i = 0; i < n; ++i) {
    bins[dst[i]] += 1;
    if (dst[i] > 7) stack[top++] = i;
    if (keys[i] > keys[i + 1]) {
      uint larger = keys[i];
      keys[i] = keys[i + 1];
      keys[i + 1] = larger;
    }
  }
  dst[0] = cache[n] + bins[n] + stack[--top] + keys[n];
})");
  EXPECT_THAT(text, ContainsRegex("working array: `stack`[^\n]*.stack.\n.*"
                                  "working array: `bins`[^\n]*.accumulator.\n.*"
                                  "working array: `keys`[^\n]*.sort-buffer.\n.*"
                                  "working array: `cache`[^\n]*.computed.\n"));
  EXPECT_THAT(text, HasSubstr("0 kept (0 bytes), 4 working arrays"));
}

TEST_P(RemarksTest, LeaveOutWhatADriverKeepsInRegisters) {
  const std::string code = R"(
void main() {
  uint small[8];
  vec4 unrolled[24], looped[24];
  for (uint i = 0; i < 8; ++i) small[i] = atomicAdd(dst[i], 1);
  for (uint i = 0; i < 24; ++i) unrolled[i] = vec4(atomicAdd(dst[i], 1));
  for (uint i = 0; i < n; ++i) looped[i] = vec4(atomicAdd(dst[i], 1));
  for (uint i = 0; i < 24; ++i) dst[i] = uint(length(unrolled[23 - i]));
  for (uint i = 0; i < n; ++i) dst[i] += small[n] + uint(length(looped[i]));
})";
  const std::string text = Remarks(code, "--direct-remarks=all.json");
  EXPECT_THAT(text, HasSubstr("`looped`"));
  EXPECT_THAT(text, HasSubstr("[[unroll]]"));
  EXPECT_THAT(text, HasSubstr("not listed: 2 that a driver keeps"));
  const std::string all = Remarks(code, "--direct-all-remarks");
  for (const std::string name : {"small", "unrolled"}) {
    EXPECT_THAT(text, Not(HasSubstr("`" + name + "`")));
    EXPECT_THAT(all, HasSubstr("`" + name + "`"));
    EXPECT_THAT(Read("all.json"), HasSubstr('"' + name + '"'));
  }
}

}  // namespace
}  // namespace spvdirect::test
