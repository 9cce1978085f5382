// The shapes are looked for in the modules, so the generator cannot just claim
// them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "test/support/copy_bytes.h"
#include "tools/fuzz/checker/any_program.h"
#include "tools/fuzz/checker/campaign.h"
#include "tools/fuzz/control_flow/shrinker.h"
#include "tools/fuzz/control_flow/specimen.h"
#include "tools/vulkan/instructions.h"

namespace spvdirect::fuzz::control_flow {
namespace {

using spv::Op;
using vulkan::Words;

constexpr uint32_t kFixedSeeds = 1000;

std::vector<Specimen> FixedSpecimens() {
  std::vector<Specimen> specimens;
  for (uint32_t seed = 1; seed <= kFixedSeeds; ++seed) {
    if (!IsControlFlowSeed(seed)) continue;
    specimens.push_back(MakeSpecimen(ProgramFor(seed)));
  }
  return specimens;
}

struct Block {
  uint32_t label = 0;
  size_t position = 0;
  uint32_t merge = 0;            // Of a header.
  uint32_t continue_target = 0;  // Of a loop header.
  Op terminator = Op::OpNop;
  Words targets;  // A switch's default comes first.
  bool has_phi = false;
};
using Function = std::map<uint32_t, Block>;

std::vector<Function> ReadFunctions(const Words& module, Words& entry_blocks) {
  std::vector<Function> functions;
  Block* block = nullptr;
  for (const vulkan::Instruction& it : vulkan::ParseInstructions(module)) {
    const Words& operands = it.operands;
    if (it.opcode == Op::OpFunction) functions.emplace_back();
    if (it.opcode == Op::OpFunctionEnd) block = nullptr;
    if (it.opcode == Op::OpLabel) {
      if (!block) entry_blocks.push_back(it.result);
      block = &functions.back()[it.result];
      *block = {it.result, functions.back().size()};
    }
    if (!block) continue;
    block->terminator = it.opcode;
    if (it.opcode == Op::OpPhi) block->has_phi = true;
    if (it.opcode == Op::OpLoopMerge) block->continue_target = operands[1];
    if (it.opcode == Op::OpLoopMerge || it.opcode == Op::OpSelectionMerge) {
      block->merge = operands[0];
    } else if (it.opcode == Op::OpBranch) {
      block->targets = operands;
    } else if (it.opcode == Op::OpBranchConditional) {
      block->targets = {operands[1], operands[2]};
    } else if (it.opcode == Op::OpSwitch) {
      for (size_t i = 1; i < operands.size(); i += 2) {
        block->targets.push_back(operands[i]);
      }
    }
  }
  return functions;
}

// Counts the shapes of one function.
class ShapeCounter {
 public:
  ShapeCounter(const Function& function, uint32_t entry,
               std::map<std::string, int>& counts)
      : function_(function),
        entry_(entry),
        reachable_(ReachedFrom(entry)),
        counts_(counts) {}

  void CountAll() {
    for (const auto& [label, block] : function_) {
      Count("an unreachable block that branches to a reachable one",
            !reachable_.count(label) && !block.targets.empty() &&
                reachable_.count(block.targets[0]));
      if (!reachable_.count(label)) continue;
      CountBlock(block);
      if (block.merge) CountConstruct(block);
      if (block.continue_target) CountLoop(block);
      if (block.terminator == Op::OpSwitch) CountSwitch(block);
    }
  }

 private:
  void Count(const std::string& shape, bool occurs) {
    counts_[shape] += occurs;
  }

  // By paths that do not go through `barrier`.
  std::set<uint32_t> ReachedFrom(uint32_t start, uint32_t barrier = 0) const {
    std::set<uint32_t> reached;
    for (Words pending = {start}; !pending.empty();) {
      const uint32_t label = pending.back();
      pending.pop_back();
      if (label == barrier || !reached.insert(label).second) continue;
      const Words& targets = function_.at(label).targets;
      pending.insert(pending.end(), targets.begin(), targets.end());
    }
    return reached;
  }

  bool Dominates(uint32_t a, uint32_t b) const {
    return reachable_.count(b) && !ReachedFrom(entry_, a).count(b);
  }

  static bool BranchesTo(const Block& block, uint32_t target) {
    return std::count(block.targets.begin(), block.targets.end(), target) != 0;
  }

  void CountBlock(const Block& block) {
    Count("a reachable OpUnreachable", block.terminator == Op::OpUnreachable);
    Count("equal targets", block.terminator == Op::OpBranchConditional &&
                               block.targets[0] == block.targets[1]);
    Count("a phi outside a loop header",
          block.has_phi && !block.continue_target);
    if (block.terminator != Op::OpReturn &&
        block.terminator != Op::OpReturnValue) {
      return;
    }
    const auto depth =
        std::count_if(function_.begin(), function_.end(), [&](const auto& it) {
          const Block& header = it.second;
          return header.merge && Dominates(header.label, block.label) &&
                 !Dominates(header.merge, block.label);
        });
    Count("a return from three constructs", depth >= 3);
    Count("a callee's early return",
          depth > 0 && block.terminator == Op::OpReturnValue);
  }

