// Proves that a value is dynamically uniform, as Vulkan requires of indices
// into push constants and into descriptor arrays without NonUniform.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_UNIFORMITY_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_UNIFORMITY_H_

#include <optional>
#include <set>
#include <vector>

#include "passes/analysis/memory_versions.h"

namespace spvdirect {

class Uniformity {
 public:
  Uniformity(const ModuleFacts& facts, const ControlFlow& flow,
             const Accesses& accesses, MemoryVersions& versions)
      : facts_(facts), flow_(flow), accesses_(accesses), versions_(versions) {}

  // The parameters that must be uniform for `value` to be uniform at `at`;
  // nullopt if it cannot be proved even then. For a pointer, the question is
  // about the pointee.
  std::optional<std::set<Id>> Requirements(Id value, Point at);
  // For a caller that can look into other functions: the same, but the results
  // of calls and Private variables may be among the requirements too.
  std::optional<std::set<Id>> OpenRequirements(Id value, Point at);
  // Those for all invocations that enter the function to reach `at` together.
  std::optional<std::set<Id>> OpenRequirementsToReach(Point at);
  bool IsUniform(Id value, Point at);
  // Whether the invocations that reach `join` all come from one predecessor.
  bool ArriveTogether(const Block* join);

 private:
  // What a proof visits: a value, a version of a local, or a block's branch.
  struct Node {
    const Instruction* value = nullptr;
    const Version* version = nullptr;
    Id variable = 0;
    const Block* branch = nullptr;

    const void* key() const;
  };
  struct Proof {
    std::vector<Node> work;
    std::set<const void*> seen;
    std::set<Id> requirements;
    bool is_open = false;
  };

  std::optional<std::set<Id>> Prove(Proof& proof, Id value, Point at);
  std::optional<std::set<Id>> Finish(Proof& proof);
  bool AreMet(const std::optional<std::set<Id>>& parameters) const;
  void Need(Proof& proof, const Node& node) const;
  void NeedValue(Proof& proof, Id value, Point at) const;
  void NeedVersion(Proof& proof, Id variable, const Version* version,
                   Point at) const;
  void NeedBranches(Proof& proof, const Block* first, const Block* end) const;
  void NeedBranchesInto(Proof& proof, const Block* join) const;
  void NeedLoopExits(Proof& proof, Point from, Point to) const;
  bool NeedMemory(Proof& proof, const AccessPath& path, Point at);
  bool Visit(Proof& proof, const Node& node);
  bool VisitValue(Proof& proof, const Instruction* def);
  bool VisitVersion(Proof& proof, Id variable, const Version* version);

  const ModuleFacts& facts_;
  const ControlFlow& flow_;
  const Accesses& accesses_;
  MemoryVersions& versions_;
  std::set<const void*> proven_;  // With no requirements.
  // The headers of the outermost constructs that hold a return.
  std::optional<std::set<const Block*>> returning_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_UNIFORMITY_H_
