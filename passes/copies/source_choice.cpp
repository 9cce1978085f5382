#include "passes/copies/source_choice.h"

#include <algorithm>
#include <cassert>
#include <unordered_set>
#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/copies/cost_rules.h"
#include "passes/origins/availability.h"

namespace spvdirect {
namespace {

using spv::StorageClass;

class ChoiceFinder {
 public:
  ChoiceFinder(CopyAnalysis& analysis, const Web& web)
      : analysis_(analysis),
        module_(analysis.module),
        origins_(analysis.origins(OriginAnalysis::kFarthest)),
        web_(web),
        chain_(analysis.versions.Of(web.variable)),
        type_(module_.Pointee(web.variable)) {
    choice_.variable = web.variable;
  }

  std::optional<SourceChoice> Run() {
    for (const Access* access : web_.accesses) {
      if (access->writes ? access->kind != Access::kStore : !AddRead(*access)) {
        return {};
      }
    }
    while (!work_.empty()) {
      const Version* phi = work_.back();
      work_.pop_back();
      assert(phi->inputs.size() == phi->block->predecessors.size());
      for (size_t i = 0; i < phi->inputs.size(); ++i) {
        if (!AddIncoming(phi->block->predecessors[i], phi->inputs[i]))
          return {};
      }
    }
    if (choice_.incoming.size() < 2 ||
        choice_.tables.empty() == choice_.places.empty() || !IsProfitable() ||
        Refuses(Check::kNoCopyOnPath, may_be_unset_ && !CanAlwaysBeRead()) ||
        !std::all_of(
            choice_.places.begin(), choice_.places.end(),
            [&](const Place& place) { return StaysUnchanged(place); })) {
      return {};
    }
    return choice_;
  }

 private:
  const Origin* KnownContents(Point at) {
    const Origin* contents = origins_.Contents({{web_.variable, {}}}, at);
    return contents->constant || contents->is(Origin::kMemory) ? contents
                                                               : nullptr;
  }

  bool AddRead(const Access& read) {
    if (read.kind == Access::kArgument) {
      const CopySummary& callee =
          *analysis_.copy_facts.SummaryOf(In(read.use.user, 0));
      has_calls_ = true;
      if (callee.parameter_reads[read.use.operand - 1].unknown_use) {
        return false;
      }
    } else if (read.kind != Access::kLoad ||
               module_.type(read.use.user->type_id()).holds_array) {
      return false;
    }
    if (KnownContents(read.point)) return true;
    const Version* version = chain_.At(read.point);
    if (!version->is_phi()) return false;
    choice_.reads.push_back(&read);
    if (read_phis_.insert(version).second)
      choice_.joins.push_back(version->block);
    Follow(version);
    return true;
  }

  void Follow(const Version* phi) {
    if (followed_.insert(phi).second) work_.push_back(phi);
  }

  bool AddIncoming(const Block* from, const Version* version) {
    const Origin* origin = KnownContents(from->last);
    if (origin == nullptr) {
      if (version->is_phi()) Follow(version);
      may_be_unset_ |= version->index == 0;
      return version->write == nullptr &&
             (version->is_phi() ||
              module_.Def(web_.variable)->NumInOperands() == 1);
    }
    const Availability available =
        FindAvailability(analysis_, origins_, origin, type_, from->last,
                         Availability::kArgument);
    if (!available || available.instructions > kMaxTransientInstructions) {
      return false;
    }
    const std::optional<size_t> source =
        origin->constant ? AddTable(origin) : AddPlace(*origin);
    if (source) choice_.incoming.push_back({from, available.origin, *source});
    return source &&
           choice_.tables.size() + choice_.places.size() <= kMaxSources;
  }

  std::optional<size_t> AddTable(const Origin* constant) {
    if (constant->type != type_) return {};
    const auto known =
        std::find(choice_.tables.begin(), choice_.tables.end(), constant);
    if (known != choice_.tables.end()) return known - choice_.tables.begin();
    choice_.tables.push_back(constant);
    return choice_.tables.size() - 1;
  }

