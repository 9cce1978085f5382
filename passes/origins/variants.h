// Groups the calls of one function by the shapes of their arguments.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_VARIANTS_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_VARIANTS_H_

#include <set>
#include <string>
#include <vector>

#include "passes/origins/origin_template.h"

namespace spvdirect {

// A parameter that a clone replaces with an origin.
struct Binding {
  enum Kind {
    kPointer,   // The origin is the memory that it points to.
    kContents,  // The origin is its value, or its pointee's.
    // The origin is the memory that its pointee is copied from, and back to.
    kInOut,
  };

  uint32_t parameter;
  Kind kind;
  const Origin* origin;
};

struct CallPlan {
  Instruction* call = nullptr;
  std::vector<Binding> bindings;
  std::set<uint32_t> uniform_parameters;
  const ControlFlow* flow = nullptr;  // The caller's, if an index is merged.
  uint64_t bytes_saved = 0;
  // The caller's stores that the clone makes instead, for a kInOut.
  std::vector<Instruction*> write_back;
};

// One clone, and the calls that go to it.
struct Variant {
  struct Site {
    const CallPlan* plan;
    std::vector<Slot> slots;
  };

  std::vector<Binding> shapes;
  std::string suffix;  // Of the clone's name.
  std::vector<Site> sites;
  uint64_t bytes_saved = 0;

  // Of the clone.
  size_t CountParameters() const;
};

// In the order of their first calls. The shapes go into `pool`.
std::vector<Variant> GroupCalls(const ModuleIndex& module,
                                const Aliasing& aliasing, OriginPool& pool,
                                const std::vector<CallPlan>& plans);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_VARIANTS_H_