  void CountConstruct(const Block& header) {
    const Block& merge = function_.at(header.merge);
    Count("an unreachable merge block", !reachable_.count(merge.label));
    Count("a merge block that is a selection's header",
          merge.merge && !merge.continue_target);
    Count("a merge block that is a loop's header", merge.continue_target);
    Count("a merge block before its construct's code",
          merge.position < function_.at(header.targets[0]).position);
  }

  void CountLoop(const Block& header) {
    const uint32_t target = header.continue_target;
    Count("a single-block loop", BranchesTo(header, header.label));
    Count("an unreachable continue target", !reachable_.count(target));
    Count("a continue target that is another loop's header",
          target != header.label && function_.at(target).continue_target);
    for (const auto& [label, block] : function_) {
      if (label == header.label || !Dominates(header.label, label)) continue;
      const bool is_bare_conditional =
          block.terminator == Op::OpBranchConditional && !block.merge;
      if (BranchesTo(block, header.label)) {
        Count("a conditional back edge", is_bare_conditional);
        Count("a continue construct of several blocks", label != target);
      } else if (is_bare_conditional) {
        const bool breaks = BranchesTo(block, header.merge);
        const bool continues = BranchesTo(block, target);
        Count("a break with no merge instruction", breaks && !continues);
        Count("a continue with no merge instruction", continues && !breaks);
        Count("a branch that breaks or continues", breaks && continues);
      }
    }
  }

  void CountSwitch(const Block& header) {
    const Words cases(header.targets.begin() + 1, header.targets.end());
    const uint32_t fallback = header.targets[0];
    const auto falls = [&](uint32_t from, uint32_t to) {
      return from != to && to != header.merge &&
             BranchesTo(function_.at(from), to);
    };
    Count("a switch with only a default", cases.empty());
    Count("a default that is the merge block", fallback == header.merge);
    for (size_t i = 0; i < cases.size(); ++i) {
      Count("a case that is the default too", cases[i] == fallback);
      Count("a case that falls into the default", falls(cases[i], fallback));
      Count("a default that falls into a case", falls(fallback, cases[i]));
      if (i == 0) continue;
      Count("cases that share a block", cases[i - 1] == cases[i]);
      Count("a case that falls into the next", falls(cases[i - 1], cases[i]));
    }
  }

  const Function& function_;
  const uint32_t entry_;
  const std::set<uint32_t> reachable_;
  std::map<std::string, int>& counts_;
};

TEST(ControlFlowFamily, HasEachShapeInTheFixedSeeds) {
  std::map<std::string, int> counts;
  for (const Specimen& specimen : FixedSpecimens()) {
    Words entries;
    const auto functions = ReadFunctions(specimen.module, entries);
    for (size_t i = 0; i < functions.size(); ++i) {
      ShapeCounter(functions[i], entries[i], counts).CountAll();
    }
  }
  EXPECT_EQ(counts.size(), 25U) << "a kind of construct never occurs";
  EXPECT_THAT(counts, testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

TEST(ControlFlowFamily, MostlyLosesCopies) {
  const std::vector<Specimen> specimens = FixedSpecimens();
  size_t improved = 0;
  for (const Specimen& specimen : specimens) {
    std::string messages;
    const Words output =
        SubjectFor("--direct").Run(specimen.module, specimen.env, messages);
    ASSERT_FALSE(output.empty()) << messages;
    improved += test::MeasureModule(output).copy_bytes() <
                test::MeasureModule(specimen.module).copy_bytes();
  }
  EXPECT_GT(improved, specimens.size() * 3 / 4);
}

// The interpreter is this family's only oracle, and the checker excuses a
// driver that disagrees with it. That must stay the exception.
TEST(ControlFlowFamily, RunsOnTheDeviceAsInTheInterpreter) {
  constexpr uint32_t kPrograms = 20;
  Report report;
  for (uint32_t seed = 1; report.counts["programs"] < kPrograms; ++seed) {
    if (!IsControlFlowSeed(seed)) continue;
    CheckSeeds({{SubjectFor("--direct")}, /*device_period=*/1}, seed, 1,
               report);
    ASSERT_TRUE(report.failures.empty()) << "seed " << seed;
  }
  EXPECT_GE(report.counts["modules run on the device"], kPrograms * 9 / 10);
}

TEST(ControlFlowFamily, ShrinksToTheConstructAtFault) {
  const auto count = [](const Outline& outline, Op opcode) {
    const auto code = vulkan::ParseInstructions(MakeSpecimen(outline).module);
    return std::count_if(code.begin(), code.end(),
                         [&](const auto& it) { return it.opcode == opcode; });
  };
  const auto has_switch = [&](const Outline& outline) {
    return count(outline, Op::OpSwitch) > 0;
  };
  uint32_t seed = 1;
  while (count(GenerateOutline(seed), Op::OpSwitch) < 2) ++seed;
  const Outline small = Shrink(GenerateOutline(seed), has_switch);
  EXPECT_EQ(count(small, Op::OpSelectionMerge), 1);
  EXPECT_EQ(count(small, Op::OpLoopMerge), 0);
}

}  // namespace
}  // namespace spvdirect::fuzz::control_flow
