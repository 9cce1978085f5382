#include "passes/tables/keyed_fills.h"

#include <algorithm>
#include <map>
#include <utility>

#include "passes/tables/cost_rules.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the selections of one region, nested and in sequence.
constexpr int kMaxRegionSelections = 2 * kMaxKeyedRows;

// Empty if `opcode` does not compare integers.
std::optional<bool> Compare(Op opcode, int32_t a, int32_t b) {
  const auto unsigned_a = static_cast<uint32_t>(a);
  const auto unsigned_b = static_cast<uint32_t>(b);
  switch (opcode) {
    case Op::OpIEqual:
      return a == b;
    case Op::OpINotEqual:
      return a != b;
    case Op::OpSLessThan:
      return a < b;
    case Op::OpSLessThanEqual:
      return a <= b;
    case Op::OpSGreaterThan:
      return a > b;
    case Op::OpSGreaterThanEqual:
      return a >= b;
    case Op::OpULessThan:
      return unsigned_a < unsigned_b;
    case Op::OpULessThanEqual:
      return unsigned_a <= unsigned_b;
    case Op::OpUGreaterThan:
      return unsigned_a > unsigned_b;
    case Op::OpUGreaterThanEqual:
      return unsigned_a >= unsigned_b;
    default:
      return {};
  }
}

// The 32-bit integer that the selection at `header` compares with constants;
// else 0.
Id KeyOf(const ModuleIndex& module, const Block* header) {
  if (!header || !header->merge || header->continue_target) return 0;
  Id key = In(header->terminator(), 0);
  if (!header->is_switch()) {
    const Instruction* test = module.Def(key);
    if (!Compare(test->opcode(), 0, 0).has_value()) return 0;
    const bool constant_is_first = module.Integer(In(test, 0)).has_value();
    if (constant_is_first == module.Integer(In(test, 1)).has_value()) return 0;
    key = In(test, constant_is_first ? 1 : 0);
  }
  return module.TypeOfValue(key).width == 32 ? key : 0;
}

bool Tests(FunctionAnalysis& analysis, const Block* header, Id key) {
  const Id tested = KeyOf(analysis.module, header);
  return tested != 0 && analysis.numbers.Of(tested) == analysis.numbers.Of(key);
}

// Runs a region for one value of its key at a time.
class Interpreter {
 public:
  Interpreter(FunctionAnalysis& analysis, const KeyedRegion& region,
              const std::map<Point, Patch>& patches)
      : analysis_(analysis), region_(region), patches_(patches) {}

  // What the region writes. Empty if that depends on more than the key, or if
  // the region is not left through its merge block.
  std::optional<Patch> Run(int32_t key) {
    Patch written;
    for (const Block* block = Next(region_.header, key); block != region_.merge;
         block = Next(block, key)) {
      if (!block) return {};
      const auto patch = patches_.find(block->begin);
      if (patch == patches_.end()) continue;
      for (const auto& [offset, cell] : patch->second) written[offset] = cell;
    }
    return written;
  }

  // The largest constant, as unsigned, that any run has compared the key with.
  uint32_t largest() const { return largest_; }

 private:
  const Block* Next(const Block* block, int32_t key) {
    const Block* next = nullptr;
    if (Tests(analysis_, block, region_.key)) {
      next = analysis_.flow.BlockOf(Target(block->terminator(), key));
    } else if (block->merge) {
      // Another construct is skipped, if it makes no difference.
      const auto store = patches_.lower_bound(block->begin);
      if (!block->escapes &&
          (store == patches_.end() || !block->Encloses(store->first))) {
        next = block->merge;
      }
    } else if (block->terminator()->opcode() == Op::OpBranch) {
      next = block->successors[0];
    }
    return next && next->begin > block->begin &&
                   next->begin <= region_.merge->begin
               ? next
               : nullptr;
  }

  Id Target(const Instruction* branch, int32_t key) {
    if (branch->opcode() == Op::OpSwitch) {
      Id target = In(branch, 1);
      for (uint32_t i = 2; i < branch->NumInOperands(); i += 2) {
        if (Note(In(branch, i)) == key) target = In(branch, i + 1);
      }
      return target;
    }
    const Instruction* test = analysis_.module.Def(In(branch, 0));
    const auto operand = [&](uint32_t i) {
      const auto constant = analysis_.module.Integer(In(test, i));
      return constant ? Note(static_cast<uint32_t>(*constant)) : key;
    };
    const bool holds = Compare(test->opcode(), operand(0), operand(1)) == true;
    return In(branch, holds ? 1 : 2);
  }

  int32_t Note(uint32_t constant) {
    largest_ = std::max(largest_, constant);
    return static_cast<int32_t>(constant);
  }

  FunctionAnalysis& analysis_;
  const KeyedRegion& region_;
  const std::map<Point, Patch>& patches_;  // By the start of their block.
  uint32_t largest_ = 0;
};

}  // namespace

std::optional<KeyedRegion> KeyedRegionAround(FunctionAnalysis& analysis,
                                             const Block* block) {
  const Block* header = block->parent;
  const Id key = KeyOf(analysis.module, header);
  if (key == 0) return {};
  int budget = kMaxRegionSelections;
  while (--budget > 0 && Tests(analysis, header->parent, key))
    header = header->parent;
  const Block* merge = header->merge;
  while (--budget > 0 && merge->reachable && Tests(analysis, merge, key))
    merge = merge->merge;
  return KeyedRegion{KeyOf(analysis.module, header), header, merge};
}

std::optional<Fill> ReadKeyedFill(FunctionAnalysis& analysis,
                                  FillReader& reader, const KeyedRegion& region,
                                  const std::vector<Instruction*>& stores) {
  const ControlFlow& flow = analysis.flow;
  std::map<Point, Patch> patches;
  for (const Instruction* store : stores) {
    const std::optional<Patch> constants = reader.ConstantsOf(store);
    if (!constants) return {};
    Patch& patch = patches[flow.BlockAt(flow.PointOf(store))->begin];
    for (const auto& [offset, cell] : *constants) patch[offset] = cell;
  }
  if (patches.size() < kMinKeyedBranches) return {};
  const size_t most_rows =
      std::min<size_t>(kMaxKeyedRows, kMaxRowsPerBranch * patches.size());

  // All keys past the largest constant take one path, and so do all negative
  // ones. The last patch must serve for both.
  Interpreter interpreter(analysis, region, patches);
  const std::optional<Patch> negative = interpreter.Run(-1);
  Fill fill{TracePointer(analysis.module, In(stores[0], 0)).root,
            region.header->code->GetMergeInst()};
  while (fill.patches.size() < uint64_t{interpreter.largest()} + 2) {
    std::optional<Patch> patch =
        interpreter.Run(static_cast<int32_t>(fill.patches.size()));
    if (!patch || fill.patches.size() == most_rows) return {};
    fill.patches.push_back(std::move(*patch));
  }
  if (negative != fill.patches.back()) return {};
  fill.choice = {PatchChoice::kKey,
                 static_cast<uint32_t>(fill.patches.size() - 1),
                 {region.key}};
  return fill;
}

}  // namespace spvdirect
