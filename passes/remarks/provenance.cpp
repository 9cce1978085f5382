#include "passes/remarks/provenance.h"

#include "passes/remarks/source_terms.h"

namespace spvdirect {

Ancestor Provenance::AncestorOf(Id id) const {
  const auto found = ancestors_.find(id);
  return found == ancestors_.end() ? Ancestor{id, ""} : found->second;
}

const Subject* Provenance::SubjectOf(Id id) const {
  const auto found = subjects_.find(id);
  return found == subjects_.end() ? nullptr : &found->second;
}

void Provenance::OnDerived(const ModuleIndex& module, const Place& from,
                           Id to) {
  const Id pointee = module.Pointee(from.root);
  const Id type = pointee ? pointee : module.TypeOf(from.root);
  if (!module.type(type).holds_array) return;
  Ancestor ancestor = AncestorOf(from.root);
  // The names of members may be deleted later, with their struct.
  ancestor.part += PartName(module, {from});
  ancestors_[to] = std::move(ancestor);
}

}  // namespace spvdirect
