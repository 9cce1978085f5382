#include "tools/fuzz/control_flow/function_writer.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace spvdirect::fuzz::control_flow {
namespace {

using Kind = Statement::Kind;

// Where code may branch out of the constructs around it. Null where it may not.
struct Exits {
  Block* loop_merge = nullptr;
  Block* continue_target = nullptr;
  Block* switch_merge = nullptr;
  // The merge block of the innermost selection, or the next case. Only code
  // that is directly in that construct may go there.
  Block* nearest = nullptr;
  // A continue construct must reach its back edge.
  bool may_return = true;

  std::vector<Block*> Targets() const {
    std::vector<Block*> targets;
    for (Block* target : {loop_merge, continue_target, switch_merge, nearest}) {
      if (target) targets.push_back(target);
    }
    return targets;
  }
};

// Every loop counts from 0 to `limit`, and so terminates: the back-edge block
// increments the counter, and no iteration can avoid the test.
struct Loop {
  Block* header = nullptr;
  Block* merge = nullptr;
  uint32_t limit = 0;
  Id variable;  // Empty if the counter is a phi.
  Id counter;
  Id next;  // The counter plus one.
  // If there is a destination, each iteration writes one of its elements: that
  // of the source, or else one that is computed from the operand.
  std::optional<Row> destination;
  std::optional<Row> source;
  Id operand;
};

class FunctionWriter {
 public:
  FunctionWriter(const Signature& signature,
                 const std::vector<Signature>& callees, ModuleText& module)
      : signature_(signature),
        module_(module),
        graph_(signature.function),
        operations_(module, graph_, random_, callees) {}

  std::string Write(const FunctionOutline& outline) {
    std::vector<Id> types = signature_.parameters;
    types.insert(types.begin(), signature_.result);
    std::string text = Line({signature_.function, "=", "OpFunction", types[0],
                             "None", module_.FunctionType(types)});
    for (const Id& type : signature_.parameters) {
      text += operations_.AddParameter(type);
    }
    random_ = Random(outline.seed);
    WriteBody(outline.body, {});
    if (graph_.is_open()) Return();
    return text + graph_.Text(random_) + "OpFunctionEnd\n";
  }

 private:
  // Leaves `random_` as it was, so that shrinking a body changes no choice of
  // the construct around it.
  void WriteBody(const Body& body, const Exits& exits) {
    const Random outer = random_;
    for (const Statement& statement : body) {
      random_ = Random(statement.seed);
      if (!graph_.is_open()) Enter(graph_.NewBlock("dead"));
      WriteStatement(statement, exits);
    }
    random_ = outer;
  }

  void WriteStatement(const Statement& statement, const Exits& exits) {
    switch (statement.kind) {
      case Kind::kNewBlock:
        return ContinueIn(graph_.NewBlock("next"));
      case Kind::kExit:
        return WriteExit(exits);
      case Kind::kConditionalExit:
        return WriteConditionalExit(exits);
      case Kind::kSelection:
        return WriteSelection(statement.bodies, exits);
      case Kind::kAssertion:
        return WriteAssertion(statement.bodies[0], exits);
      case Kind::kSwitch:
        return WriteSwitch(statement.bodies, exits);
      case Kind::kLoop:
        return WriteLoop(statement.bodies[0], statement.bodies[1], exits);
      case Kind::kSingleBlockLoop:
        return WriteSingleBlockLoop(statement.bodies[0]);
      default:
        return operations_.Write(statement.kind);
    }
  }

  // Blocks and branches.

  void Enter(Block* block) {
    graph_.Enter(block);
    if (block->predecessors.empty()) return;
    AddPhis(block->predecessors.size() > 1 ? 35 : 4);
  }

  void AddPhis(uint32_t chance) {
    for (const char* type : {"%uint", "%Row"}) {
      if (!random_.Percent(chance)) continue;
      graph_.AddPhi(type, [type, seed = random_.Word()](const Block& from) {
        Random random(seed + from.depth);
        return PickValue(from, type, random);
      });
    }
  }

  // Does nothing after an exit.
  void Branch(Block* target) {
    if (!graph_.is_open()) return;
    graph_.Terminate({"OpBranch", target->label}, {target});
  }

