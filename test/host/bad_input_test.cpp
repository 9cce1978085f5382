// Files that are no module, and modules past the limits.

#include <algorithm>
#include <sstream>

#include "test/host/host_fixture.h"

namespace spvdirect::test {
namespace {

// Repeats `pattern`, with @ for 1 to `count` and # for the number before.
std::string Repeat(int count, const std::string& pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char c : pattern) {
      text += c == '@' || c == '#' ? std::to_string(c == '@' ? i : i - 1)
                                   : std::string(1, c);
    }
    text += "\n";
  }
  return text;
}

Words WithNestedTypes(int depth, const std::string& type) {
  return AssembleMain(
      "%t0 = OpTypeFloat 32\n" + Repeat(depth, "%t@ = " + type) +
          "%ptr = OpTypePointer Function %t" + std::to_string(depth),
      "%a = OpVariable %ptr Function\n%b = OpVariable %ptr Function\n"
      "OpCopyMemory %a %b");
}

Words WithCallChain(int depth) {
  return AssembleMain(
      "", "%call = OpFunctionCall %void %f" + std::to_string(depth),
      "%f0 = OpFunction %void None %fn\n%l0 = OpLabel\nOpReturn\n"
      "OpFunctionEnd\n" +
          Repeat(depth,
                 "%f@ = OpFunction %void None %fn\n%l@ = OpLabel\n"
                 "%c@ = OpFunctionCall %void %f#\nOpReturn\nOpFunctionEnd"));
}

// `merge` opens one level, such as "OpSelectionMerge %m@ None".
Words WithNestedConstructs(int depth, const std::string& merge) {
  std::string body =
      "OpBranch %h0\n%h0 = OpLabel\n" +
      Repeat(depth,
             merge + "\nOpBranchConditional %true %h@ %m@\n%h@ = OpLabel");
  for (int i = depth; i > 0; --i) {
    body += "OpBranch %m" + std::to_string(i) + "\n%m" + std::to_string(i) +
            " = OpLabel\n";
  }
  return AssembleMain("", body);
}

// Each level passes on both members of what it is given, so the last one needs
// a clone for each of the variable's 2^depth parts.
Words WithDoublingShapes(int depth) {
  const std::string top = std::to_string(depth);
  return AssembleMain(
      "%t0 = OpTypeFloat 32\n%p0 = OpTypePointer Private %t0\n%fn0 = "
      "OpTypeFunction %void %p0\n" +
          Repeat(depth,
                 "%t@ = OpTypeStruct %t# %t#\n%p@ = OpTypePointer Private %t@\n"
                 "%fn@ = OpTypeFunction %void %p@") +
          "%v = OpVariable %p" + top + " Private",
      "%call = OpFunctionCall %void %f" + top + " %v",
      "%f0 = OpFunction %void None %fn0\n%x0 = OpFunctionParameter %p0\n%l0 = "
      "OpLabel\nOpReturn\nOpFunctionEnd\n" +
          Repeat(depth,
                 "%f@ = OpFunction %void None %fn@\n%x@ = OpFunctionParameter "
                 "%p@\n%l@ = OpLabel\n"
                 "%a@ = OpAccessChain %p# %x@ %zero\n%c@ = OpFunctionCall "
                 "%void %f# %a@\n"
                 "%b@ = OpAccessChain %p# %x@ %one\n%d@ = OpFunctionCall %void "
                 "%f# %b@\n"
                 "OpReturn\nOpFunctionEnd"));
}

TEST_F(HostTest, NamesWhatAFileIsInstead) {
  const std::string module = Read("in.spv");
  const auto refuse = [&](const std::string& bytes, const std::string& cause) {
    Write("bad.spv", bytes);
    ExpectRefusal("--direct bad.spv", cause);
    ExpectRefusal("-O bad.spv", cause);
  };
  const auto with_byte = [&](size_t index, char value) {
    return std::string(module).replace(index, 1, 1, value);
  };
  refuse("", "bad.spv: the input is empty");
  refuse("#version 450\nvoid main() {}\n", "text, not a SPIR-V binary");
  refuse("; SPIR-V\nOpCapability Shader\n", "text, not a SPIR-V binary");
  refuse(std::string(64, '\1'), "lacks the magic number");
  refuse(module.substr(0, 20), "truncated");
  refuse(module.substr(0, 24), "truncated");
  refuse(module.substr(0, module.size() - 1), "truncated");
  refuse(module.substr(0, module.size() - 4), "OpFunctionEnd");
  refuse(with_byte(5, 9), "SPIR-V 1.9, newer than");
  refuse(with_byte(4, 1), "damaged");
  refuse(with_byte(22, 0), "damaged");
  Write("bad.spv", with_byte(26, 1));
  ExpectRefusal("--direct bad.spv", "the module is damaged, unless");
  ExpectRefusal("--direct missing.spv", "cannot read 'missing.spv'");
  ExpectRefusal("--direct .", "Is a directory");
}

