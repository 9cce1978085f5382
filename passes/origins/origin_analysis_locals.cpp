// OriginAnalysis: the contents of a local, through stores, branches and loops.

#include <algorithm>
#include <cassert>
#include <iterator>
#include <set>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/origins/origin_analysis.h"

namespace spvdirect {
namespace {

// Work limit: the arrays in one variable that one loop is recognized to fill.
constexpr size_t kMaxFilledArrays = 16;

// Whether materializing `origin` uses `value`. Patches do not count, since
// their indices are only compared.
bool DependsOn(const Origin* origin, const Origin* value) {
  return origin == value ||
         (!origin->is(Origin::kPatch) &&
          std::any_of(
              origin->operands.begin(), origin->operands.end(),
              [&](const Origin* part) { return DependsOn(part, value); }));
}

}  // namespace

const Origin* OriginAnalysis::ContentsAt(Id variable, Point at) {
  History& history = histories_.at(variable);
  const Version& version = *history.chain->At(at);
  assert(version.index < history.contents.size() && "not yet visited");
  const CountedLoop* loop = FinishedLoop(version, at);
  if (!loop) return history.contents[version.index];
  if (!history.after_loop.count(loop->header)) {
    const Origin* filled = ContentsAfterLoop(
        variable,
        loop->tests_at_end() ? ContentsAt(variable, loop->header->latch->last)
                             : history.contents[version.index],
        *loop);
    history.after_loop[loop->header] = filled;
  }
  return history.after_loop[loop->header];
}

// The counted loop that left `version` behind, if it has run to its end at
// `at`. One that tests first leaves its phi, and one that tests last leaves a
// version of its last iteration.
const CountedLoop* OriginAnalysis::FinishedLoop(const Version& version,
                                                Point at) {
  if (version.index == 0) return nullptr;
  const ControlFlow& flow = analysis_.flow;
  const auto finished = [&](const Block* header) -> const CountedLoop* {
    // A loop's exit block may come before its latch, whose contents are not
    // known yet.
    const CountedLoop* loop =
        header->latch->last < current_ ? analysis_.loops.Of(header) : nullptr;
    return loop && loop->exit->Dominates(flow.BlockAt(at)) ? loop : nullptr;
  };
  const Block* block = flow.BlockAt(version.point());
  const CountedLoop* found =
      version.is_phi() && block->latch ? finished(block) : nullptr;
  for (const Block* header = block->loop; header && !header->Encloses(at);
       header = header->outer_loop) {
    const CountedLoop* loop = finished(header);
    if (loop && loop->tests_at_end()) found = loop;
  }
  return found;
}

const Origin* OriginAnalysis::ContentsOf(Id variable, const Version& version) {
  const Instruction* def = module_.Def(variable);
  if (version.index == 0) {
    return def->NumInOperands() > 1 && !module_.IsGlobalVariable(In(def, 1))
               ? pool_.Value(In(def, 1))
               : pool_.Unknown(Refusal::kComputed);
  }
  if (version.write) return ContentsAfterWrite(variable, version);
  if (version.block->latch) return ContentsInLoop(variable, version.block);
  if (version.inputs.size() + version.block->dead_predecessors.size() >
      kMaxPhiInputs) {
    return pool_.Unknown(Refusal::kBranches,
                         version.block->code->GetLabelInst());
  }
  OriginList inputs;
  std::vector<Point> ends;
  for (const Block* from : version.block->predecessors) {
    inputs.push_back(ContentsAt(variable, from->last));
    ends.push_back(from->last);
  }
  return Merge(inputs, ends, module_.Pointee(variable),
               version.block->code->GetLabelInst(), AfterPhis(version.block));
}

const Origin* OriginAnalysis::ContentsAfterWrite(Id variable,
                                                 const Version& version) {
  const Access& write = *version.write;
  const Version& previous = *version.inputs[0];
  // One call may write several parts.
  const Origin* before = previous.write && previous.point() == write.point
                             ? histories_.at(variable).contents[previous.index]
                             : ContentsAt(variable, write.point);
  const Origin* value = write.kind == Access::kStore
                            ? Of(In(write.use.user, 1))
                            : pool_.Unknown(Refusal::kModified, write.use.user);
  const OriginList indices = IndicesOf(write.path, write.path.pattern.size());
  updating_ = write.use.user;
  return Update(before, module_.Pointee(variable), indices, value);
}

// The contents before the loop, with each part that the loop may write unknown.
const Origin* OriginAnalysis::ContentsInLoop(Id variable, const Block* header) {
  if (header->predecessors.size() != 2) {
    return pool_.Unknown(Refusal::kBranches, header->code->GetLabelInst());
  }
  const Origin* contents = ContentsAt(variable, header->predecessors[0]->last);
  for (const Access* write : WritesIn(variable, header)) {
    if (contents->is(Origin::kUnknown)) break;
    const OriginList indices = IndicesAtHeader(contents, write->path, header);
    updating_ = write->use.user;
    contents = Update(contents, module_.Pointee(variable), indices,
                      pool_.Unknown(contents->constant ? Refusal::kComputed
                                                       : Refusal::kModified,
                                    write->use.user));
  }
  return contents;
}

// The leading loop-invariant indices of `path`. An invariant index may still be
// defined inside the loop, and so not dominate the header:
//
//   for (...) { k = n + 1; t[k].a = x; }
//
// The origin of t[k].b would use k. So the list ends at such an index, and all
// of t[k] becomes unknown.
OriginList OriginAnalysis::IndicesAtHeader(const Origin* contents,
                                           const AccessPath& path,
                                           const Block* header) {
  OriginList indices = IndicesOf(path, InvariantSteps(path, header));
  for (size_t step = 0; step + 1 < indices.size(); ++step) {
    const Origin* index = indices[step];
    contents = Project(contents, index);
    if (index->is(Origin::kValue) &&
        analysis_.PointOf(index->id) >= header->begin &&
        DependsOn(contents, index)) {
      indices.resize(step + 1);
    }
  }
  return indices;
}

//   for (i = 0; i < N; ++i) a[i] = f(i);   =>   a is Mapped(i, f(i))
const Origin* OriginAnalysis::ContentsAfterLoop(Id variable,
                                                const Origin* contents,
                                                const CountedLoop& loop) {
  const Id type = module_.Pointee(variable);
  const AccessList writes = WritesIn(variable, loop.header);
  const auto counts_at = [&](const Access* write, size_t step) {
    return step < write->path.pattern.size() &&
           analysis_.loops.IsCounter(loop, write->path.indices[step]);
  };
  std::set<Pattern> tried;
  for (const Access* write : writes) {
    const size_t step = InvariantSteps(write->path, loop.header);
    const Pattern array(
        write->path.pattern.begin(),
        write->path.pattern.begin() + static_cast<ptrdiff_t>(step));
    if (!counts_at(write, step) || tried.size() == kMaxFilledArrays ||
        !tried.insert(array).second) {
      continue;
    }
    const bool spans =
        analysis_.loops.Spans(loop, TypeAt(module_, type, array));
    if (!spans && !FillsRange(loop, {variable, array}, writes)) continue;
    // An iteration may write only its own element.
    const bool writes_other_elements =
        std::any_of(writes.begin(), writes.end(), [&](const Access* other) {
          return PatternsOverlap(other->path.pattern, array) &&
                 !counts_at(other, step);
        });
    if (Refuses(Check::kLoopWritesElsewhere, writes_other_elements)) continue;
    if (IndicesAtHeader(contents, write->path, loop.header).size() < step) {
      continue;
    }

    OriginList indices = IndicesOf(write->path, step + 1);
    const Origin* element = Simplify(
        Project(ContentsAt(variable, loop.header->latch->last), indices));
    const Origin* counter = pool_.Make(Origin::kCounter, 0);
    element = Hoist(element, loop.preheader->last, &loop, counter);
    indices.pop_back();
    const Origin* filled = pool_.Make(
        Origin::kMapped, TypeAt(module_, type, array), {counter, element});
    if (!spans && filled->is(Origin::kMapped))
      filled = WithRest(filled, {variable, array}, loop);
    updating_ = write->use.user;
    contents = Update(contents, type, indices, Simplify(filled));
  }
  return contents;
}

// Whether the counter's range is a part of `array`. The test that ends the loop
// must not write, since its counter is past that range.
bool OriginAnalysis::FillsRange(const CountedLoop& loop, const Place& array,
                                const AccessList& writes) {
  const Type& type =
      module_.type(TypeAt(module_, module_.Pointee(array.root), array.pattern));
  return type.is_array() && KnownPrefix(array.pattern) == array.pattern &&
         (loop.run_time_test ||
          (loop.trips != 0 && loop.first + loop.trips <= type.length)) &&
         std::all_of(writes.begin(), writes.end(), [&](const Access* write) {
           return loop.body->Dominates(analysis_.flow.BlockAt(write->point));
         });
}

// `filled` within the loop's range, and what was there before outside it. Only
// what the loop has read is read again, since the source may end there.
//
//   for (i = 2; i < 6; ++i) a[i] = f(i);
//     =>   a[k] is 2 <= k < 6 ? f(2 <= k < 6 ? k : 2) : old[k]
const Origin* OriginAnalysis::WithRest(const Origin* filled, const Place& array,
                                       const CountedLoop& loop) {
  // Such a loop may not run at all, so no element is safe to read in place of
  // another.
  if (loop.run_time_test) {
    Origin guarded{Origin::kGuarded, module_.PartType(filled->type, 0),
                   filled->operands};
    guarded.inst = module_.Def(loop.run_time_test->result_id());
    return pool_.WithOperands(
        *filled, {filled->operands[0], Rebuild(guarded, filled->operands)});
  }
  const Origin* counter = pool_.Make(Origin::kCounter, 0);
  const auto in_range = [&](Id type, const Origin* inside,
                            const Origin* outside) {
    return pool_.Make({Origin::kInRange,
                       type,
                       {counter, inside, outside},
                       0,
                       loop.first,
                       static_cast<int32_t>(loop.trips),
                       loop.header->code->GetLabelInst()});
  };
  const Origin* element =
      Project(filled, in_range(0, counter, pool_.Literal(loop.first)));
  // An undefined element may be anything, so it needs no select.
  if (Refuses(Check::kRestIsDefined, !IsOnlyWrittenIn(array, loop.header))) {
    const Origin* before = Contents(
        {array, std::vector<Id>(array.pattern.size())}, loop.preheader->last);
    element = in_range(module_.PartType(filled->type, 0), element,
                       Simplify(Project(before, counter)));
  }
  return pool_.Make(Origin::kMapped, filled->type, {counter, element});
}

// Whether nothing else can have given `array` a value when the loop ends.
bool OriginAnalysis::IsOnlyWrittenIn(const Place& array,
                                     const Block* header) const {
  const Instruction* def = module_.Def(array.root);
  if (def->opcode() != spv::Op::OpVariable || def->NumInOperands() > 1)
    return false;
  const Block* outermost = header;
  while (outermost->outer_loop) outermost = outermost->outer_loop;
  const auto [first, last] =
      analysis_.accesses.Between(array.root, 0, outermost->merge->begin);
  return std::none_of(first, last, [&](const Access* access) {
    return access->writes && !header->Encloses(access->point) &&
           PatternsOverlap(access->path.pattern, array.pattern);
  });
}

AccessList OriginAnalysis::WritesIn(Id variable, const Block* header) const {
  const auto [first, last] =
      analysis_.accesses.Between(variable, header->begin, header->merge->begin);
  AccessList writes;
  std::copy_if(first, last, std::back_inserter(writes),
               [](const Access* access) { return access->writes; });
  return writes;
}

size_t OriginAnalysis::InvariantSteps(const AccessPath& path,
                                      const Block* header) {
  size_t step = 0;
  while (step < path.pattern.size() &&
         (path.pattern[step] != kAnyIndex ||
          analysis_.numbers.Of(path.indices[step])->born < header->begin)) {
    ++step;
  }
  return step;
}

Point OriginAnalysis::AfterPhis(const Block* block) const {
  Point point = block->begin;
  while (analysis_.flow.At(point)->opcode() == spv::Op::OpPhi) ++point;
  return point;
}

}  // namespace spvdirect