  // Rejects sources that restrict their indices or need memory operands.
  std::optional<size_t> AddPlace(const Origin& memory) {
    Place place = PlaceOf(memory);
    const RootInfo& root = analysis_.aliasing.Root(place.root);
    if (!module_.IsGlobalVariable(place.root) || root.descriptor_array ||
        place.root == web_.variable ||
        root.storage == StorageClass::PushConstant ||
        root.storage == StorageClass::Input ||
        module_.type(type_).holds_handle || memory.read.operands.mask != 0) {
      return {};
    }
    Id type = module_.Pointee(place.root);
    for (size_t i = 0; i < place.pattern.size(); ++i) {
      if (IndexWidth(module_, *memory.operands[i + 1]) > 32) return {};
      if (!module_.type(type).is_struct()) place.pattern[i] = kAnyIndex;
      type = module_.PartType(type, place.pattern[i]);
    }
    for (size_t i = 0; i < choice_.places.size(); ++i) {
      if (place == choice_.places[i]) return i;
    }
    choice_.places.push_back(std::move(place));
    return choice_.places.size() - 1;
  }

  // A path that makes no copy reads the first source, at index 0. That is safe
  // only for tables and Private memory: a buffer may be empty or unbound there,
  // and shared memory may race.
  bool CanAlwaysBeRead() const {
    return choice_.places.empty() ||
           module_.PointsToOwnMemory(choice_.places[0].root);
  }

  bool IsProfitable() const {
    if (choice_.places.empty()) return analysis_.facts.has_room_for_globals();
    if (choice_.places.size() < 2) return true;
    // The reads move into a new function, so a Private variable that only the
    // entry point used would stop counting as a local.
    for (const Place& place : choice_.places) {
      if (analysis_.accesses.IsLocal(place.root)) return false;
    }
    for (const Access* read : choice_.reads) {
      // Each index becomes a parameter, and so does the choice.
      for (const Place& place : choice_.places) {
        if (place.pattern.size() + read->path.indices.size() >= kMaxParameters)
          return false;
      }
      for (Id index : read->path.indices) {
        if (module_.TypeOfValue(index).width > 32) return false;
      }
    }
    return !has_calls_ && choice_.reads.size() * kBytesPerBranchingRead <=
                              module_.type(type_).bytes;
  }

  // Whether nothing writes `place` from the first copy to the last read,
  // including the whole of any loop in between.
  bool StaysUnchanged(const Place& place) const {
    Point from = web_.accesses.front()->point;
    Point to = web_.accesses.back()->point + 1;
    for (const SourceChoice::Incoming& input : choice_.incoming) {
      from = std::min(from, input.block->last);
    }
    for (const Version* phi : followed_) {
      from = std::min(from, phi->point());
      if (phi->block->latch) to = std::max(to, phi->block->merge->begin);
    }
    for (const Access* read : choice_.reads) {
      for (const Block* loop = analysis_.flow.BlockAt(read->point)->loop;
           loop && loop->begin >= from; loop = loop->outer_loop) {
        to = std::max(to, loop->merge->begin);
      }
    }
    if (analysis_.aliasing.Root(place.root).owned &&
        analysis_.accesses.Escapes(place.root)) {
      return false;
    }
    for (AliasClass watched : analysis_.accesses.Watches(place.root)) {
      const auto [first, last] = analysis_.accesses.Between(watched, from, to);
      if (Refuses(Check::kSourceWritten,
                  std::any_of(first, last, [&](const Access* access) {
                    return access->writes &&
                           analysis_.aliasing.MayOverlap(place, access->path);
                  }))) {
        return false;
      }
    }
    return true;
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginAnalysis& origins_;
  const Web& web_;
  const VersionChain& chain_;
  Id type_;
  bool has_calls_ = false;
  bool may_be_unset_ = false;
  SourceChoice choice_;
  std::unordered_set<const Version*> read_phis_;
  std::unordered_set<const Version*> followed_;
  std::vector<const Version*> work_;
};

}  // namespace

std::optional<SourceChoice> FindSourceChoice(CopyAnalysis& analysis,
                                             const Web& web) {
  return ChoiceFinder(analysis, web).Run();
}

}  // namespace spvdirect
