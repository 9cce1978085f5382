#include "passes/analysis/counted_loops.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the casts that are stripped from a counter or a bound.
constexpr int kMaxCasts = 4;
// Work limit: the dominators that are searched for a comparison with a bound.
constexpr int kMaxGuardDistance = 32;

// A comparison, normalized to `counter < bound` or `counter <= bound`.
struct Comparison {
  uint32_t counter_operand;
  bool inclusive;
};

std::optional<Comparison> ReadComparison(Op opcode, bool stays_if_true,
                                         bool constant_first) {
  const uint32_t counter = constant_first ? 1 : 0;
  bool less = false;
  bool or_equal = false;
  switch (opcode) {
    case Op::OpIEqual:
    case Op::OpINotEqual:
      if (stays_if_true != (opcode == Op::OpINotEqual)) return {};
      return Comparison{counter, false};
    case Op::OpULessThan:
    case Op::OpSLessThan:
      less = true;
      break;
    case Op::OpULessThanEqual:
    case Op::OpSLessThanEqual:
      less = or_equal = true;
      break;
    case Op::OpUGreaterThan:
    case Op::OpSGreaterThan:
      break;
    case Op::OpUGreaterThanEqual:
    case Op::OpSGreaterThanEqual:
      or_equal = true;
      break;
    default:
      return {};
  }
  if ((less == stays_if_true) == constant_first) return {};
  return Comparison{counter, or_equal == stays_if_true};
}

bool IsExitBlock(const Block* block, const Block* header) {
  return block->predecessors.size() == 1 &&
         (block == header->merge || (block->successors.size() == 1 &&
                                     block->successors[0] == header->merge));
}

}  // namespace

const CountedLoop* CountedLoops::Of(const Block* header) {
  auto found = loops_.find(header);
  if (found == loops_.end()) {
    found = loops_.emplace(header, Recognize(header)).first;
  }
  return found->second ? &*found->second : nullptr;
}

std::optional<CountedLoop> CountedLoops::Recognize(const Block* header) {
  if (!header->latch || header->predecessors.size() != 2) return {};
  CountedLoop loop;
  loop.header = header;
  loop.preheader = header->predecessors[0];
  for (const Block* test = header->latch; test && test >= header;
       test = test->dominator) {
    if (test->loop != header || !MatchTest(test, loop) || !MatchCounter(loop)) {
      continue;
    }
    loop.single_exit =
        !header->escapes && header->merge->predecessors.size() == 1;
    return loop;
  }
  return {};
}

bool CountedLoops::MatchTest(const Block* test, CountedLoop& loop) {
  const Instruction* branch = flow_.At(test->last);
  if (branch->opcode() != Op::OpBranchConditional) return false;
  loop.body = flow_.BlockOf(In(branch, 1));
  loop.exit = flow_.BlockOf(In(branch, 2));
  bool stays_if_true = IsExitBlock(loop.exit, loop.header);
  if (!stays_if_true) std::swap(loop.body, loop.exit);
  if (!IsExitBlock(loop.exit, loop.header)) return false;
  if (!loop.tests_at_end() &&
      (loop.body->dominator != test ||
       loop.body->predecessors.size() != (loop.body->latch ? 2 : 1) ||
       !loop.body->Dominates(loop.header->latch))) {
    return false;
  }
  const Instruction* condition = module_.Def(In(branch, 0));
  if (condition->opcode() == Op::OpLogicalNot) {
    condition = module_.Def(In(condition, 0));
    stays_if_true = !stays_if_true;
  }
  if (condition->opcode() < Op::OpIEqual ||
      condition->opcode() > Op::OpSLessThanEqual) {
    return false;
  }
  loop.run_time_test = nullptr;
  loop.descends =
      condition->opcode() ==
          (stays_if_true ? Op::OpSGreaterThanEqual : Op::OpSLessThan) &&
      module_.Integer(In(condition, 1)) == 0;
  if (loop.descends) {
    loop.counter = numbers_.Of(In(condition, 0));
    loop.bound = 0;
    return module_.TypeOfValue(In(condition, 0)).width >= 32;
  }
  const auto comparison =
      ReadComparison(condition->opcode(), stays_if_true,
                     module_.IsConstant(WithoutCasts(In(condition, 0))));
  if (!comparison) return false;
  const Id counter = In(condition, comparison->counter_operand);
  const Id bound = WithoutCasts(In(condition, 1 - comparison->counter_operand));
  if (module_.TypeOfValue(counter).width < 32) return false;
  loop.counter = numbers_.Of(WithoutCasts(counter));
  loop.bound = comparison->inclusive ? 0 : bound;
  loop.trips = 0;
  if (!module_.IsConstant(bound)) {
    loop.bound = 0;
    loop.run_time_test = condition;
    return stays_if_true && !loop.tests_at_end() &&
           comparison->counter_operand == 0 &&
           (condition->opcode() == Op::OpULessThan ||
            condition->opcode() == Op::OpSLessThan) &&
           numbers_.Of(bound)->born < loop.header->begin;
  }
  if (const auto value = module_.Integer(bound)) {
    if (*value < 0 || *value >= INT32_MAX) return false;
    loop.trips = static_cast<uint32_t>(*value) + comparison->inclusive;
    return loop.trips != 0;
  }
  return loop.bound != 0;
}

