// The states of a family form a graph across its functions: the SSA form of
// each member, with edges from each call to the callee's entry, and from the
// callee's returns back to the call. Contents are propagated along it.

#include "passes/tables/rows.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "passes/analysis/reaching_definitions.h"
#include "passes/analysis/statistics.h"
#include "passes/tables/keyed_fills.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the cells in all the states and patches of one family.
constexpr size_t kMaxCells = size_t{8} * kMaxTableScalars;

// Returns whether `into` changed.
bool Merge(Row& into, const Row& other) {
  bool changed = false;
  for (size_t i = 0; i < into.size(); ++i) {
    Cell& cell = into[i];
    if (other[i].kind == Cell::kUndefined || cell.kind == Cell::kVaries ||
        cell == other[i]) {
      continue;
    }
    cell = cell.kind == Cell::kUndefined ? other[i] : Cell{Cell::kVaries};
    changed = true;
  }
  return changed;
}

bool Holds(const std::vector<Row>& rows, bool (*matches)(const Cell&)) {
  return std::any_of(rows.begin(), rows.end(), [&](const Row& row) {
    return std::any_of(row.begin(), row.end(), matches);
  });
}

class RowFinder {
 public:
  RowFinder(const Family& family, ScalarLayout& layout,
            const AnalysisOf& analysis_of, bool use_keys)
      : family_(family),
        layout_(layout),
        analysis_of_(analysis_of),
        use_keys_(use_keys),
        size_(layout.Count(family.type)),
        members_(family.members.size()) {}

  std::optional<Rows> Run() {
    for (const Family::Call& call : family_.calls)
      members_[call.caller].calls.push_back(call.inst);
    for (size_t i = 0; i < members_.size(); ++i) {
      if (!AddMember(family_.members[i], members_[i])) return {};
    }
    LinkCalls();
    Propagate();
    if (!NumberRows()) return {};
    result_.slot_types = std::move(slots_.types);
    return std::move(result_);
  }

  bool has_used_keys() const { return has_used_keys_; }

 private:
  struct State {
    std::vector<size_t> inputs;
    std::optional<size_t> fill;  // What is written on top of the inputs.
  };
  struct MemberStates {
    const ControlFlow* flow = nullptr;
    std::vector<Instruction*> calls;
    std::optional<ReachingDefinitions> definitions;
    size_t entry = 0;  // Its states follow in the order of `definitions`.
    size_t exit = 0;   // Joins the states at its returns.

    size_t At(Point point) const { return entry + definitions->At(point); }
  };
  // The fill that takes effect at each point, or none for a call.
  using Writes = std::map<Point, std::optional<size_t>>;

  bool AddMember(const Family::Member& member, MemberStates& states) {
    FunctionAnalysis& analysis = analysis_of_(*member.function);
    const ControlFlow& flow = *(states.flow = &analysis.flow);
    std::vector<Point> accesses;
    for (const auto* list :
         {&member.loads, &member.stores, &std::as_const(states.calls)}) {
      for (const Instruction* inst : *list) {
        accesses.push_back(flow.PointOf(inst));
        if (!flow.BlockAt(accesses.back())->reachable) return false;
      }
    }
    std::sort(accesses.begin(), accesses.end());

    FillReader reader(analysis, layout_);
    Writes writes;
    if (!FindFills(analysis, reader, accesses, writes)) return false;
    for (const Instruction* call : states.calls) writes[flow.PointOf(call)];
    AddStates(writes, states);
    for (const Instruction* load : member.loads)
      read_states_.push_back(states.At(flow.PointOf(load)));

    const ModuleIndex& module = analysis.module;
    const Instruction* root = module.Def(member.root);
    if (root->NumInOperands() > 1 &&
        (!module.IsGlobalVariable(member.root) ||
         IsEntryPoint(module, member.function->result_id()))) {
      const auto [state, is_new] =
          initial_states_.try_emplace(member.root, states_.size());
      if (is_new) {
        std::optional<Fill> fill = reader.OfInitializer(root);
        if (!fill) return false;
        states_.push_back({{}, Add(std::move(*fill))});
      }
      states_[states.entry].inputs.push_back(state->second);
    }
    return IsWithinLimit();
  }

