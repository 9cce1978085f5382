// Loading plugins, and the flags of the host.

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

TEST_F(HostTest, StockFlagsGiveStockBytes) {
  Write("size.cfg", "# Comment\n--strip-debug -Os\n--target-env=vulkan1.2\n");
  for (const char* flags :
       {"", "-O", "-Os", "--legalize-hlsl", "-O --preserve-interface",
        "--loop-unroll-partial 2 --compact-ids", "--scalar-replacement=0 -O",
        "--compact-ids -Oconfig=size.cfg --preserve-interface"}) {
    const std::string arguments = std::string(flags) + " in.spv -o -";
    Command stock = SplitWords(arguments);
    stock.insert(stock.begin(), STOCK_OPT);
    const ProcessResult expected = Run(stock);
    ASSERT_TRUE(expected.ok()) << flags << expected.err;
    EXPECT_EQ(Host(arguments).out, expected.out) << flags;
    EXPECT_EQ(Direct(arguments).out, expected.out) << flags;
  }
}

TEST_F(HostTest, LoadsAPluginByPathOrByName) {
  const std::string expected = Output("--direct in.spv");
  EXPECT_NE(expected, Read("in.spv"));
  std::filesystem::copy(PluginPath(), dir_ / "here.so");
  Write("load.cfg", "--load-pass here.so");
  for (const char* load :
       {"--load-pass=spirv-direct", "--load-pass spirv-direct",
        "--load-pass=here.so", "--load-pass=here.so --load-pass=./here.so",
        "-Oconfig=load.cfg"}) {
    EXPECT_EQ(Host(std::string("--direct in.spv -o - ") + load).out, expected)
        << load;
  }
}

TEST_F(HostTest, FindsABareNameThroughALinkToTheHost) {
  std::filesystem::create_symlink(HostPath(), dir_ / "link");
  const ProcessResult result = Run({dir_ / "link", "--load-pass=spirv-direct",
                                    "--direct", "in.spv", "-o", "out.spv"});
  EXPECT_TRUE(result.ok()) << result;
}

TEST_F(HostTest, HelpListsTheFlagsOfEveryPlugin) {
  const ProcessResult result = Probe("--help");
  EXPECT_TRUE(result.ok());
  for (const char* flag :
       {"--strip-debug", "--load-pass", "--direct-O", "--say=LABEL",
        "--direct-remarks[=FILE.json]", "--rename-conflicts[="}) {
    EXPECT_THAT(result.out, HasSubstr(flag));
  }
  EXPECT_THAT(Host("--help").out, Not(HasSubstr("--direct-O")));
}

TEST_F(HostTest, NamesWhyAPluginDoesNotLoad) {
  const auto load = [&](const std::string& plugin, const std::string& cause) {
    ExpectRefusal("in.spv --load-pass=" + plugin, cause);
  };
  std::filesystem::copy(TestPlugin("no-plugin"), dir_ / "plain.so");
  std::filesystem::copy(TestPlugin("foreign"), dir_ / "foreign.so");
  std::filesystem::copy(TestPlugin("probe"), dir_ / "twin.so");
  load("missing.so", "'missing.so': there is no such file");
  load("missing", "there is no libmissing.so in");
  load("", "needs the path or the name");
  load("./", "Is a directory");
  load("in.spv", "not a pass plugin");
  load("plain.so", "not a pass plugin");
  load("foreign.so", "SPIRV-Tools v2019.1");
  load("twin.so", "another plugin already has the flag --say");
}

TEST_F(HostTest, ExplainsAPluginFlagWithNoPlugin) {
  const ProcessResult result = Host("--direct in.spv -o out.spv");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("need --load-pass=spirv-direct"));
  EXPECT_FALSE(exists(dir_ / "out.spv"));
}

TEST_F(HostTest, ChecksTheArgumentsOfPluginFlags) {
  ExpectRefusal("in.spv --direct=1", "--direct: this flag takes no argument");
  ExpectRefusal("in.spv --say", "expected --say=LABEL");
  ExpectRefusal("in.spv --direct-remarks=", "expected --direct-remarks[=");
  ExpectRefusal("in.spv --rename-conflicts=glsl,cobol", "not 'glsl,cobol'");
  ExpectRefusal("in.spv --directly", "Unknown flag '--directly'");
}