TEST_F(HostTest, DamageAnywhereGivesAnErrorOrAValidModule) {
  const Words module = ReadWords(dir_ / "in.spv");
  for (size_t i = 1; i < module.size(); i += 7) {
    Words damaged = module;
    damaged[i] ^= 1U << (i % 19);
    WriteWords(dir_ / "bad.spv", damaged);
    const ProcessResult result = Direct("--direct bad.spv -o out.spv");
    EXPECT_LE(result.status, 1) << "word " << i;
    EXPECT_EQ(result.ok(), result.err.empty()) << "word " << i << result;
  }
}

TEST_F(HostTest, ReadsTheOtherByteOrderAndHexDumps) {
  std::string swapped = Read("in.spv");
  for (auto word = swapped.begin(); word != swapped.end(); word += 4) {
    std::reverse(word, word + 4);
  }
  Write("swapped.spv", swapped);
  std::ostringstream hex;
  for (const uint32_t word : ReadWords(dir_ / "in.spv")) {
    hex << "0x" << std::hex << word << ", ";
  }
  Write("hex.txt", hex.str());
  EXPECT_EQ(Output("--direct swapped.spv"), Output("--direct in.spv"));
  EXPECT_EQ(Output("--direct hex.txt"), Output("--direct in.spv"));
}

TEST_F(HostTest, UsedUpIdsAreAnError) {
  Words module = ReadWords(dir_ / "in.spv");
  module[3] = 0x3FFFFF;
  WriteWords(dir_ / "full.spv", module);
  ExpectRefusal("--direct full.spv", "ID overflow");
  ExpectRefusal("--direct-O full.spv", "ID overflow");
  EXPECT_NE(Output("--compact-ids --direct-O full.spv"), "");
}

TEST_F(HostTest, RefusesModulesPastTheLimits) {
  const auto refuse = [&](const Words& module, const std::string& cause) {
    WriteWords(dir_ / "huge.spv", module);
    ExpectRefusal("--direct-O huge.spv", cause);
  };
  refuse(WithNestedTypes(50000, "OpTypeArray %t# %one"), "limit of 512 levels");
  refuse(WithNestedTypes(60, "OpTypeStruct %t# %t#"), "more nested members");
  refuse(WithCallChain(50000), "nested deeper than the limit of 4096");
  refuse(WithNestedConstructs(1024, "OpSelectionMerge %m@ None"),
         "limit of 1023");
  refuse(WithNestedConstructs(257, "OpLoopMerge %m@ %h# None"), "limit of 256");
}

TEST_F(HostTest, RefusesTooManyClonesInLittleMemory) {
  WriteWords(dir_ / "tree.spv", WithDoublingShapes(17));
  const ProcessResult result = RunLimited(
      "--as=2147483648", DirectOpt({"--direct", "tree.spv", "-o", "out.spv"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("limit of 200000 cloned instructions"));
}

TEST_F(HostTest, RunningOutOfMemoryIsAnError) {
  const ProcessResult result =
      RunLimited("--as=200000000", DirectOpt({"/dev/zero", "-o", "out.spv"}));
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.err, "error: out of memory\n");
}

TEST_F(HostTest, AcceptsDeepModulesWithinTheLimits) {
  for (const Words& module :
       {WithNestedTypes(200, "OpTypeArray %t# %one"), WithCallChain(200),
        WithNestedConstructs(200, "OpSelectionMerge %m@ None"),
        WithDoublingShapes(6)}) {
    WriteWords(dir_ / "deep.spv", module);
    EXPECT_NE(Output("--direct-O deep.spv"), "");
  }
}

// Stock's pass recurses once for each block between the store and the load.
TEST_F(HostTest, LongFunctionsDoNotOverflowTheStack) {
  WriteWords(dir_ / "long.spv",
             AssembleMain("%ptr = OpTypePointer Function %uint",
                          "%v = OpVariable %ptr Function\nOpStore %v %one\n" +
                              Repeat(5000, "OpBranch %b@\n%b@ = OpLabel") +
                              "%x = OpLoad %uint %v"));
  const std::string small_stack = "--stack=131072";
  const Command flags = {"--ssa-rewrite", "--direct", "long.spv", "-o",
                         "o.spv"};
  const ProcessResult result = RunLimited(small_stack, DirectOpt(flags));
  EXPECT_TRUE(result.ok()) << result;
}

}  // namespace
}  // namespace spvdirect::test