  bool FindFills(FunctionAnalysis& analysis, FillReader& reader,
                 const std::vector<Point>& accesses, Writes& writes) {
    const ControlFlow& flow = analysis.flow;
    Point keys_from = 0;  // Past the last region that was tried.
    for (auto next = accesses.begin(); next != accesses.end();) {
      // The stores from `next` up to another access, or up to `end`.
      const auto stores_before = [&](Point end) {
        std::vector<Instruction*> stores;
        for (auto at = next; at != accesses.end() && *at < end &&
                             flow.At(*at)->opcode() == Op::OpStore;
             ++at) {
          stores.push_back(flow.At(*at));
        }
        return stores;
      };
      if (flow.At(*next)->opcode() != Op::OpStore) {
        ++next;
        continue;
      }
      const Block* block = flow.BlockAt(*next);
      std::vector<Instruction*> stores;
      std::optional<Fill> fill;
      if (const auto region = use_keys_ && *next >= keys_from
                                  ? KeyedRegionAround(analysis, block)
                                  : std::nullopt) {
        keys_from = region->merge->begin;
        stores = stores_before(keys_from);
        const auto first = std::lower_bound(accesses.begin(), accesses.end(),
                                            region->header->last);
        const auto end = std::lower_bound(next, accesses.end(), keys_from);
        if (!stores.empty() &&
            static_cast<size_t>(end - first) == stores.size())
          fill = ReadKeyedFill(analysis, reader, *region, stores);
        has_used_keys_ |= fill.has_value();
      }
      if (!fill) {
        stores = stores_before(block->last);
        fill = reader.OfStores(stores, slots_);
      }
      if (!fill) return false;
      const Point point = flow.PointOf(fill->position);
      writes[point] = Add(std::move(*fill));
      if (!IsWithinLimit()) return false;
      next += static_cast<std::ptrdiff_t>(stores.size());
    }
    return true;
  }

  size_t Add(Fill fill) {
    patch_count_ += fill.patches.size();
    result_.fills.push_back({std::move(fill)});
    return result_.fills.size() - 1;
  }

  bool IsWithinLimit() const {
    return (states_.size() + patch_count_) * size_ <= kMaxCells;
  }

  void AddStates(const Writes& writes, MemberStates& states) {
    std::vector<Point> points;
    for (const auto& write : writes) points.push_back(write.first);
    states.definitions.emplace(*states.flow, points);
    states.entry = states_.size();
    for (const auto& definition : states.definitions->all()) {
      State& state = states_.emplace_back();
      if (definition.write == ReachingDefinitions::kPhi) {
        for (const Block* from : definition.block->predecessors)
          state.inputs.push_back(states.At(from->last));
      } else if (definition.write != ReachingDefinitions::kEntry) {
        const Point point = points[definition.write];
        state.fill = writes.at(point);
        if (state.fill) state.inputs.push_back(states.At(point));
      }
    }
  }

  void LinkCalls() {
    std::set<size_t> callees;
    for (const Family::Call& call : family_.calls) {
      const MemberStates& caller = members_[call.caller];
      MemberStates& callee = members_[call.callee];
      if (callees.insert(call.callee).second) AddExit(callee);
      const Point point = caller.flow->PointOf(call.inst);
      states_[callee.entry].inputs.push_back(caller.At(point));
      states_[caller.At(point + 1)].inputs.push_back(callee.exit);
    }
  }

  void AddExit(MemberStates& states) {
    states.exit = states_.size();
    State& exit = states_.emplace_back();
    for (const Block& block : states.flow->blocks()) {
      if (block.reachable && block.terminator()->IsReturn())
        exit.inputs.push_back(states.At(block.last));
    }
  }

