// Finds the handles and pointers that a module treats as ordinary values, which
// Vulkan forbids, and says where a type holds them.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_TYPES_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_TYPES_H_

#include <set>
#include <unordered_map>
#include <vector>

#include "passes/ir/access_path.h"

namespace spvdirect {

// An image, a sampler, both combined, or an acceleration structure.
bool IsHandleType(const ModuleIndex& module, Id type);
// Whether a value of `type` may be neither stored nor chosen.
bool IsRestrictedType(const ModuleIndex& module, Id type);

// The resource types that one round of legalizing replaces with numbers. A
// pointer into a variable must go before what the variable holds can, so these
// are only the types with the most levels of Function or Private pointers.
class ResourceTypes {
 public:
  // Each of `whole_arrays`, an array of handles, counts as one resource.
  ResourceTypes(const ModuleIndex& module, const std::set<Id>& whole_arrays);

  bool empty() const { return resources_.empty(); }
  bool IsResource(Id type) const { return resources_.count(type); }
  // Whether `type` is a resource, or a struct or an array with one in it.
  bool Holds(Id type) const { return CountCells(type) != 0; }
  bool HoldsWholeArray(Id type) const;
  // Of a pointer or its type: a Function or Private one to such a type.
  bool PointsToHolder(Id pointer) const {
    return module_.PointsToOwnMemory(pointer) &&
           Holds(module_.Pointee(pointer));
  }

  // A *cell* is a place for one resource in a type. The elements of a long
  // array share their cells.
  uint32_t CountCells(Id type) const;
  // The count saturates here, and such a type cannot be legalized.
  static constexpr uint32_t kMaxCells = 4096;
  bool SharesCells(Id array) const;
  // The first cell of each part of `type` that `pattern` may select.
  std::vector<uint32_t> CellsAt(Id type, const Pattern& pattern) const;

 private:
  void ScanModule();
  void Scan(const Instruction* inst);
  void Include(Id type, bool even_variable_pointers);

  const ModuleIndex& module_;
  const std::set<Id> whole_arrays_;
  std::set<Id> resources_;
  bool includes_variable_pointers_ = false;
  std::set<std::pair<Id, bool>> included_;
  mutable std::unordered_map<Id, uint32_t> cells_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_RESOURCE_TYPES_H_
