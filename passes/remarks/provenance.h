// What each array of the optimized module was in the input.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_PROVENANCE_H_
#define SPIRV_DIRECT_PASSES_REMARKS_PROVENANCE_H_

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "passes/ir/lineage.h"
#include "spirv-direct/remark.h"

namespace spvdirect {

// A variable, a parameter or a value of the input, as its author knows it.
struct Subject {
  std::string name;
  std::string passed_to;  // The callee, if it is the temporary for an argument.
  std::string function;
  SourceLocation location;
  Id stands_for = 0;  // The variable, if it is a temporary for all of one.
};

// An id of the input, and a part of it such as ".rows[2]".
struct Ancestor {
  Id id = 0;
  std::string part;
};

class Provenance : public LineageListener {
 public:
  void Describe(Id id, Subject subject) {
    subjects_.emplace(id, std::move(subject));
  }
  // `load` fills or reads all of `variable`. If the variable goes and the load
  // stays, the copy is still made.
  void Attribute(Id load, Id variable) { ancestors_[load] = {variable, ""}; }

  // `variable` is assigned whole, though a rewrite may later do that in parts.
  void NoteAssigned(Id variable) { assigned_.insert(variable); }
  bool WasAssigned(Id variable) const { return assigned_.count(variable) != 0; }

  // `id` itself, if it descends from nothing.
  Ancestor AncestorOf(Id id) const;
  // Null for an id that was not described.
  const Subject* SubjectOf(Id id) const;

 private:
  void OnDerived(const ModuleIndex& module, const Place& from, Id to) override;

  std::unordered_map<Id, Subject> subjects_;
  std::unordered_map<Id, Ancestor> ancestors_;
  std::unordered_set<Id> assigned_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_PROVENANCE_H_
