// The static library: its C and C++ entry points, and the form of remarks.

#include <memory>
#include <thread>

#include "gmock/gmock.h"
#include "nlohmann/json.hpp"
#include "spirv-direct/c_api.h"
#include "spirv-direct/optimize.h"
#include "spirv-direct/passes.h"
#include "spirv-direct/remark_format.h"
#include "spirv-tools/libspirv.hpp"
#include "test/support/copy_bytes.h"
#include "test/support/spirv.h"
#include "test/support/tools.h"

namespace spvdirect::test {
namespace {

using ::testing::HasSubstr;
using Result =
    std::unique_ptr<const spv_direct_result, decltype(&spvDirectResultDestroy)>;

Words Shader(const std::string& name) {
  return Compile(SourceDir() / "shaders" / (name + ".comp"), "vulkan1.2");
}

Result OptimizeInC(const Words& words, const char* const* flags = nullptr,
                   spv_optimizer_options options = nullptr) {
  return {spvDirectOptimize(SPV_ENV_VULKAN_1_2, words.data(), words.size(),
                            flags, options),
          spvDirectResultDestroy};
}

Words WordsOf(const Result& result) {
  return {result->words, result->words + result->word_count};
}

TEST(Library, GivesTheHostsBytesAndRemarks) {
  const Words input = Shader("palette");
  const Result result = OptimizeInC(input);
  ASSERT_TRUE(result->ok) << result->messages;
  EXPECT_EQ(WordsOf(result),
            test::Optimize(input, "vulkan1.2", {"--direct-O"}));
  EXPECT_EQ(MeasureModule(WordsOf(result)).copy_bytes(), 0U);
  EXPECT_STREQ(result->messages, "");
  EXPECT_THAT(result->remarks, HasSubstr(": removed: "));
  EXPECT_GT(nlohmann::json::parse(result->remarks_json)["summary"]["removed"],
            0);
}

TEST(Library, OptimizesForSizeAtEachLevel) {
  const Words input = Shader("cipher");
  const Words expected = test::Optimize(input, "vulkan1.2", {"--direct-Os"});
  EXPECT_LT(expected.size(), WordsOf(OptimizeInC(input)).size());

  const char* const flags[] = {"--direct-Os", nullptr};
  EXPECT_EQ(WordsOf(OptimizeInC(input, flags)), expected);
  EXPECT_EQ(spvdirect::Optimize(input.data(), input.size() * sizeof(input[0]),
                                {SPV_ENV_VULKAN_1_2, {"--direct-Os"}})
                .words,
            expected);
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
  RegisterDirectSizePasses(optimizer);
  Words output;
  ASSERT_TRUE(optimizer.Run(input.data(), input.size(), &output));
  EXPECT_EQ(output, expected);
}

TEST(Library, LeavesTheStockRecipesToStock) {
  const Words input = Shader("cipher");
  const char* const flags[] = {"-Os", nullptr};
  const Words output = WordsOf(OptimizeInC(input, flags));
  EXPECT_EQ(output, test::Optimize(input, "vulkan1.2", {"-Os"}));
  EXPECT_NE(output, test::Optimize(input, "vulkan1.2", {"--direct-Os"}));
}

TEST(Library, ReportsErrors) {
  const char* const flags[] = {"--nonsense", nullptr};
  const auto expect_error = [](const Result& result, const char* message) {
    EXPECT_FALSE(result->ok);
    EXPECT_EQ(result->word_count, 0U);
    EXPECT_THAT(result->messages, HasSubstr(message));
  };
  Words module = Shader("palette");
  expect_error(OptimizeInC({}), "empty");
  expect_error(OptimizeInC(module, flags), "--nonsense");
  expect_error({spvDirectOptimize(SPV_ENV_MAX, module.data(), module.size(),
                                  nullptr, nullptr),
                spvDirectResultDestroy},
               "unknown target environment");
  module.pop_back();
  expect_error(OptimizeInC(module), "the input is not valid");
  spvDirectResultDestroy(nullptr);
}

TEST(Library, HonoursOptimizerOptions) {
  const Words input = CompileText(
      "#version 450\nlayout(binding = 7) buffer B { uint b; };\nvoid main() {}",
      "vulkan1.0");
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);
  EXPECT_THAT(Disassemble(WordsOf(OptimizeInC(input, nullptr, options))),
              HasSubstr("Binding 7"));
  EXPECT_THAT(Disassemble(WordsOf(OptimizeInC(input))),
              testing::Not(HasSubstr("Binding 7")));
}

TEST(Library, PreservesTheInterfaceWhenAsked) {
  const Words input = CompileText(
      "#version 450\nlayout(location = 7) in vec4 unused;\nvoid main() {}",
      "vulkan1.0", ".frag");
  const char* const flags[] = {"--direct-O", "--preserve-interface", nullptr};
  EXPECT_THAT(Disassemble(WordsOf(OptimizeInC(input, flags))),
              HasSubstr("Location 7"));
  EXPECT_THAT(Disassemble(WordsOf(OptimizeInC(input))),
              testing::Not(HasSubstr("Location 7")));
}

TEST(Library, IsSafeOnSeveralThreads) {
  const std::vector<Words> inputs = {Shader("palette"), Shader("skinning"),
                                     Shader("noise"), Shader("bvh")};
  const auto run_all = [&](std::vector<std::string>* outputs) {
    const char* const flags[] = {"--direct-O", "--value-to-let",
                                 "--rename-conflicts", nullptr};
    for (const Words& input : inputs) {
      const Result result = OptimizeInC(input, flags);
      EXPECT_TRUE(result->ok) << result->messages;
      outputs->push_back(Disassemble(WordsOf(result)) + result->remarks_json);
    }
  };
  // The threads go first, so that they meet in any lazy initialization.
  std::vector<std::vector<std::string>> outputs(4);
  std::vector<std::thread> threads;
  threads.reserve(outputs.size());
  for (auto& output : outputs) threads.emplace_back(run_all, &output);
  for (std::thread& thread : threads) thread.join();
  std::vector<std::string> expected;
  run_all(&expected);
  for (const auto& output : outputs) EXPECT_EQ(output, expected);
}

std::vector<Remark> SampleRemarks() {
  using Kind = Remark::Kind;
  return {{Kind::kRemoved, {"a.comp", 3}, "main", "table", 512},
          {Kind::kKept,
           {"a.comp", 7},
           "f",
           "old",
           64,
           "may-alias",
           "`dst` may overlap `src`",
           "a write to `dst`",
           {"b.glsl", 9},
           "declare them `restrict`",
           "OpStore %dst %x"},
          {Kind::kRemoved, {}, "", "", 1},
          {Kind::kNameConflict, {}, "", "in", 0, "keyword", "it is a keyword"}};
}

TEST(RemarkFormat, Text) {
  EXPECT_EQ(FormatRemarks(SampleRemarks(), "m.spv"),
            R"(a.comp:3: removed: `table` (512 bytes) in `main`
a.comp:7: kept: `old` (64 bytes) in `f`: `dst` may overlap `src` [may-alias]
  blocked at b.glsl:9 by: a write to `dst`
  hint: declare them `restrict`
m.spv:0: removed: an unnamed array (1 byte)
m.spv:0: name conflict: `in`: it is a keyword [keyword]
2 copies removed (513 bytes), 1 kept (64 bytes), 1 name conflict
)");
}

TEST(RemarkFormat, JsonCarriesTheSame) {
  const auto json =
      nlohmann::json::parse(FormatRemarksAsJson(SampleRemarks(), "m.spv"));
  EXPECT_EQ(json["remarks"][1], nlohmann::json::parse(R"({
    "kind": "kept", "file": "a.comp", "line": 7, "function": "f", "name": "old",
    "bytes": 64, "reason_id": "may-alias", "reason": "`dst` may overlap `src`",
    "passed_to": "", "in_registers": false,
    "blocker": {"text": "a write to `dst`", "instruction": "OpStore %dst %x",
                "file": "b.glsl", "line": 9},
    "hint": "declare them `restrict`"})"));
  EXPECT_EQ(json["summary"], nlohmann::json::parse(R"({"removed": 2,
    "removed_bytes": 513, "kept": 1, "kept_bytes": 64, "name_conflicts": 1,
    "working_arrays": 0, "working_bytes": 0, "in_registers": 0})"));
}

TEST(RemarkFormat, NamesStayText) {
  Remark remark;
  remark.name = "a\"\\\n\x1b\xff";
  EXPECT_EQ(FormatRemark(remark, "m"),
            "m:0: removed: `a\"\\  \xff` (0 bytes)\n");
  const auto json = nlohmann::json::parse(FormatRemarksAsJson({remark}, "m"));
  EXPECT_EQ(json["remarks"][0]["name"], "a\"\\\n\x1b\uFFFD");
}

}  // namespace
}  // namespace spvdirect::test
