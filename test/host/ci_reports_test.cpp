// Warnings, SARIF, and --check with a baseline or an output.

#include <filesystem>

#include "nlohmann/json.hpp"
#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;

class CiReportsTest : public HostTest {
 protected:
  CiReportsTest() { Build("spv/sub/a.spv", Snapshot("old", 64)); }

  // A block with a copy that must stay.
  static std::string Snapshot(const std::string& name, int length) {
    const std::string source = "src" + std::to_string(length);
    return "{\nuint " + name + "[] = " + source + ";\n" + source +
           "[n] = 0;\nn = " + name + "[n + 1];\n}\n";
  }

  void Build(const Path& module, const std::string& body) const {
    WriteWords(dir_ / module, CompileText(R"(#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
layout(binding = 0) buffer B { uint n; uint src64[64]; uint src99[99]; };
#line 1 "my shaders/a.comp"
void main() {
)" + body + "}",
                                          "vulkan1.2", ".comp", {"-g"}));
  }
};

TEST_F(CiReportsTest, WarningsHaveACompilersForm) {
  const std::string text = Batch("spv --check=999 --direct-warnings").err;
  EXPECT_THAT(
      text,
      ContainsRegex(
          "^my shaders/a.comp:3: warning: kept: `old`[^\n]*.source-written.\n"
          "my shaders/a.comp:4: note: blocked by a write to `src64[^\n]*\n"
          "my shaders/a.comp:3: note: [^\n]*\n$"));
  EXPECT_EQ(Direct("--direct-O --direct-warnings spv/sub/a.spv -o o.spv").err,
            text);
  EXPECT_EQ(Batch("in.spv --check --direct-warnings").err, "");
}

TEST_F(CiReportsTest, WritesSarif) {
  const std::string text = Batch("spv --check=999 --direct-sarif=-").out;
  EXPECT_EQ(Direct("--direct-O --direct-sarif=- spv/sub/a.spv -o o.spv").out,
            text);
  const json sarif = json::parse(text);
  EXPECT_EQ(sarif["version"], "2.1.0");
  const json& run = sarif["runs"][0];
  EXPECT_EQ(run["tool"]["driver"]["rules"][0]["id"], "source-written");
  ASSERT_EQ(run["results"].size(), 1);
  EXPECT_EQ(run["results"][0]["level"], "warning");
  EXPECT_EQ(run["results"][0]["locations"][0]["physicalLocation"],
            json::parse(R"({"artifactLocation": {"uri": "my%20shaders/a.comp"},
                            "region": {"startLine": 3}})"));
}

TEST_F(CiReportsTest, SarifTellsOfFailuresAndHasNoLineZero) {
  ASSERT_TRUE(Host("--strip-debug spv/sub/a.spv -o bare.spv").ok());
  const json run = json::parse(
      Batch("bare.spv missing.spv --check --direct-sarif=-").out)["runs"][0];
  EXPECT_EQ(run["invocations"][0]["executionSuccessful"], false);
  EXPECT_EQ(run["results"][0]["level"], "error");
  EXPECT_EQ(run["results"][0]["locations"][0]["physicalLocation"],
            json::parse(R"({"artifactLocation": {"uri": "bare.spv"}})"));
}

TEST_F(CiReportsTest, CheckWorksTogetherWithAnOutput) {
  EXPECT_EQ(Batch("spv --check=256 -o out").status, 0);
  EXPECT_EQ(Batch("spv/sub/a.spv --check -o out.spv").status, 1);
  EXPECT_EQ(Read("out/sub/a.spv"), Output("--direct-O spv/sub/a.spv"));
  EXPECT_EQ(Read("out.spv"), Read("out/sub/a.spv"));
}

TEST_F(CiReportsTest, OnlyNewOrLargerCopiesFailABaseline) {
  for (const std::string pipeline : {"--direct", "--direct-O", "--direct-Os"}) {
    SCOPED_TRACE(pipeline);
    const auto check = [&](const std::string& body) {
      Build("spv/sub/a.spv", body);
      return Batch(pipeline + " spv --check --baseline=known.json");
    };
    Build("spv/sub/a.spv", Snapshot("old", 64));
    ASSERT_TRUE(Batch(pipeline + " spv --write-baseline=known.json").ok());
    EXPECT_EQ(check("\n\nn *= 3;\n" + Snapshot("old", 64)).status, 0);
    EXPECT_EQ(check(Snapshot("old", 99)).status, 1);
    EXPECT_EQ(check(Snapshot("old", 64) + Snapshot("old", 64)).status, 1);
    EXPECT_THAT(check("").err, HasSubstr("of the baseline are gone"));
    const ProcessResult result =
        check(Snapshot("added", 64) + Snapshot("old", 64));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("`added`"));
    EXPECT_THAT(result.err, Not(HasSubstr("`old`")));
  }
}

TEST_F(CiReportsTest, ABaselineFollowsTheModuleAndNotItsFolder) {
  ASSERT_TRUE(Batch("spv --write-baseline=known.json").ok());
  std::filesystem::rename(dir_ / "spv", dir_ / "moved");
  EXPECT_TRUE(Batch("./moved/ --check --baseline=known.json").ok());
  EXPECT_TRUE(Batch("moved/sub/a.spv --check --baseline=known.json").ok());
  Write("moved/b.spv", Read("moved/sub/a.spv"));
  EXPECT_EQ(Batch("moved --check --baseline=known.json").status, 1);
}

TEST_F(CiReportsTest, ReadsVersion1OfTheBaselineAsEditorsSaveIt) {
  Write(
      "known.json",
      "\xEF\xBB\xBF{\"version\": 1,\r\n// accepted\r\n\"copies\": [{\"bytes\": "
      "256,"
      R"("module": "sub\\a.spv", "function": "main", "name": "old", "why": ""}],)"
      "\r\n\t\"format\": \"spirv-direct-baseline\"}\r\n\r\n");
  const ProcessResult result = Batch("spv --check --baseline=known.json");
  EXPECT_TRUE(result.ok()) << result;
}

TEST_F(CiReportsTest, SaysWhatIsWrongWithABaseline) {
  const std::string head = R"({"format": "spirv-direct-baseline", "version": )";
  for (const auto& [text, message] :
       std::vector<std::pair<std::string, std::string>>{
           {head + "2}", "has version 2"},
           {head + "1,\n}", "line 2"},
           {head + R"(1, "copies": [{"name": 1}]})", "a copy needs"},
           {"[]", "no baseline"},
           {std::string("\xFF\xFE{\0}\0", 6), "save it as UTF-8"}}) {
    Write("known.json", text);
    const ProcessResult result = Batch("spv --check --baseline=known.json");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(CiReportsTest, NothingSpoilsTheBaseline) {
  ASSERT_TRUE(Batch("spv --write-baseline=known.json").ok());
  const std::string known = Read("known.json");
  for (const char* arguments :
       {"missing.spv --write-baseline=known.json",
        "spv --check --baseline=known.json --direct-sarif=known.json",
        "in.spv --check --baseline=known.json -o known.json"}) {
    EXPECT_EQ(Batch(arguments).status, 1) << arguments;
    EXPECT_EQ(Read("known.json"), known) << arguments;
  }
}

}  // namespace
}  // namespace spvdirect::test
