// Replaces a copy of one of several sources with integer variables that record
// which source, and at which indices.
//
//   t = n[0]; while (...) { t.a[j]; t = n[k]; }
//     =>   i = 0; while (...) { t = n[i]; t.a[j]; i = k; }
//   if (c) t = a; else t = b; t[j]
//     =>   if (c) s = 0; else s = 1; t_element(s, j)
//
// The first form leaves a copy with one source, which ForwardReads removes.
// Constant tables take that form too, as the rows of one larger table.

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/copies/rewrites.h"
#include "passes/copies/source_choice.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

class ChoiceRewriter {
 public:
  ChoiceRewriter(Workspace& workspace, CopyAnalysis& analysis,
                 const SourceChoice& choice)
      : workspace_(workspace),
        editor_(workspace.editor),
        declarations_(editor_.declarations()),
        module_(analysis.module),
        analysis_(analysis),
        choice_(choice),
        uint_(declarations_.Unsigned()) {}

  void Run() {
    // The first variable numbers the source, and the others are its indices.
    size_t count = 1;
    for (const Place& place : choice_.places) {
      count = std::max<size_t>(
          count, 1 + std::count(place.pattern.begin(), place.pattern.end(),
                                kAnyIndex));
    }
    while (selectors_.size() < count) {
      selectors_.push_back(editor_.AddLocal(analysis_.function, uint_,
                                            declarations_.Integer(uint_, 0)));
      editor_.MarkMaybeDead(selectors_.back());
    }
    for (const SourceChoice::Incoming& input : choice_.incoming)
      StoreSelectors(input);
    if (choice_.places.size() > 1) {
      for (const Access* read : choice_.reads) ReadByBranching(*read);
    } else {
      for (const Block* join : choice_.joins) CopyAtJoin(*join);
    }
  }

 private:
  void StoreSelectors(const SourceChoice::Incoming& input) {
    // Any iteration may now write the same variables.
    for (Instruction* loop : input.block->LoopMerges()) {
      editor_.DropDependencyHints(loop);
    }
    Instruction* end = input.block->code->terminator();
    Builder(editor_, end)
        .Store(selectors_[0], declarations_.Integer(
                                  uint_, static_cast<int64_t>(input.source)));
    if (choice_.places.empty()) return;
    const Pattern& pattern = choice_.places[input.source].pattern;
    Materializer materializer(editor_, &analysis_.flow);
    for (size_t step = 0, next = 1; step < pattern.size(); ++step) {
      if (pattern[step] != kAnyIndex) continue;
      const Id index =
          materializer.Value(input.origin->operands[step + 1], uint_, end);
      Builder(editor_, end).Store(selectors_[next++], index);
    }
  }

  std::vector<Id> LoadSelectors(Builder& builder) const {
    std::vector<Id> values;
    for (Id variable : selectors_) {
      values.push_back(builder.Load(variable));
      editor_.MarkMaybeDead(values.back());
    }
    return values;
  }

  // Takes the run-time indices from `values`, starting at `next`.
  static AccessPath Fill(const Place& place, const std::vector<Id>& values,
                         size_t next) {
    AccessPath path{place};
    for (int32_t index : place.pattern) {
      path.indices.push_back(index == kAnyIndex ? values[next++] : 0);
    }
    return path;
  }

  void CopyAtJoin(const Block& join) {
    Instruction* start = AfterPhis(*join.code);
    Builder builder(editor_, start);
    const std::vector<Id> values = LoadSelectors(builder);
    const AccessPath source =
        choice_.places.empty()
            ? Fill({TableOfTables(start), {kAnyIndex}}, values, 0)
            : Fill(choice_.places[0], values, 1);
    builder.Store(choice_.variable, builder.Load(builder.Pointer(source)));
  }

  Id TableOfTables(Instruction* before) {
    const Id type = module_.Pointee(choice_.variable);
    std::vector<Id> rows;
    for (const Origin* table : choice_.tables) {
      rows.push_back(Materializer(editor_, nullptr).Value(table, type, before));
    }
    return declarations_.Table(
        declarations_.Composite(
            declarations_.Array(type, static_cast<uint32_t>(rows.size())),
            rows),
        module_.Name(choice_.variable));
  }