  void ContinueIn(Block* block) {
    Branch(block);
    Enter(block);
  }

  void BranchIf(const Id& condition, Block* if_true, Block* if_false) {
    // SPIR-V 1.6 forbids equal targets.
    if (if_true == if_false && module_.minor_version() >= 6) {
      return Branch(if_true);
    }
    graph_.Terminate(
        {"OpBranchConditional", condition, if_true->label, if_false->label},
        {if_true, if_false});
  }

  void BranchEitherWay(const Id& condition, Block* a, Block* b) {
    if (random_.Percent(50)) std::swap(a, b);
    BranchIf(condition, a, b);
  }

  void Return() {
    if (signature_.function == "%main") operations_.WriteResult();
    if (signature_.result == "%void") return graph_.Terminate({"OpReturn"});
    graph_.Terminate(
        {"OpReturnValue", operations_.AnyValue(signature_.result)});
  }

  void WriteExit(const Exits& exits) {
    const std::vector<Block*> targets = exits.Targets();
    if (exits.may_return && (targets.empty() || random_.Percent(35))) {
      if (graph_.current().is_reachable || random_.Percent(50)) return Return();
      return graph_.Terminate({"OpUnreachable"});
    }
    if (!targets.empty()) Branch(random_.Pick(targets));
  }

  // With no merge instruction, all targets but one must be exits.
  void WriteConditionalExit(const Exits& exits) {
    const Id condition = operations_.Condition();
    const std::vector<Block*> targets = exits.Targets();
    if (!targets.empty() && random_.Percent(15)) {
      Block* const first = random_.Pick(targets);
      return BranchIf(condition, first, random_.Pick(targets));
    }
    Block* const next = graph_.NewBlock("next");
    const bool stays = targets.empty() || random_.Percent(8);
    BranchEitherWay(condition, next, stays ? next : random_.Pick(targets));
    Enter(next);
  }

  // Selections.

  void WriteSelection(const std::vector<Body>& bodies, Exits exits) {
    const Id condition = operations_.Condition();
    Block* const merge = graph_.NewBlock("merge");
    Block* const join = bodies.size() > 2 ? graph_.NewBlock("join") : merge;
    exits.nearest = merge;

    // An arm with no code may have no block either.
    std::vector<Block*> arms;
    std::vector<size_t> arms_with_blocks;
    for (size_t i = 0; i < 2; ++i) {
      const Body& body = bodies[i];
      if (body.empty() && random_.Percent(80)) {
        arms.push_back(join);
      } else if (body.size() == 1 && body[0].kind == Kind::kExit &&
                 random_.Percent(50)) {
        arms.push_back(random_.Pick(exits.Targets()));
      } else {
        arms.push_back(graph_.NewBlock("arm"));
        arms_with_blocks.push_back(i);
      }
    }
    if (arms[0] == arms[1] && module_.minor_version() >= 6) {
      // OpSelectionMerge cannot go with the OpBranch that this would become.
      arms[1] = graph_.NewBlock("arm");
      arms_with_blocks.push_back(1);
    }
    graph_.Emit({"OpSelectionMerge", merge->label,
                 random_.Percent(10) ? "Flatten" : "None"});
    BranchIf(condition, arms[0], arms[1]);
    for (const size_t i : arms_with_blocks) {
      Enter(arms[i]);
      WriteBody(bodies[i], exits);
      Branch(join);
    }
    if (join != merge) {
      Enter(join);
      WriteBody(bodies[2], exits);
    }
    ContinueIn(merge);
  }

  void WriteAssertion(const Body& body, Exits exits) {
    const Id fails = operations_.FalseAtRunTime();
    Block* const arm = graph_.NewBlock("arm");
    Block* const merge = graph_.NewBlock("merge");
    graph_.Emit({"OpSelectionMerge", merge->label, "None"});
    BranchIf(fails, arm, merge);
    Enter(arm);
    exits.nearest = merge;
    WriteBody(body, exits);
    if (graph_.is_open() && exits.may_return) {
      graph_.Terminate({"OpUnreachable"});
    }
    ContinueIn(merge);
  }