const ValueNumber* CountedLoops::WithoutStep(const ValueNumber* value,
                                             int64_t& step) {
  const Op opcode = module_.OpcodeOf(value->id);
  if (opcode != Op::OpIAdd && opcode != Op::OpISub) return nullptr;
  const Instruction* add = module_.Def(value->id);
  const uint32_t operand =
      opcode == Op::OpIAdd && module_.Integer(In(add, 0)) ? 0 : 1;
  const int64_t constant = module_.Integer(In(add, operand)).value_or(0);
  step = opcode == Op::OpIAdd || constant == INT64_MIN ? constant : -constant;
  return numbers_.Of(In(add, 1 - operand));
}

bool CountedLoops::MatchCounter(CountedLoop& loop) {
  int64_t step = 0;
  // A test at the end may be of the counter's next value.
  const ValueNumber* tested = loop.counter;
  if (loop.tests_at_end()) {
    if (const ValueNumber* before = WithoutStep(tested, step))
      loop.counter = before;
  }
  const ValueNumber* first = nullptr;
  const ValueNumber* next = nullptr;
  const ValueNumber& counter = *loop.counter;
  if (counter.phi && counter.phi->block == loop.header) {
    first = numbers_.Of(counter.variable, counter.phi->inputs[0]);
    next = numbers_.Of(counter.variable, counter.phi->inputs[1]);
  } else if (module_.OpcodeOf(counter.id) == Op::OpPhi &&
             flow_.BlockAt(counter.born) == loop.header) {
    const Instruction* phi = module_.Def(counter.id);
    for (uint32_t i = 0; i < phi->NumInOperands(); i += 2) {
      const Block* from = flow_.BlockOf(In(phi, i + 1));
      if (from == loop.preheader) first = numbers_.Of(In(phi, i));
      if (from == loop.header->latch) next = numbers_.Of(In(phi, i));
    }
  }
  if (!first || !next || WithoutStep(next, step) != loop.counter ||
      (tested != loop.counter && tested != next)) {
    return false;
  }
  const int64_t start = module_.Integer(first->id).value_or(-1);
  return !Refuses(Check::kLoopRange, step != (loop.descends ? -1 : 1)) &&
         start >= 0 && start < INT32_MAX &&
         MatchRange(loop, start, tested == next);
}

// On entry, `trips` is the first value that fails the test.
bool CountedLoops::MatchRange(CountedLoop& loop, int64_t start,
                              bool tests_next) {
  // The body has already run for the value that fails the test.
  const bool runs_once_more = loop.tests_at_end() && !tests_next;
  if (loop.descends) {
    loop.trips = static_cast<uint32_t>(start) + 1;
    return !runs_once_more;
  }
  if (loop.trips == 0) return start == 0 && !runs_once_more;
  if (start >= loop.trips) return false;
  loop.first = static_cast<uint32_t>(start);
  loop.trips += runs_once_more;
  loop.trips -= loop.first;
  if (runs_once_more) loop.bound = 0;
  return true;
}

// Front ends change signedness with OpBitcast, or by adding zero.
Id CountedLoops::WithoutCasts(Id id) {
  for (int casts = 0; casts < kMaxCasts; ++casts) {
    const Id same = numbers_.Of(id)->id;
    const Instruction* def = module_.Def(same ? same : id);
    if (def->opcode() == Op::OpBitcast &&
        module_.TypeOfValue(In(def, 0)).is_integer()) {
      id = In(def, 0);
    } else if (def->opcode() == Op::OpSpecConstantOp &&
               Op(In(def, 0)) == Op::OpIAdd &&
               module_.Integer(In(def, 2)) == 0) {
      id = In(def, 1);
    } else {
      return module_.IsConstant(same) ? same : id;
    }
  }
  return id;
}

bool CountedLoops::IsCounter(const CountedLoop& loop, Id index) {
  return index != 0 && module_.TypeOfValue(index).is_integer() &&
         numbers_.Of(WithoutCasts(index)) == loop.counter;
}

