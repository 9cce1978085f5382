#include "passes/copies/round_trip.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "passes/analysis/part_sets.h"
#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/origins/availability.h"

namespace spvdirect {
namespace {

bool SameOperands(OriginAnalysis& origins, const Origin& a, const Origin& b,
                  size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!origins.Same(a.operands[i], b.operands[i])) return false;
  }
  return true;
}

// Alias analysis compares roots and constants. This also knows when two
// addresses, or two run-time descriptor indices, are equal.
bool MayTouchSource(CopyAnalysis& analysis, const Origin& source,
                    const Access& access) {
  const Place place = PlaceOf(source);
  if (!analysis.aliasing.MayOverlap(place, access.path)) return false;
  if (access.kind != Access::kStore ||
      PatternsOverlap(place.pattern, access.path.pattern)) {
    return true;
  }
  OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
  const Origin* other = origins.MemoryAt(access.path, access.point);
  return !other->is(Origin::kMemory) ||
         !SameOperands(origins, source, *other,
                       1 + analysis.aliasing.Root(place.root).descriptor_array);
}

// Whether anything in [from, to) but the write-backs may write the source, or
// with `reads_too` read it. A barrier counts as a write.
bool IsSourceAccessed(CopyAnalysis& analysis, const RoundTrip& trip, Point from,
                      Point to, bool reads_too) {
  std::unordered_set<const Access*> own;
  for (const WriteBack& back : trip.write_backs)
    own.insert(back.stores.begin(), back.stores.end());
  for (AliasClass watched :
       analysis.accesses.Watches(trip.source->operands[0]->id)) {
    const auto [first, last] = analysis.accesses.Between(watched, from, to);
    if (std::any_of(first, last, [&](const Access* access) {
          return (access->writes || reads_too) && !own.count(access) &&
                 MayTouchSource(analysis, *trip.source, *access);
        })) {
      return true;
    }
  }
  return false;
}

class RoundTripFinder {
 public:
  RoundTripFinder(CopyAnalysis& analysis, const Web& web, const Pattern& part)
      : analysis_(analysis),
        module_(analysis.module),
        flow_(analysis.flow),
        part_{{web.variable, part}, std::vector<Id>(part.size())} {
    for (const Access* access : web.accesses) {
      if (PatternsOverlap(access->path.pattern, part))
        accesses_.push_back(access);
    }
  }

  std::optional<RoundTrip> Run() {
    if (std::none_of(accesses_.begin(), accesses_.end(),
                     [&](const Access* access) { return IsStored(*access); }) ||
        !FindSource()) {
      return {};
    }
    for (const Access* access : accesses_) {
      if (access->point < trip_.copied) continue;
      if (!flow_.Dominates(trip_.copied, access->point) ||
          flow_.InLoopWithout(trip_.copied, access->point)) {
        return {};
      }
      if (access->writes) {
        trip_.changes.push_back(access);
      } else if (!AddWriteBack(*access)) {
        trip_.reads.push_back(access);
      }
    }
    if (trip_.write_backs.empty() ||
        trip_.write_backs.size() > kMaxWriteBacks ||
        Refuses(Check::kChangedBeforeStored, IsChangedDuringWriteBack()) ||
        Refuses(Check::kSourceChangedMeanwhile, IsSourceDisturbed())) {
      return {};
    }
    return std::move(trip_);
  }

 private:
  // Whether `access` loads all of the part, at once or over a loop.
  bool LoadsPart(const Access& access) const {
    const Pattern& pattern = access.path.pattern;
    return access.kind == Access::kLoad &&
           (pattern.size() <= part_.pattern.size() ||
            (pattern.size() == part_.pattern.size() + 1 &&
             pattern.back() == kAnyIndex));
  }

  std::optional<std::vector<StoredPiece>> PiecesOf(const Access& load) const {
    const size_t known =
        std::min(load.path.pattern.size(), part_.pattern.size());
    return FindStoresOfPart(module_, load.use.user->result_id(),
                            Suffix(part_.pattern, known));
  }

  // A quick filter, which needs no origins.
  bool IsStored(const Access& access) const {
    if (!LoadsPart(access)) return false;
    const auto pieces = PiecesOf(access);
    return pieces && !pieces->empty() &&
           !module_.PointsToOwnMemory(In(pieces->front().store, 0));
  }

  // The writes that make the copy come first, and the changes after them. Tries
  // each split between the two, from the last.
  bool FindSource() {
    OriginAnalysis& origins = analysis_.origins(OriginAnalysis::kFarthest);
    const auto first_read =
        std::find_if(accesses_.begin(), accesses_.end(),
                     [](const Access* access) { return !access->writes; });
    size_t tries = 0;
    for (auto next = first_read;
         next != accesses_.begin() && tries <= kMaxChanges; --next) {
      if (next[-1]->kind != Access::kStore) continue;
      ++tries;
      trip_.copied = FirstPointAfter(next[-1]->point, (*next)->point);
      const Origin* source = origins.Contents(part_, trip_.copied);
      if (!source->is(Origin::kMemory)) continue;
      trip_.source = source;
      return !module_.PointsToOwnMemory(source->operands[0]->id) &&
             std::none_of(
                 source->operands.begin(), source->operands.end(),
                 [](const Origin* index) { return index->reads_memory; }) &&
             FindAvailability(analysis_, origins, source, source->type,
                              trip_.copied, Availability::kValue) &&
             origins.IsValidAt(source, trip_.copied) &&
             !flow_.InLoopWithout(source->read.at, trip_.copied);
    }
    return false;
  }