  void WriteSwitch(const std::vector<Body>& bodies, Exits exits) {
    Block* const merge = graph_.NewBlock("merge");
    std::vector<Block*> cases(bodies.size());
    for (Block*& block : cases) block = graph_.NewBlock("case");
    WriteSwitchHeader(cases, merge);
    exits.switch_merge = merge;
    for (size_t i = 0; i < cases.size(); ++i) {
      const bool falls_through = random_.Percent(40) && i + 1 < cases.size();
      exits.nearest = falls_through ? cases[i + 1] : nullptr;
      Enter(cases[i]);
      WriteBody(bodies[i], exits);
      Branch(falls_through ? cases[i + 1] : merge);
    }
    Enter(merge);
  }

  // Lists the cases in order, as falling through demands.
  void WriteSwitchHeader(const std::vector<Block*>& cases, Block* merge) {
    Block* const fallback = random_.Percent(25) ? merge : random_.Pick(cases);
    std::vector<Block*> targets;
    for (Block* block : cases) {
      if (block == fallback && random_.Percent(70)) continue;
      targets.insert(targets.end(), random_.Percent(25) ? 2 : 1, block);
    }
    if (random_.Percent(15)) targets.push_back(merge);

    // The last value is left to the default.
    std::vector<uint32_t> values(targets.size() + 1);
    std::iota(values.begin(), values.end(), 0);
    random_.Shuffle(values);
    const Id selector =
        graph_.Compute("OpUMod", "%uint",
                       {operations_.AnyValue("%uint"),
                        module_.Uint(static_cast<uint32_t>(values.size()))});
    Operands instruction = {"OpSwitch", selector, fallback->label};
    for (size_t i = 0; i < targets.size(); ++i) {
      instruction.insert(instruction.end(),
                         {std::to_string(values[i]), targets[i]->label});
    }
    targets.push_back(fallback);
    graph_.Emit({"OpSelectionMerge", merge->label, "None"});
    graph_.Terminate(instruction, targets);
  }

  // Loops.

  // Enters the header.
  Loop BeginLoop() {
    Loop loop;
    loop.limit = random_.Between(1, kRowLength);
    if (random_.Percent(25)) {
      loop.destination = operations_.Destination();
      loop.source = operations_.Source();
    } else if (random_.Percent(25)) {
      loop.destination = operations_.NewRowToFill();
      loop.operand = operations_.AnyValue("%uint");
    }
    if (loop.destination && random_.Percent(90)) loop.limit = kRowLength;
    if (random_.Percent(40)) {
      loop.variable =
          graph_.NewVariable(module_.PointerType("Function", "%uint"));
      graph_.Emit({"OpStore", loop.variable, module_.Uint(0)});
    }
    // An empty merge block, arm, case or continue target can be the header.
    const Block& block = graph_.current();
    if (!block.code.empty() || block.predecessors.empty() ||
        random_.Percent(20)) {
      ContinueIn(graph_.NewBlock("header"));
    }
    loop.header = &graph_.current();
    loop.merge = graph_.NewBlock("merge");
    loop.next = graph_.NewId();
    AddPhis(30);
    if (loop.variable.empty()) {
      loop.counter = graph_.AddPhi(
          "%uint", [entries = loop.header->predecessors, next = loop.next,
                    zero = module_.Uint(0)](const Block& from) {
            return std::count(entries.begin(), entries.end(), &from) ? zero
                                                                     : next;
          });
    } else {
      loop.counter = graph_.Compute("OpLoad", "%uint", {loop.variable});
    }
    return loop;
  }

  void EmitLoopMerge(const Loop& loop, const Block* continue_target) {
    graph_.Emit({"OpLoopMerge", loop.merge->label, continue_target->label,
                 random_.Weighted<const char*>(
                     {{6, "None"}, {3, "Unroll"}, {1, "DontUnroll"}})});
  }

  // Goes on to `stay` if `count` is below the limit. `continue_target` is given
  // if this block is the header.
  void TestCounter(const Loop& loop, const Id& count, Block* stay,
                   const Block* continue_target = nullptr) {
    const bool inverted = random_.Percent(30);
    const Id test =
        graph_.Compute(inverted ? "OpUGreaterThanEqual" : "OpULessThan",
                       "%bool", {count, module_.Uint(loop.limit)});
    if (continue_target) EmitLoopMerge(loop, continue_target);
    BranchIf(test, inverted ? loop.merge : stay, inverted ? stay : loop.merge);
  }