  // A cell only rises, from undefined over one value to varying.
  void Propagate() {
    std::vector<std::vector<size_t>> users(states_.size());
    std::deque<size_t> work;
    for (size_t i = 0; i < states_.size(); ++i) {
      for (size_t input : states_[i].inputs) users[input].push_back(i);
      if (states_[i].fill) work.push_back(i);
    }
    before_.assign(states_.size(), Row(size_));
    for (; !work.empty(); work.pop_front()) {
      Row after(size_);
      for (const Row& row : RowsAfter(work.front())) Merge(after, row);
      for (size_t user : users[work.front()]) {
        if (Merge(before_[user], after)) work.push_back(user);
      }
    }
  }

  std::vector<Row> RowsAfter(size_t state) const {
    const std::optional<size_t>& fill = states_[state].fill;
    if (!fill) return {before_[state]};
    std::vector<Row> rows;
    for (const Patch& patch : result_.fills[*fill].patches) {
      Row& row = rows.emplace_back(before_[state]);
      for (const auto& [offset, cell] : patch) row[offset] = cell;
    }
    return rows;
  }

  // Whether a read sees each state with no fill in between.
  std::vector<bool> FindSeenStates() const {
    std::vector<bool> seen(states_.size());
    for (std::vector<size_t> work = read_states_; !work.empty();) {
      const size_t next = work.back();
      work.pop_back();
      if (seen[next]) continue;
      seen[next] = true;
      const State& state = states_[next];
      if (!state.fill)
        work.insert(work.end(), state.inputs.begin(), state.inputs.end());
    }
    return seen;
  }

  bool NumberRows() {
    const std::vector<bool> seen = FindSeenStates();
    std::map<std::vector<Row>, uint32_t> first_rows;
    for (size_t i = 0; i < states_.size(); ++i) {
      const std::optional<size_t>& fill = states_[i].fill;
      if (!seen[i] || !fill) continue;
      const std::vector<Row> rows = RowsAfter(i);
      if (Refuses(Check::kTableChanged, Holds(rows, [](const Cell& cell) {
                    return cell.kind == Cell::kVaries;
                  }))) {
        return false;
      }
      // Any row will do for contents that are undefined.
      if (!Holds(rows, [](const Cell& cell) {
            return cell.kind != Cell::kUndefined;
          })) {
        continue;
      }
      const auto [first, is_new] = first_rows.try_emplace(
          rows, static_cast<uint32_t>(result_.rows.size()));
      if (is_new)
        result_.rows.insert(result_.rows.end(), rows.begin(), rows.end());
      result_.fills[*fill].first_row = first->second;
    }
    return !result_.rows.empty() &&
           result_.rows.size() * size_ <= kMaxTableScalars;
  }

  const Family& family_;
  ScalarLayout& layout_;
  const AnalysisOf& analysis_of_;
  const bool use_keys_;
  const size_t size_;
  std::vector<MemberStates> members_;
  std::vector<State> states_;
  std::map<Id, size_t> initial_states_;  // By variable.
  std::vector<size_t> read_states_;
  std::vector<Row> before_;  // For each state, its inputs merged.
  Slots slots_;
  size_t patch_count_ = 0;
  bool has_used_keys_ = false;
  Rows result_;
};

}  // namespace

std::optional<Rows> FindRows(const Family& family, ScalarLayout& layout,
                             const AnalysisOf& analysis_of) {
  RowFinder with_keys(family, layout, analysis_of, /*use_keys=*/true);
  std::optional<Rows> rows = with_keys.Run();
  if (rows || !with_keys.has_used_keys()) return rows;
  // A key for which nothing is stored needs a row too, and the contents from
  // before may vary. Separate fills leave the row as it is on that path.
  return RowFinder(family, layout, analysis_of, /*use_keys=*/false).Run();
}

}  // namespace spvdirect