  // The first point after `write` that dominates `next`, outside any loop that
  // has only `write` in it.
  Point FirstPointAfter(Point write, Point next) const {
    if (flow_.Dominates(write, next) && !flow_.InLoopWithout(write, next))
      return write + 1;
    const Block* block = flow_.BlockAt(next);
    while (block->dominator && block->dominator->begin > write &&
           !flow_.InLoopWithout(block->dominator->begin, next)) {
      block = block->dominator;
    }
    if (block->latch) return block->predecessors[0]->last;
    Point point = block->begin;
    while (flow_.At(point)->opcode() == spv::Op::OpPhi) ++point;
    return point;
  }

  // Returns false if `load` has another use for the part.
  bool AddWriteBack(const Access& load) {
    if (!LoadsPart(load)) return false;
    const auto pieces = PiecesOf(load);
    if (!pieces) return false;
    if (pieces->empty()) return true;

    OriginAnalysis& origins = analysis_.origins(OriginAnalysis::kFarthest);
    const Origin* home = trip_.source;
    const Block* loop = nullptr;
    if (load.path.pattern.size() > part_.pattern.size()) {
      const std::optional<Sweep> sweep = analysis_.loops.SweepOf(load);
      if (!sweep || !sweep->every_iteration) return false;
      loop = sweep->outermost;
      home = origins.Project(home, origins.Of(load.path.indices.back()));
      // The new stores go before the loop, and must run only if it does.
      if (!home->is(Origin::kMemory) || loop->begin < trip_.copied ||
          loop->predecessors[0]->successors.size() != 1)
        return false;
    }
    WriteBack back{&load};
    Coverage coverage(module_, home->type);
    const Block* block =
        flow_.BlockAt(loop ? load.point : flow_.PointOf(pieces->front().store));
    bool repacked = false;
    for (const StoredPiece& piece : *pieces) {
      const Access* store = analysis_.accesses.Of(piece.store);
      // The new stores take the memory operands of the source's load.
      if (!store || analysis_.accesses.IsVolatile(*store) ||
          MemoryOperandsOf(piece.store).mask != home->read.operands.mask ||
          flow_.BlockAt(store->point) != block || !coverage.Add(piece.part) ||
          Refuses(Check::kWrittenElsewhere, !GoesHome(*store, piece, *home))) {
        return false;
      }
      repacked |= !piece.position.empty();
      back.stores.push_back(store);
    }
    std::sort(back.stores.begin(), back.stores.end(),
              [](auto a, auto b) { return a->point < b->point; });
    back.stores.erase(std::unique(back.stores.begin(), back.stores.end()),
                      back.stores.end());
    if (!coverage.complete() ||
        (repacked && (back.stores.size() > 1 ||
                      (loop && back.stores[0]->path.pattern.size() + 1 <
                                   home->operands.size())))) {
      return false;
    }
    back.begin = loop ? loop->predecessors[0]->last : back.stores[0]->point;
    back.end = loop ? loop->merge->begin : back.stores.back()->point + 1;
    trip_.write_backs.push_back(std::move(back));
    return true;
  }

  // Whether the piece is stored to its own place in `home`.
  bool GoesHome(const Access& store, const StoredPiece& piece,
                const Origin& home) {
    AccessPath whole = store.path;
    whole.Append({{0, piece.position}, std::vector<Id>(piece.position.size())});
    if (!EndsWith(whole.pattern, piece.part)) return false;
    whole.pattern.resize(whole.pattern.size() - piece.part.size());
    OriginAnalysis& origins = analysis_.origins(OriginAnalysis::kFarthest);
    const Origin* target = origins.MemoryAt(whole, store.point);
    return target->type == home.type &&
           target->operands.size() == home.operands.size() &&
           SameOperands(origins, home, *target, home.operands.size());
  }

  // A value that was loaded before a change would undo it.
  bool IsChangedDuringWriteBack() const {
    for (const WriteBack& back : trip_.write_backs) {
      const Point from = std::min(back.begin, back.load->point);
      for (const Access* change : trip_.changes) {
        if (from <= change->point && change->point < back.end) return true;
      }
    }
    return false;
  }

  bool IsSourceDisturbed() {
    Point last = accesses_.back()->point;
    for (const WriteBack& back : trip_.write_backs) {
      if (IsSourceAccessed(analysis_, trip_, back.begin, back.end, true) ||
          analysis_.accesses.MayStop(back.begin, back.end) ||
          flow_.InLoopWithout(trip_.copied, back.begin)) {
        return true;
      }
      last = std::max(last, back.end - 1);
    }
    return IsSourceAccessed(analysis_, trip_, trip_.copied,
                            EndOfLoopsAround(last), false);
  }

  // In a loop, what comes after an access also comes before the next one.
  Point EndOfLoopsAround(Point point) const {
    Point end = point + 1;
    for (const Block* loop = flow_.BlockAt(point)->loop;
         loop && !loop->Encloses(trip_.copied); loop = loop->outer_loop) {
      end = loop->merge->begin;
    }
    return end;
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  const AccessPath part_;
  AccessList accesses_;
  RoundTrip trip_;
};

}  // namespace

std::optional<RoundTrip> FindRoundTrip(CopyAnalysis& analysis, const Web& web,
                                       const Pattern& part) {
  return RoundTripFinder(analysis, web, part).Run();
}

bool CanWriteBackEarly(CopyAnalysis& analysis, const RoundTrip& trip,
                       Point at) {
  const WriteBack& back = trip.write_backs[0];
  const ControlFlow& flow = analysis.flow;
  return trip.write_backs.size() == 1 && at <= back.begin &&
         !Refuses(
             Check::kWriteBackSkipped,
             flow.BlockAt(at)->region != flow.BlockAt(back.begin)->region ||
                 analysis.accesses.MayStop(at, back.end)) &&
         !Refuses(Check::kSourceReadMeanwhile,
                  IsSourceAccessed(analysis, trip, at, back.end, true));
}

}  // namespace spvdirect