bool CountedLoops::Spans(const CountedLoop& loop, Id type_id) const {
  const Type& type = module_.type(type_id);
  const bool spans =
      loop.trips != 0
          ? loop.first == 0 && loop.trips == type.length
          : type.is_array() && In(module_.Def(type_id), 1) == loop.bound;
  return !Refuses(Check::kLoopRange, !spans);
}

const Instruction* CountedLoops::DefinitionOf(Id id) {
  const Id same = numbers_.Of(WithoutCasts(id))->id;
  return module_.Def(same ? same : id);
}

bool CountedLoops::SelectsAnotherElement(const CountedLoop& loop, Id index,
                                         Id type_id) {
  const Type& type = module_.type(type_id);
  if (IsCounter(loop, index)) {
    return loop.trips == 0 ? Spans(loop, type_id)
                           : type.surely_has(loop.first + loop.trips - 1);
  }
  const Instruction* masked = DefinitionOf(index);
  if (masked->opcode() != Op::OpBitwiseAnd && masked->opcode() != Op::OpUMod)
    return false;
  // Only a power of two keeps its period when the sum wraps around.
  const int64_t constant = module_.Integer(In(masked, 1)).value_or(0);
  if (constant <= 0 || constant > INT32_MAX) return false;
  const int64_t period = constant + (masked->opcode() == Op::OpBitwiseAnd);
  if ((period & (period - 1)) != 0 || !type.surely_has(period - 1) ||
      loop.trips == 0 || loop.trips > period) {
    return false;
  }
  if (IsCounter(loop, In(masked, 0))) return true;
  const Instruction* sum = DefinitionOf(In(masked, 0));
  if (sum->opcode() != Op::OpIAdd && sum->opcode() != Op::OpISub) return false;
  const auto is_offset = [&](uint32_t operand) {
    return numbers_.Of(In(sum, operand))->born < loop.header->begin &&
           IsCounter(loop, In(sum, 1 - operand));
  };
  return is_offset(0) || is_offset(1);
}

bool CountedLoops::IsBelowBound(const Instruction& test, Id index, Point at) {
  const auto same = [&](Id a, Id b) {
    return numbers_.Of(WithoutCasts(a)) == numbers_.Of(WithoutCasts(b));
  };
  const Id bound = In(&test, 1);
  const Instruction* def = DefinitionOf(index);
  if (test.opcode() == Op::OpULessThan && def->opcode() == Op::OpUMod &&
      same(In(def, 1), bound)) {
    return true;
  }
  const Block* block = flow_.BlockAt(at);
  for (int distance = 0; block->dominator && distance < kMaxGuardDistance;
       ++distance, block = block->dominator) {
    const Instruction* branch = block->dominator->terminator();
    if (block->predecessors.size() != (block->latch ? 2 : 1) ||
        branch->opcode() != Op::OpBranchConditional ||
        In(branch, 1) != block->id() || In(branch, 2) == block->id()) {
      continue;
    }
    const Instruction* guard = module_.Def(In(branch, 0));
    if (guard->opcode() == test.opcode() && same(In(guard, 0), index) &&
        same(In(guard, 1), bound)) {
      return true;
    }
  }
  return false;
}

std::optional<Sweep> CountedLoops::SweepOf(const Access& write) {
  const AccessPath& path = write.path;
  std::vector<std::pair<Id, Id>> unmatched;  // An index, and what it indexes.
  Id type = module_.Pointee(path.root);
  for (size_t i = 0; i < path.pattern.size(); ++i) {
    if (path.pattern[i] == kAnyIndex) {
      unmatched.emplace_back(path.indices[i], type);
    }
    type = module_.PartType(type, path.pattern[i]);
  }
  Sweep sweep{path.pattern};
  for (const Block* block = flow_.BlockAt(write.point); !unmatched.empty();) {
    const CountedLoop* loop = block->loop ? Of(block->loop) : nullptr;
    if (!loop || !loop->body->Dominates(block)) return {};
    const auto step = std::find_if(
        unmatched.begin(), unmatched.end(), [&](const auto& entry) {
          return IsCounter(*loop, entry.first) && Spans(*loop, entry.second);
        });
    if (step == unmatched.end()) return {};
    unmatched.erase(step);
    sweep.every_iteration &=
        loop->single_exit && block->Dominates(loop->header->latch) &&
        // An inner loop may itself be the arm of an if.
        (!sweep.outermost || block->successors.size() == 1);
    sweep.outermost = loop->header;
    block = loop->preheader;
    if (block->loop != loop->header->outer_loop) return {};
  }
  return sweep;
}

}  // namespace spvdirect