  void WriteOneElement(const Loop& loop) {
    if (loop.source) {
      operations_.CopyElement(*loop.destination, *loop.source, loop.counter);
    } else if (loop.destination) {
      operations_.FillElement(*loop.destination, loop.counter, loop.operand);
    }
  }

  void Increment(const Loop& loop) {
    const Id counter = loop.variable.empty()
                           ? loop.counter
                           : graph_.Compute("OpLoad", "%uint", {loop.variable});
    graph_.Emit({loop.next, "= OpIAdd", "%uint", counter, module_.Uint(1)});
    if (!loop.variable.empty()) {
      graph_.Emit({"OpStore", loop.variable, loop.next});
    }
  }

  // `runs_to_limit`: no branch but the counter's test leaves the loop.
  void EndLoop(const Loop& loop, bool runs_to_limit) {
    Enter(loop.merge);
    if (loop.destination && runs_to_limit && loop.limit == kRowLength) {
      graph_.current().defined_rows |= loop.destination->local_bit;
    }
  }

  void WriteLoop(const Body& body, const Body& continuing, const Exits& outer) {
    const Loop loop = BeginLoop();
    Block* const continue_target = graph_.NewBlock("continue");
    const bool has_body =
        !body.empty() || loop.destination || random_.Percent(30);
    Block* const first = has_body ? graph_.NewBlock("body") : continue_target;
    const bool tests_last = random_.Percent(35);
    if (random_.Percent(20)) operations_.Write(Kind::kReadElement);

    if (tests_last && !loop.destination && random_.Percent(40)) {
      const Id condition = operations_.Condition();
      EmitLoopMerge(loop, continue_target);
      BranchEitherWay(condition, first,
                      random_.Percent(50) ? continue_target : loop.merge);
    } else if (tests_last) {
      EmitLoopMerge(loop, continue_target);
      Branch(first);
    } else if (random_.Percent(50)) {
      TestCounter(loop, loop.counter, first, continue_target);
    } else {
      EmitLoopMerge(loop, continue_target);
      ContinueIn(graph_.NewBlock("test"));
      TestCounter(loop, loop.counter, first);
    }
    if (has_body) {
      Enter(first);
      WriteOneElement(loop);
      WriteBody(body, {loop.merge, continue_target, nullptr, nullptr,
                       outer.may_return});
    }
    ContinueIn(continue_target);
    WriteBody(continuing, NoExits());
    Increment(loop);

    const size_t tests_so_far = tests_last ? 0 : 1;
    bool runs_to_limit = loop.merge->predecessors.size() == tests_so_far;
    if (tests_last) {
      TestCounter(loop, loop.next, loop.header);
    } else if (random_.Percent(20)) {
      runs_to_limit = false;
      const Id condition = operations_.Condition();
      BranchEitherWay(condition, loop.header,
                      random_.Percent(80) ? loop.merge : loop.header);
    } else {
      Branch(loop.header);
    }
    EndLoop(loop, runs_to_limit);
  }

  void WriteSingleBlockLoop(const Body& operations) {
    const Loop loop = BeginLoop();
    WriteOneElement(loop);
    WriteBody(operations, NoExits());
    Increment(loop);
    TestCounter(loop, loop.next, loop.header, loop.header);
    EndLoop(loop, /*runs_to_limit=*/true);
  }

  static Exits NoExits() {
    Exits exits;
    exits.may_return = false;
    return exits;
  }

  const Signature& signature_;
  ModuleText& module_;
  Random random_{0};
  FlowGraph graph_;
  OperationWriter operations_;
};

}  // namespace

void WriteFunction(const FunctionOutline& outline, const Signature& signature,
                   const std::vector<Signature>& callees, ModuleText& module) {
  module.AddFunction(signature.function,
                     FunctionWriter(signature, callees, module).Write(outline));
}

}  // namespace spvdirect::fuzz::control_flow