  void ReadByBranching(const Access& read) {
    Instruction* load = read.use.user;
    Id& reader = readers_[read.path.pattern];
    Builder builder(editor_, load);
    std::vector<Id> arguments = LoadSelectors(builder);
    const AccessPath path = TracePointer(module_, In(load, 0));
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      if (read.path.pattern[i] == kAnyIndex) {
        arguments.push_back(builder.Convert(path.indices[i], uint_));
      }
    }
    if (reader == 0) {
      reader = AddReader(read.path.pattern, load->type_id(), arguments.size());
    }
    arguments.insert(arguments.begin(), reader);
    editor_.Replace(load->result_id(),
                    builder.Emit(Op::OpFunctionCall, load->type_id(),
                                 IdOperands(arguments)));
  }

  // A function, so that no block of the caller has to be split.
  Id AddReader(const Pattern& part, Id type, size_t parameter_count) {
    auto owner = std::make_unique<Function>(editor_.New(
        Op::OpFunction, type,
        {{SPV_OPERAND_TYPE_FUNCTION_CONTROL, {0}}, IdOperand(type)}));
    owner->SetFunctionEnd(editor_.New(Op::OpFunctionEnd, 0, {}));
    Function& function = editor_.AddFunction(std::move(owner));
    editor_.SetName(function.result_id(),
                    workspace_.cloner.UniqueName(module_.Name(choice_.variable),
                                                 "_element"));
    std::vector<Id> parameters;
    while (parameters.size() < parameter_count) {
      parameters.push_back(AddParameter(editor_, function, uint_, ""));
    }
    SetSignature(editor_, function, type);

    const Id merge = editor_.NewId();
    std::vector<Id> cases(choice_.places.size());
    Operands targets{IdOperand(parameters[0])};
    for (uint32_t i = 0; i < cases.size(); ++i) {
      if (i != 0) {
        targets.push_back({SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER, {i}});
      }
      targets.push_back(IdOperand(cases[i] = editor_.NewId()));
    }
    Builder(editor_, AddBlock(function, editor_.NewId(), Op::OpSwitch, targets))
        .Emit(Op::OpSelectionMerge, 0,
              {IdOperand(merge), {SPV_OPERAND_TYPE_SELECTION_CONTROL, {0}}});
    std::vector<Id> results;
    for (size_t i = 0; i < cases.size(); ++i) {
      Builder builder(editor_, AddBlock(function, cases[i], Op::OpBranch,
                                        {IdOperand(merge)}));
      AccessPath path = Fill(choice_.places[i], parameters, 1);
      path.Append(Fill({0, part}, parameters, selectors_.size()));
      results.insert(
          results.end(),
          {builder.Convert(builder.Load(builder.Pointer(path)), type),
           cases[i]});
    }
    Instruction* end =
        AddBlock(function, merge, Op::OpReturnValue, {IdOperand(merge)});
    editor_.SetOperand(
        end, 0,
        Builder(editor_, end).Emit(Op::OpPhi, type, IdOperands(results)));
    return function.result_id();
  }

  // Returns its terminator.
  Instruction* AddBlock(Function& function, Id label, Op opcode,
                        const Operands& operands) {
    return editor_.Append(editor_.New(opcode, 0, operands),
                          editor_.AddBlock(function, label));
  }

  Workspace& workspace_;
  Editor& editor_;
  Declarations& declarations_;
  const ModuleIndex& module_;
  CopyAnalysis& analysis_;
  const SourceChoice& choice_;
  Id uint_;
  std::vector<Id> selectors_;
  std::map<Pattern, Id> readers_;
};

}  // namespace

bool RememberSources(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  std::vector<SourceChoice> choices;
  for (Id variable : analysis.candidates()) {
    for (const Web& web : analysis.LivenessOf(variable).webs()) {
      if (auto choice = FindSourceChoice(analysis, web)) {
        choices.push_back(std::move(*choice));
      }
    }
  }
  for (const SourceChoice& choice : choices) {
    Fired(Rewrite::kRememberSource);
    ChoiceRewriter(workspace.common, analysis, choice).Run();
  }
  return !choices.empty();
}

}  // namespace spvdirect
