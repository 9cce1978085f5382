#include "passes/tables/indices.h"

#include <unordered_set>
#include <utility>

#include "passes/analysis/opcode_effects.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the values that one index is followed through.
constexpr size_t kMaxIndexInputs = 64;

// A loop's counter has two inputs, and one steps from the counter itself.
bool LooksLikeCounter(const ModuleIndex& module, const Instruction* phi) {
  if (phi->NumInOperands() != 4) return false;
  const auto steps = [&](uint32_t operand) {
    return !module.Def(In(phi, operand))->WhileEachInId([&](const Id* id) {
      return *id != phi->result_id();
    }) && module.OpcodeOf(In(phi, operand)) != Op::OpPhi;
  };
  return steps(0) || steps(2);
}

// Adds what `load` depends on, if it reads a table or a scalar local.
bool AddSources(const ModuleIndex& module, const Instruction* load,
                std::vector<Id>& work) {
  const AccessPath path = TracePointer(module, In(load, 0));
  if (module.OpcodeOf(path.root) != Op::OpVariable ||
      !module.PointsToOwnMemory(path.root)) {
    return false;
  }
  work.insert(work.end(), path.indices.begin(), path.indices.end());
  if (!path.pattern.empty()) return module.Def(path.root)->NumInOperands() > 1;
  size_t uses = 0;
  return module.AllUses(path.root, [&](const Use& use) {
    if (use.user->opcode() == Op::OpStore) work.push_back(In(use.user, 1));
    return ++uses <= kMaxIndexInputs;
  });
}

}  // namespace

Reach ReachOf(const ModuleIndex& module, Id type, const Pattern& pattern) {
  Reach reach{{}, {pattern}};
  for (size_t step = 0; step < pattern.size(); ++step) {
    const uint32_t length = module.type(type).length;
    type = module.PartType(type, pattern[step]);
    if (pattern[step] != kAnyIndex) continue;
    reach.extents.push_back(length);
    for (const Pattern& outer : std::exchange(reach.parts, {})) {
      for (uint32_t i = 0; i < length; ++i)
        reach.parts.emplace_back(outer)[step] = static_cast<int32_t>(i);
    }
  }
  return reach;
}

bool MayBecomeConstant(const ModuleIndex& module, std::vector<Id> values) {
  std::unordered_set<Id> seen;
  for (std::vector<Id> work = std::move(values); !work.empty();) {
    const Id id = work.back();
    work.pop_back();
    // Labels and instruction sets have no type.
    if (module.TypeOf(id) == 0 || module.IsConstant(id) ||
        module.IsUndefined(id) || !seen.insert(id).second) {
      continue;
    }
    if (seen.size() > kMaxIndexInputs) return false;
    const Instruction* def = module.Def(id);
    if (def->opcode() == Op::OpLoad) {
      if (!AddSources(module, def, work)) return false;
      continue;
    }
    if (def->opcode() == Op::OpPhi
            ? !LooksLikeCounter(module, def)
            : module.IsDeclaration(id) ||
                  BehaviorOf(module, def) != Behavior::kPure) {
      return false;
    }
    ForEachIdOperand(def, [&](uint32_t, Id input) { work.push_back(input); });
  }
  return true;
}

Id IndexBuilder::Compute(Op opcode, Id left, Id right) {
  return Emit(opcode, uint_, IdOperands({left, right}));
}

Id IndexBuilder::Compare(Op opcode, Id left, Id right) {
  return Emit(opcode, declarations_.Bool(), IdOperands({left, right}));
}

Id IndexBuilder::Test(Id word, uint32_t mask) {
  const Id masked = Compute(Op::OpBitwiseAnd, word, Number(mask));
  return Compare(Op::OpINotEqual, masked, Number(0));
}

Id IndexBuilder::Nest(Id outer, uint32_t length, Id inner) {
  const Id start = Compute(Op::OpIMul, outer, Number(length));
  return Compute(Op::OpIAdd, start, Unsigned(inner));
}

Id IndexBuilder::Position(const AccessPath& path,
                          const std::vector<uint32_t>& extents) {
  Id position = 0;
  auto extent = extents.begin();
  for (size_t i = 0; i < path.pattern.size(); ++i) {
    if (path.pattern[i] != kAnyIndex) continue;
    position = position == 0 ? Unsigned(path.indices[i])
                             : Nest(position, *extent, path.indices[i]);
    ++extent;
  }
  return position;
}

Id IndexBuilder::Choose(const std::vector<Id>& values,
                        const std::vector<Id>& digits) {
  return Choose(values, digits, 0, digits.size());
}

// Depth first, so that few results are live at a time.
Id IndexBuilder::Choose(const std::vector<Id>& values,
                        const std::vector<Id>& digits, size_t first,
                        size_t digit_count) {
  if (digit_count == 0) return values[first];
  const size_t top = digit_count - 1;
  const size_t middle = first + (size_t{1} << top);
  const Id low = Choose(values, digits, first, top);
  if (middle >= values.size()) return low;
  return Select(digits[top], Choose(values, digits, middle, top), low);
}

}  // namespace spvdirect
