// The interpreter's pointers. They find a buffer's words by its decorations;
// other memory is a flat run of cells.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_POINTER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_POINTER_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/fuzz/interpreter/module.h"

namespace spvdirect::fuzz {

using Memory = std::vector<Cell>;

inline uint64_t Mix(uint64_t hash, uint64_t value) {
  return (hash ^ hash >> 29 ^ value) * 0x9e3779b97f4a7c15 + 1;
}

struct Pointer {
  Memory* memory = nullptr;  // Null until a descriptor is chosen.
  uint32_t type = 0;         // Of the pointee.
  spv::StorageClass storage = spv::StorageClass::Function;
  vulkan::Slot slot;
  uint64_t offset = 0;
  Decorations member;  // Of the innermost member, which lay out its matrices.
  uint32_t component_stride = 1;
  bool is_volatile = false;
  bool in_bounds = true;
  // A hash of the indices that must be the same in all invocations.
  uint64_t uniform_indices = 0;

  bool HasLayout() const;
  uint64_t Length(const Module& module) const;
  Pointer Part(const Module& module, uint64_t index) const;
  void ForEachScalar(const Module& module,
                     const std::function<void(const Pointer&)>& visit) const;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_POINTER_H_
