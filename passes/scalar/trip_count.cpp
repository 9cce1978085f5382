#include "passes/scalar/trip_count.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <vector>

#include "passes/analysis/opcode_effects.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr size_t kMaxSliceInstructions = 64;

// The instructions that decide a loop's test.
class Slice {
 public:
  Slice(const ModuleIndex& module, const ControlFlow& flow, const Block& header)
      : module_(module), flow_(flow), header_(header), arithmetic_(module) {}

  // Adds `value` and all that it depends on. False if that is not all known.
  bool Add(Id value) {
    if (const std::optional<Lanes> constant = ReadConstant(module_, value)) {
      values_[value] = *constant;
      return true;
    }
    const Instruction* def = module_.Def(value);
    const Point at = flow_.PointOf(def);
    if (!flow_.Contains(def) || !header_.Encloses(at) ||
        code_.size() == kMaxSliceInstructions)
      return false;
    if (!code_.emplace(at, def).second) return true;
    if (def->opcode() == Op::OpPhi) {
      const bool enters_first = flow_.BlockOf(In(def, 1)) != header_.latch;
      const std::optional<Lanes> initial =
          ReadConstant(module_, In(def, enters_first ? 0 : 2));
      if (flow_.BlockAt(at) != &header_ || !initial) return false;
      values_[value] = *initial;
      next_of_[value] = In(def, enters_first ? 2 : 0);
      return Add(next_of_[value]);
    }
    bool is_known = BehaviorOf(module_, def) == Behavior::kPure;
    for (uint32_t i = FirstValueOperand(def);
         is_known && i < def->NumInOperands(); ++i) {
      is_known =
          def->GetInOperand(i).type == SPV_OPERAND_TYPE_ID && Add(In(def, i));
    }
    return is_known;
  }

  // Runs one iteration, and returns its `condition`.
  std::optional<bool> Step(Id condition) {
    for (const auto& [at, inst] : code_) {
      if (inst->opcode() == Op::OpPhi) continue;
      std::vector<Lanes> operands;
      for (uint32_t i = FirstValueOperand(inst); i < inst->NumInOperands(); ++i)
        operands.push_back(values_[In(inst, i)]);
      const std::optional<Lanes> result = arithmetic_.Evaluate(inst, operands);
      if (!result) return {};
      values_[inst->result_id()] = *result;
    }
    const bool holds = values_[condition][0];
    std::vector<std::pair<Id, Lanes>> next;
    for (const auto& [phi, value] : next_of_)
      next.emplace_back(phi, values_[value]);
    for (auto& [phi, lanes] : next) values_[phi] = std::move(lanes);
    return holds;
  }

 private:
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  const Block& header_;
  const ConstantArithmetic arithmetic_;
  std::map<Point, const Instruction*> code_;
  std::map<Id, Id> next_of_;  // For each phi, its value on the back edge.
  std::unordered_map<Id, Lanes> values_;
};

bool Leaves(const Block* block, const Block& header) {
  return block == header.merge || (block->successors.size() == 1 &&
                                   block->successors[0] == header.merge);
}

// The branches that every iteration runs, and of which one way leaves the loop.
// Their `repeats` are not filled in.
std::vector<TripCount> FindTests(const ControlFlow& flow, const Block& header) {
  std::vector<TripCount> tests;
  if (!header.latch || header.predecessors.size() != 2 ||
      !header.dead_predecessors.empty())
    return tests;
  for (const Block* test = header.latch; test >= &header;
       test = test->dominator) {
    const Instruction* branch = test->terminator();
    if (branch->opcode() != Op::OpBranchConditional ||
        (test != &header && (test->parent != &header || test->continue_target)))
      continue;
    const auto leaves = [&](uint32_t operand) {
      const Block* target = flow.BlockOf(In(branch, operand));
      return target != &header && Leaves(target, header);
    };
    if (leaves(1) != leaves(2)) tests.push_back({test, leaves(2), 0});
  }
  return tests;
}

// Whether `value` is computed from constants and the counters of the loops in
// `nest`.
bool DependsOnlyOnCounters(const ModuleIndex& module, const ControlFlow& flow,
                           const Block& nest, Id value) {
  std::vector<Id> found = {value};
  for (size_t next = 0; next < found.size(); ++next) {
    if (ReadConstant(module, found[next])) continue;
    const Instruction* def = module.Def(found[next]);
    if (found.size() > kMaxSliceInstructions || !flow.Contains(def) ||
        !nest.Encloses(flow.PointOf(def)))
      return false;
    const bool is_phi = def->opcode() == Op::OpPhi;
    if (is_phi ? !flow.BlockAt(flow.PointOf(def))->latch
               : BehaviorOf(module, def) != Behavior::kPure)
      return false;
    for (uint32_t i = FirstValueOperand(def); i < def->NumInOperands();
         i += is_phi ? 2 : 1) {
      if (def->GetInOperand(i).type != SPV_OPERAND_TYPE_ID) return false;
      if (std::count(found.begin(), found.end(), In(def, i)) == 0)
        found.push_back(In(def, i));
    }
  }
  return true;
}

}  // namespace

bool MayGetTripCount(const ModuleIndex& module, const ControlFlow& flow,
                     const Block& inner, const Block& outer) {
  const std::vector<TripCount> tests = FindTests(flow, inner);
  return std::any_of(tests.begin(), tests.end(), [&](const TripCount& trips) {
    return DependsOnlyOnCounters(module, flow, outer,
                                 In(trips.test->terminator(), 0));
  });
}

std::optional<TripCount> FindTripCount(const ModuleIndex& module,
                                       const ControlFlow& flow,
                                       const Block& header, uint32_t most) {
  for (TripCount& trips : FindTests(flow, header)) {
    const Id condition = In(trips.test->terminator(), 0);
    Slice slice(module, flow, header);
    if (!slice.Add(condition)) continue;
    for (; trips.repeats <= most; ++trips.repeats) {
      const std::optional<bool> holds = slice.Step(condition);
      if (!holds) break;
      if (*holds != trips.stays_if) return trips;
    }
  }
  return {};
}

}  // namespace spvdirect
