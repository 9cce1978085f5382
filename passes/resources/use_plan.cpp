#include "passes/resources/use_plan.h"

#include <algorithm>
#include <map>

#include "passes/analysis/statistics.h"
#include "passes/resources/gradients.h"
#include "passes/resources/uniform_codes.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

using spv::Capability;
using spv::Op;

struct IndexingCapabilities {
  Capability dynamic;
  Capability non_uniform;
};

IndexingCapabilities CapabilitiesToIndex(const ModuleIndex& module, Id root) {
  const Id type = BlockType(module, root);
  if (module.type(type).is_struct()) {
    if (module.StorageOf(root) == spv::StorageClass::Uniform &&
        module.Decorated(type, spv::Decoration::Block)) {
      return {Capability::UniformBufferArrayDynamicIndexing,
              Capability::UniformBufferArrayNonUniformIndexing};
    }
    return {Capability::StorageBufferArrayDynamicIndexing,
            Capability::StorageBufferArrayNonUniformIndexing};
  }
  const Instruction* image = module.Def(type);
  if (image->opcode() == Op::OpTypeAccelerationStructureKHR)
    return {Capability::Shader, Capability::ShaderNonUniform};
  if (image->opcode() == Op::OpTypeSampledImage)
    image = module.Def(In(image, 0));
  if (image->opcode() == Op::OpTypeImage) {
    const auto dim = spv::Dim(In(image, 1));
    const bool is_storage = In(image, 5) == 2;
    if (dim == spv::Dim::SubpassData) {
      return {Capability::InputAttachmentArrayDynamicIndexing,
              Capability::InputAttachmentArrayNonUniformIndexing};
    }
    if (dim == spv::Dim::Buffer && is_storage) {
      return {Capability::StorageTexelBufferArrayDynamicIndexing,
              Capability::StorageTexelBufferArrayNonUniformIndexing};
    }
    if (dim == spv::Dim::Buffer) {
      return {Capability::UniformTexelBufferArrayDynamicIndexing,
              Capability::UniformTexelBufferArrayNonUniformIndexing};
    }
    if (is_storage) {
      return {Capability::StorageImageArrayDynamicIndexing,
              Capability::StorageImageArrayNonUniformIndexing};
    }
  }
  return {Capability::SampledImageArrayDynamicIndexing,
          Capability::SampledImageArrayNonUniformIndexing};
}

// Whether `user` does the same, whichever other invocations run it too.
bool IgnoresOtherInvocations(const ModuleIndex& module,
                             const Instruction* user) {
  const Op opcode = user->opcode();
  switch (opcode) {
    case Op::OpImageSampleImplicitLod:
    case Op::OpImageSampleDrefImplicitLod:
    case Op::OpImageSampleProjImplicitLod:
    case Op::OpImageSampleProjDrefImplicitLod:
    case Op::OpImageSparseSampleImplicitLod:
    case Op::OpImageSparseSampleDrefImplicitLod:
    case Op::OpImageSparseSampleProjImplicitLod:
    case Op::OpImageSparseSampleProjDrefImplicitLod:
    case Op::OpImageQueryLod:
      return false;
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpCopyMemory:
    case Op::OpArrayLength:
    case Op::OpImageSparseRead:
    case Op::OpTraceRayKHR:
    case Op::OpTraceRayMotionNV:
    case Op::OpExecuteCallableKHR:
      return true;
    case Op::OpExtInst:
      return In(user, 0) == module.glsl_set();
    default:
      break;
  }
  const auto between = [&](Op first, Op last) {
    return first <= opcode && opcode <= last;
  };
  return spvOpcodeIsAtomicOp(opcode) ||
         between(Op::OpImageSampleImplicitLod, Op::OpImageQuerySamples) ||
         between(Op::OpImageSparseSampleImplicitLod,
                 Op::OpImageSparseDrefGather) ||
         between(Op::OpRayQueryInitializeKHR,
                 Op::OpRayQueryGetIntersectionTypeKHR) ||
         between(Op::OpRayQueryGetRayTMinKHR,
                 Op::OpRayQueryGetIntersectionWorldToObjectKHR);
}

class UsePlanner {
 public:
  UsePlanner(Editor& editor, const EncodedResources& encoded)
      : editor_(editor),
        module_(editor.module()),
        encoded_(encoded),
        uniform_(module_) {}

  std::vector<UsePlan> Run() {
    std::vector<UsePlan> plans;
    for (Function* function : module_.Functions()) {
      // Each block follows its dominator, so definitions come before uses.
      for (BasicBlock& block : *function) {
        for (Instruction& inst : block) {
          const std::set<Id> casts = CastsBehindOperands(&inst);
          if (encoded_.count(inst.result_id())) {
            casts_behind_[inst.result_id()] = {inst.result_id()};
          } else if (casts.empty() || module_.IsDebug(&inst)) {
            continue;
          } else if (ExtendsResourcePath(module_, &inst) ||
                     WrapsResources(&inst)) {
            casts_behind_[inst.result_id()] = casts;
          } else {
            plans.push_back(Plan(block, &inst, casts));
          }
        }
      }
    }
    return plans;
  }

 private:
  std::set<Id> CastsBehindOperands(const Instruction* inst) const {
    std::set<Id> casts;
    ForEachIdOperand(inst, [&](uint32_t, Id operand) {
      if (const auto found = casts_behind_.find(operand);
          found != casts_behind_.end())
        casts.insert(found->second.begin(), found->second.end());
    });
    return casts;
  }

