#include "passes/cross/value_names.h"

#include <string_view>
#include <utility>

#include "passes/cross/scopes.h"

namespace spvdirect {
namespace {

// A longer path starts over at its last member.
constexpr size_t kMaxPathLength = 48;

void Append(std::string& path, std::string_view part) {
  if (part.empty()) return;
  if (path.size() + part.size() >= kMaxPathLength) path.clear();
  if (!path.empty()) path += '_';
  path += part.substr(0, kMaxPathLength);
}

const char* NounFor(spv::Op opcode) {
  switch (opcode) {
    case spv::Op::OpIAdd:
    case spv::Op::OpFAdd:
      return "sum";
    case spv::Op::OpISub:
    case spv::Op::OpFSub:
      return "difference";
    case spv::Op::OpIMul:
    case spv::Op::OpFMul:
    case spv::Op::OpDot:
    case spv::Op::OpVectorTimesScalar:
    case spv::Op::OpVectorTimesMatrix:
    case spv::Op::OpMatrixTimesScalar:
    case spv::Op::OpMatrixTimesVector:
    case spv::Op::OpMatrixTimesMatrix:
      return "product";
    case spv::Op::OpUDiv:
    case spv::Op::OpSDiv:
    case spv::Op::OpFDiv:
      return "quotient";
    case spv::Op::OpUMod:
    case spv::Op::OpSMod:
    case spv::Op::OpFMod:
    case spv::Op::OpSRem:
    case spv::Op::OpFRem:
      return "rest";
    case spv::Op::OpBitwiseAnd:
    case spv::Op::OpBitwiseOr:
    case spv::Op::OpBitwiseXor:
    case spv::Op::OpShiftLeftLogical:
    case spv::Op::OpShiftRightLogical:
    case spv::Op::OpShiftRightArithmetic:
      return "bits";
    default:
      return "value";
  }
}

}  // namespace

ValueNames::ValueNames(const ModuleIndex& module, const Function& function,
                       const NameTable& names, NameSupply& supply)
    : module_(module),
      names_(names),
      debug_names_(DebugValueNames(module, function)),
      namer_(supply, TakenNames(function)) {
  // Definitions come before their uses, so each step sees the path so far.
  function.ForEachInst([this](const Instruction* inst) {
    std::string path = TracePath(*inst);
    if (!path.empty()) paths_[inst->result_id()] = std::move(path);
  });
}

const std::string& ValueNames::AuthorsName(uint32_t id) const {
  const std::string& name = names_.Of(id);
  const auto debug_name = debug_names_.find(id);
  return name.empty() && debug_name != debug_names_.end() ? debug_name->second
                                                          : name;
}

bool ValueNames::IsNewValueOf(uint32_t id, uint32_t phi) const {
  const auto variable = debug_names_.find(phi);
  return variable != debug_names_.end() && names_.Of(id).empty() &&
         AuthorsName(id) == variable->second;
}

std::string ValueNames::Invent(const Instruction& value) {
  const std::string path = PathOf(value.result_id());
  if (!path.empty()) return namer_.Take(path);
  const bool is_bool = module_.OpcodeOf(value.type_id()) == spv::Op::OpTypeBool;
  return namer_.Take(is_bool ? "condition" : NounFor(value.opcode()));
}

NameSet ValueNames::TakenNames(const Function& function) const {
  NameSet taken = NamesIn(FunctionScope(function, names_));
  for (const auto& [id, name] : debug_names_) taken.insert(name);
  return taken;
}

std::string ValueNames::PathOf(uint32_t id) const {
  std::string_view name = AuthorsName(id);
  if (name.empty()) {
    const auto path = paths_.find(id);
    return path == paths_.end() ? "" : path->second;
  }
  constexpr std::string_view kBuiltInPrefix = "gl_";
  if (name.substr(0, kBuiltInPrefix.size()) == kBuiltInPrefix) {
    name.remove_prefix(kBuiltInPrefix.size());
  }
  return std::string(name.substr(0, kMaxPathLength));
}

std::string ValueNames::TracePath(const Instruction& inst) const {
  switch (inst.opcode()) {
    case spv::Op::OpLoad:
    case spv::Op::OpCopyObject:
    case spv::Op::OpCopyLogical:
    case spv::Op::OpBitcast:
      return PathOf(inst.GetSingleWordInOperand(0));
    case spv::Op::OpAccessChain:
    case spv::Op::OpInBoundsAccessChain:
    case spv::Op::OpCompositeExtract:
      return ExtendPath(inst);
    case spv::Op::OpFunctionCall: {
      std::string path = PathOf(inst.GetSingleWordInOperand(0));
      Append(path, "result");
      return path;
    }
    default:
      return "";
  }
}

// Members and vector components add to the path; array indices do not.
std::string ValueNames::ExtendPath(const Instruction& inst) const {
  constexpr std::string_view kComponents = "xyzw";
  const uint32_t base = inst.GetSingleWordInOperand(0);
  const bool is_chain = inst.opcode() != spv::Op::OpCompositeExtract;
  Id type = is_chain ? module_.Pointee(base) : module_.TypeOf(base);
  std::string path = PathOf(base);
  for (uint32_t i = 1; i < inst.NumInOperands(); ++i) {
    const int64_t index =
        is_chain ? module_.Integer(In(&inst, i)).value_or(-1) : In(&inst, i);
    if (module_.type(type).is_struct()) {
      Append(path, names_.Of(MemberTarget(type, static_cast<uint32_t>(index))));
    } else if (module_.OpcodeOf(type) == spv::Op::OpTypeVector &&
               static_cast<uint64_t>(index) < kComponents.size()) {
      Append(path, kComponents.substr(static_cast<size_t>(index), 1));
    }
    type = module_.PartType(type, index);
  }
  return path;
}

}  // namespace spvdirect
