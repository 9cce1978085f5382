// What callers know about a function without looking inside it.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "passes/analysis/aliasing.h"
#include "passes/ir/universal_limits.h"

namespace spvdirect {

struct ReturnedOrigin;

// `place` as other functions can name it: by a global, or else by its type.
Place OutsideView(const ModuleIndex& module, const Place& place);

// A bounded set of places, which grows coarser and not larger.
class PlaceSet {
 public:
  void Insert(const Place& place);
  const std::set<Place>& places() const { return places_; }

 private:
  std::set<Place> places_;
};

struct ParameterEffects {
  bool escapes = false;
  bool overwritten = false;  // Wholly, before any read.
  PlaceSet read;
  PlaceSet written;  // Both are rooted at the parameter.
};

// Whether a callee could read an argument's source in place of the argument.
struct ParameterReads {
  // A by-value argument ends up in a variable, or is needed as a whole.
  bool spilled = false;
  bool needed_whole = false;
  bool spilled_here = false;  // And not only in a function that it calls.
  bool unknown_use = false;
  // Arrays that are written, and so stay copies.
  uint64_t written_bytes = 0;
  bool run_time_index = false;
  // The run-time indices are uniform, if these parameters are.
  bool uniform_indices = true;
  std::set<uint32_t> uniform_parameters;
  // What may be written before the last read, but for pointer parameters.
  PlaceSet written_meanwhile;
};

struct FunctionSummary {
  // Outside its locals and parameters. Read-only memory is left out.
  PlaceSet reads;
  PlaceSet writes;
  bool removable = true;  // A call whose result is unused can go.
  bool movable = true;    // A call can be repeated, or made somewhere else.
  bool may_stop = false;  // It may end or demote the invocation.
  std::vector<ParameterEffects> effects;
  std::vector<ParameterReads> parameter_reads;
  std::shared_ptr<const ReturnedOrigin> returned;
  uint64_t instructions = 0;
  uint64_t copy_bytes = 0;  // Its own, which each clone would repeat.
};

constexpr size_t kMaxOptionalParameters = kMaxParameters - 2;

// All that the analysis of one function needs from outside it.
struct ModuleFacts {
  ModuleFacts(const ModuleIndex& index, bool assume_no_alias);

  // Null for a function that is imported or recursive: it may do anything.
  const FunctionSummary* SummaryOf(Id function) const {
    const auto found = summaries.find(function);
    return found == summaries.end() ? nullptr : &found->second;
  }

  // Rewrites that only gain something stop well before a limit of SPIR-V, since
  // one step may add many variables.
  bool has_room_for_globals() const {
    return usage.global_variables <= kMaxGlobalVariables / 2;
  }
  bool has_room_for_locals() const {
    return usage.local_variables <= kMaxLocalVariables / 2;
  }
  // For a new pointer argument, and the indices of the clones that it needs.
  bool has_room_for_parameters() const {
    return usage.parameters <= kMaxOptionalParameters;
  }

  // Finds owned parameters and entry locals anew, and forgets the summaries.
  void Refresh(const CallGraph& calls);
  // What is known of the parameters of `original` also holds for a clone's.
  void InheritParameters(Function& original, const std::vector<Id>& cloned);

  const ModuleIndex& module;
  Aliasing aliasing;
  LimitUsage usage;  // As of the last Refresh.
  bool has_push_constant_arrays = false;
  // A stock pass will split the locals that have only constant indices.
  bool scalar_replacement_follows = false;
  // From this id on, a load and its store may stand for one OpCopyMemory.
  Id first_split_load = UINT32_MAX;
  std::unordered_map<Id, FunctionSummary> summaries;
  // Private variables that are as good as locals, and the entry point that
  // alone uses each.
  std::unordered_map<Id, Id> entry_locals;
  // Parameters of clones for which every caller passes a uniform value.
  std::unordered_set<Id> uniform_parameters;
};

// A Private variable that holds an array, and that only this module can see.
bool IsPrivateArray(const ModuleFacts& facts, Id id);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_MODULE_FACTS_H_