  void Refuse(const std::string& reason) {
    if (!editor_.error().empty()) return;
    Obstacle obstacle{user_, {resource_->named}, reason};
    for (const Place& target : resource_->targets.places) {
      if (obstacle.subjects.back() != target.root)
        obstacle.subjects.push_back(target.root);
    }
    Report(editor_, obstacle);
  }

  bool IsUniform() {
    if (!is_uniform_) {
      is_uniform_ = !resource_->targets.may_diverge ||
                    uniform_.IsUniform(resource_->code, user_);
    }
    return *is_uniform_;
  }

  UsePlan Plan(BasicBlock& block, Instruction* user,
               const std::set<Id>& casts) {
    UsePlan plan{&block, user};
    user_ = user;
    size_t branches = 1;
    for (const Id cast : casts) {
      resource_ = &encoded_.at(cast);
      is_uniform_.reset();
      const std::vector<ResourceArm>& arms =
          plan.choices.emplace_back(ResourceChoice{cast, PlanArms()}).arms;
      branches = std::min(branches * arms.size(), kMaxResourceChoices + 1);
      if (branches > kMaxResourceChoices ||
          resource_->targets.places.size() > kMaxResourceChoices) {
        Refuse("one use may choose between at most " +
               std::to_string(kMaxResourceChoices) + " resources");
      }
      const std::string name = spvOpcodeString(user->opcode());
      if (user->opcode() == Op::OpPtrEqual ||
          user->opcode() == Op::OpPtrNotEqual ||
          user->opcode() == Op::OpPtrAccessChain ||
          user->opcode() == Op::OpPtrDiff) {
        Refuse("Op" + name + " needs a real pointer");
      }
      const bool varies =
          arms.size() > 1 || (!arms.empty() && arms[0].non_uniform &&
                              !resource_->targets.non_uniform);
      if (!Refuses(Check::kDivergentChoice,
                   varies && !IgnoresOtherInvocations(module_, user) &&
                       !IsUniform()))
        continue;
      plan.needs_gradients = true;
      if (!CanTakeGradients(module_, user)) {
        Refuse("invocations may choose differently, and Op" + name +
               " needs them to run it together; make the choice uniform, or "
               "use each resource in turn and choose between the results");
      }
    }
    return plan;
  }

  std::vector<ResourceArm> PlanArms() {
    std::map<Place, std::vector<Place>> by_shape;
    for (const Place& target : resource_->targets.places)
      by_shape[ShapeOfTarget(module_, target)].push_back(target);
    std::vector<ResourceArm> arms;
    for (const auto& [shape, targets] : by_shape) AddArms(shape, targets, arms);
    return arms;
  }

  void AddArms(const Place& shape, const std::vector<Place>& targets,
               std::vector<ResourceArm>& arms) {
    const Id root = shape.root;
    const size_t dimensions =
        std::min(DescriptorDimensions(module_, root), shape.pattern.size());
    // kAnyIndex sorts first.
    const bool has_run_time_index =
        KnownPrefix(targets[0].pattern).size() < dimensions;
    if (!has_run_time_index && targets.size() == 1) {
      const bool needs_uniform =
          module_.StorageOf(root) == spv::StorageClass::PushConstant &&
          KnownPrefix(shape.pattern) != shape.pattern;
      if (Refuses(Check::kDivergentDescriptor, needs_uniform && !IsUniform()))
        Refuse("a push constant needs an index that is uniform");
      return arms.push_back({targets[0], resource_->targets.non_uniform});
    }
    const IndexingCapabilities needs = CapabilitiesToIndex(module_, root);
    const bool may_be_non_uniform = module_.Has(needs.non_uniform);
    const bool is_marked = resource_->targets.non_uniform;
    if (is_marked && (may_be_non_uniform ||
                      (has_run_time_index && !resource_->targets.may_diverge)))
      return arms.push_back({shape, true});
    if ((has_run_time_index || module_.Has(needs.dynamic)) &&
        !Refuses(Check::kDivergentDescriptor, !IsUniform()))
      return arms.push_back({shape, is_marked});
    if (may_be_non_uniform) return arms.push_back({shape, true});

    // A branch for each element leaves only constant indices.
    if (!has_run_time_index) {
      for (const Place& target : targets) arms.push_back({target});
      return;
    }
    const uint32_t length = module_.type(module_.Pointee(root)).length;
    if (length == 0 || length > kMaxResourceChoices ||
        DescriptorDimensions(module_, root) > 1) {
      if (is_marked) return arms.push_back({shape, true});
      return Refuse(
          "invocations may choose different descriptors of one array; mark the "
          "index as NonUniform");
    }
    for (uint32_t i = 0; i < length; ++i) {
      arms.push_back({shape});
      arms.back().target.pattern[0] = static_cast<int32_t>(i);
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const EncodedResources& encoded_;
  UniformCodes uniform_;
  std::unordered_map<Id, std::set<Id>> casts_behind_;
  // The operand that is being planned.
  const Instruction* user_ = nullptr;
  const EncodedResource* resource_ = nullptr;
  std::optional<bool> is_uniform_;
};

}  // namespace

std::vector<UsePlan> PlanResourceUses(Editor& editor,
                                      const EncodedResources& encoded) {
  return UsePlanner(editor, encoded).Run();
}

}  // namespace spvdirect