TEST_F(HostTest, RunsFilesFirstAndMixesPluginWithStockPasses) {
  Write("a.cfg", "--say=a1 --strip-debug --say=a2");
  Write("b.cfg", "--say=b");
  EXPECT_EQ(
      Probe("--say=c1 -Oconfig=a.cfg --say=c2 -Oconfig=b.cfg in.spv -o out.spv")
          .err,
      "a1:named a2:stripped b:stripped c1:stripped c2:stripped ");
}

TEST_F(HostTest, ReadsConfigFilesAsPeopleSaveThem) {
  const std::string expected = Output("--direct --strip-debug in.spv");
  for (const char* text :
       {"--direct\r\n--strip-debug\r\n", "--direct  \n\t--strip-debug \n \n",
        "\xEF\xBB\xBF--direct\r# Old Mac\r--strip-debug",
        "  # Indented\n--direct # Why\n--strip-debug"}) {
    Write("flags.cfg", text);
    EXPECT_EQ(Output("-Oconfig=flags.cfg in.spv"), expected) << text;
  }
}

TEST_F(HostTest, NamesWhatIsWrongWithAConfigFile) {
  Write("wide.cfg", std::string("\xFF\xFE-\0O\0", 6));
  Write("nested.cfg", "-Oconfig=nested.cfg");
  Write("pasted.cfg", "-O\n\u2013direct");
  ExpectRefusal("in.spv -Oconfig=missing.cfg", "cannot read 'missing.cfg'");
  ExpectRefusal("in.spv -Oconfig=wide.cfg", "UTF-16");
  ExpectRefusal("in.spv -Oconfig=nested.cfg", "may not be used inside");
  ExpectRefusal("in.spv -Oconfig=pasted.cfg", "is neither a flag nor a file");
}

TEST_F(HostTest, OptionsApplyWhereverTheyStand) {
  WriteWords(dir_ / "kept.spv", CompileKeptCopy());
  Write("direct.cfg", "--direct");
  const std::string expected =
      Output("--direct-assume-no-alias --direct kept.spv");
  EXPECT_NE(Output("--direct kept.spv"), expected);
  EXPECT_EQ(Output("--direct kept.spv --direct-assume-no-alias"), expected);
  EXPECT_EQ(Output("-Oconfig=direct.cfg kept.spv --direct-assume-no-alias"),
            expected);
}

TEST_F(HostTest, PluginsPreserveTheInterfaceWhenAsked) {
  WriteWords(dir_ / "unused.spv",
             CompileText("#version 450\nlayout(location = 0) in vec4 unused;\n"
                         "void main() {}",
                         "vulkan1.2", ".frag"));
  EXPECT_THAT(Output("--direct-O unused.spv"), Not(HasSubstr("unused")));
  EXPECT_EQ(Probe("--say-preserve in.spv -o out.spv").err, "preserve:0 ");
  Write("probe.cfg", "--say-preserve");
  EXPECT_EQ(
      Probe("-Oconfig=probe.cfg --preserve-interface in.spv -o out.spv").err,
      "preserve:1 ");
  EXPECT_THAT(Output("--direct-O --preserve-interface unused.spv"),
              HasSubstr("unused"));
}

TEST_F(HostTest, OptimizingForSizePreservesWhatIsAsked) {
  WriteWords(dir_ / "unused.spv",
             CompileText("#version 450\nlayout(location = 7) in vec4 color;\n"
                         "layout(binding = 7) uniform sampler2D image;\n"
                         "layout(constant_id = 7) const int count = 1;\n"
                         "void main() {}",
                         "vulkan1.2", ".frag"));
  const std::pair<std::string, std::string> kinds[] = {
      {"--preserve-interface", "Location 7"},
      {"--preserve-bindings", "Binding 7"},
      {"--preserve-spec-constants", "SpecId 7"}};
  for (const auto& [flag, decoration] : kinds) {
    Write("all.spv", Output("--direct-Os unused.spv " + flag));
    Write("least.spv", Output("--direct-Os unused.spv"));
    EXPECT_THAT(Disassemble(ReadWords(dir_ / "all.spv")),
                HasSubstr(decoration));
    EXPECT_THAT(Disassemble(ReadWords(dir_ / "least.spv")),
                Not(HasSubstr(decoration)));
  }
}

TEST_F(HostTest, RemarksSayWhenNoPassLookedForCopies) {
  EXPECT_THAT(Direct("-O --direct-remarks in.spv -o out.spv").err,
              HasSubstr("no pass looked"));
  EXPECT_THAT(Direct("--direct --direct-remarks in.spv -o out.spv").err,
              Not(HasSubstr("no pass looked")));
}

}  // namespace
}  // namespace spvdirect::test
