// Replaces each resource that is stored, passed, returned or chosen with its
// *code*: a selector that numbers its shape, and the indices for the slots.
//
//   struct View { Buffer* b; uint n; }     struct View { Code b; uint n; }
//   v.b = c ? &left : &all[i];        =>   v.b = c ? Code(0, 0) : Code(1, i);
//
// Structs, arrays, variables and signatures keep their form, and the code for
// an array that is indexed at run time is an array of indices.

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_ENCODING_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_ENCODING_H_

#include <map>
#include <vector>

#include "passes/ir/builder.h"
#include "passes/resources/resource_flow.h"

namespace spvdirect {

// A code is a struct of the selector and the slots, or only the selector if no
// shape has a slot.
class ResourceCodes {
 public:
  // Numbers the shapes that reach a sink of `flow`.
  ResourceCodes(Editor& editor, const ResourceFlow& flow);

  Id type() const { return type_; }
  uint32_t count() const { return static_cast<uint32_t>(selectors_.size()); }
  uint32_t SelectorOf(const Place& shape) const { return selectors_.at(shape); }

  // `indices` has one id for each step of `shape`; those of slots count.
  Id Make(Builder& builder, const Place& shape,
          const std::vector<Id>& indices) const;
  // Of a shape with no slots.
  Id Constant(const Place& shape) const;
  Id Selector(Builder& builder, Id code) const;
  // The condition that `code` has that shape.
  Id Selects(Builder& builder, Id code, const Place& shape) const;
  // The path to `target`, with the slots of `code` for its run-time indices.
  AccessPath PathTo(Builder& builder, const Place& target, Id code) const;

 private:
  Editor& editor_;
  std::map<Place, uint32_t> selectors_;
  Id type_ = 0;
};

// The remaining uses of an indirect resource take an OpBitcast of its code, so
// that they keep their types until they are rebuilt.
struct EncodedResource {
  Id code;
  Id named;  // The variable that it was read from, or else `code`.
  Targets targets;
};
using EncodedResources = std::map<Id, EncodedResource>;  // By cast.

EncodedResources EncodeResources(Editor& editor, const ResourceTypes& types,
                                 const ResourceFlow& flow,
                                 const ResourceCodes& codes);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_ENCODING_H_
