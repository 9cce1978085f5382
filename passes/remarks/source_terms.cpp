#include "passes/remarks/source_terms.h"

#include <utility>

#include "passes/analysis/value_parts.h"
#include "passes/ir/source_location.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

using spv::Op;

// Whether glslang or DXC gives this name to its temporaries.
bool IsTemporaryName(const std::string& name) {
  return name.empty() || name == "param" || name == "arg" ||
         name == "tempArg" || name == "indexable" || name == "flattenTemp" ||
         name.rfind("param.var.", 0) == 0 || name.rfind("temp.var.", 0) == 0;
}

std::string IndexName(const ModuleIndex& module, Id index) {
  const std::string name = module.OpcodeOf(index) == Op::OpLoad
                               ? module.Name(In(module.Def(index), 0))
                               : module.Name(index);
  return IsTemporaryName(name) ? "..." : name;
}

const char* MemoryKind(spv::StorageClass storage) {
  switch (storage) {
    case spv::StorageClass::Function:
      return "an unnamed local";
    case spv::StorageClass::Private:
      return "an unnamed global";
    case spv::StorageClass::Workgroup:
      return "shared memory";
    case spv::StorageClass::PushConstant:
      return "the push constants";
    case spv::StorageClass::Input:
      return "an input";
    case spv::StorageClass::Output:
      return "an output";
    default:
      return "a buffer";
  }
}

// The call that `variable` is an argument of, or else a null user.
Use FindCall(const ModuleIndex& module, Id variable) {
  for (const Use& use : module.Uses(variable)) {
    if (use.user->opcode() == Op::OpFunctionCall) return use;
  }
  return {};
}

// The root is 0 if `value` is not loaded.
AccessPath LoadedFrom(const ModuleIndex& module, Id value) {
  const auto [whole, part] = TraceValue(module, value);
  if (whole->opcode() != Op::OpLoad) return {};
  AccessPath path = TracePointer(module, In(whole, 0));
  path.Append({{0, part}, std::vector<Id>(part.size())});
  return path;
}

// A value that is stored in all of `variable`, or else 0.
Id FindStoredValue(const ModuleIndex& module, Id variable) {
  for (const auto& [user, operand] : module.Uses(variable)) {
    if (user->opcode() == Op::OpStore && operand == 0) return In(user, 1);
  }
  return 0;
}

// What `temporary` is copied from or, for an `out` argument, copied to.
AccessPath FindCopied(const ModuleIndex& module, Id temporary) {
  if (const Id value = FindStoredValue(module, temporary))
    return LoadedFrom(module, value);
  AccessPath destination;
  for (const auto& [user, operand] : module.Uses(temporary)) {
    if (user->opcode() == Op::OpCopyMemory) {
      return TracePointer(module, In(user, 1 - operand));
    }
    if (user->opcode() != Op::OpLoad) continue;
    for (const Use& use : module.Uses(user->result_id())) {
      if (use.user->opcode() == Op::OpStore) {
        destination = TracePointer(module, In(use.user, 0));
      }
    }
  }
  return destination;
}

}  // namespace

std::string PartName(const ModuleIndex& module, const AccessPath& path) {
  std::string name;
  Id type = module.Pointee(path.root);
  for (size_t i = 0; i < path.pattern.size() && type != 0; ++i) {
    const int32_t index = path.pattern[i];
    if (module.type(type).is_struct()) {
      const std::string& member = module.MemberName(type, index);
      name += "." + (member.empty() ? std::to_string(index) : member);
    } else if (index != kAnyIndex) {
      name += "[" + std::to_string(index) + "]";
    } else {
      const Id value = i < path.indices.size() ? path.indices[i] : 0;
      name += "[" + (value ? IndexName(module, value) : "...") + "]";
    }
    type = module.PartType(type, index);
  }
  return name;
}

SourceTerms::SourceTerms(const ModuleIndex& module,
                         const Provenance& provenance)
    : module_(module), provenance_(provenance) {
  for (const Function* function : module_.Functions()) {
    // An instruction that a pass added without a line takes the last one seen.
    const Instruction* line = nullptr;
    function->ForEachInst(
        [&](const Instruction* inst) {
          if (inst->opcode() == Op::OpLine ||
              module_.IsDebug(inst, kDebugLine)) {
            line = inst;
          }
          if (line) line_of_[inst] = line;
        },
        true);
  }
}

SourceLocation SourceTerms::Locate(const Instruction* inst) const {
  const auto found = line_of_.find(inst);
  return found == line_of_.end() ? SourceLocation{} : ReadLine(*found->second);
}

SourceLocation SourceTerms::ReadLine(const Instruction& line) const {
  auto [file, number] = ReadSourceLine(module_, line);
  return {std::move(file), number};
}

std::string SourceTerms::RootName(Id root) const {
  const Ancestor ancestor = provenance_.AncestorOf(root);
  const Subject* subject = provenance_.SubjectOf(ancestor.id);
  if (subject == nullptr) return module_.Name(root);
  return subject->name.empty() ? "" : subject->name + ancestor.part;
}

std::string SourceTerms::Name(const AccessPath& path) const {
  const std::string root = RootName(path.root);
  if (!root.empty()) return root + PartName(module_, path);
  // A block with no instance name goes by its members, or by its own name.
  const Id type = module_.Pointee(path.root);
  if (module_.PointsToOwnMemory(path.root) || !module_.type(type).is_struct()) {
    return "";
  }
  if (path.pattern.empty()) return module_.Name(type);
  return module_.MemberName(type, path.pattern[0]).empty()
             ? ""
             : PartName(module_, path).substr(1);
}

std::string SourceTerms::Quoted(const AccessPath& path) const {
  const std::string name = Name(path);
  return name.empty() ? MemoryKind(module_.StorageOf(path.root))
                      : "`" + name + "`";
}

std::string SourceTerms::Describe(const Instruction& inst) const {
  const auto place = [&] {
    return Quoted(TracePointer(module_, In(&inst, 0)));
  };
  const auto named = [&](const char* what, Id id, const char* otherwise) {
    const std::string name = RootName(id);
    return name.empty() ? otherwise : what + ("`" + name + "`");
  };
  switch (inst.opcode()) {
    case Op::OpLoad:
      return "a read of " + place();
    case Op::OpStore:
    case Op::OpCopyMemory:
      return "a write to " + place();
    case Op::OpFunctionCall:
      return named("the call of ", In(&inst, 0), "a call");
    case Op::OpFunctionParameter:
      return named("the parameter ", inst.result_id(), "a parameter");
    case Op::OpReturnValue:
      return "a return";
    case Op::OpControlBarrier:
    case Op::OpMemoryBarrier:
      return "a barrier";
    case Op::OpImageWrite:
      return "a write to an image";
    case Op::OpLabel:
    case Op::OpPhi:
      return "a branch or a loop";
    case Op::OpSelect:
      return "a choice with ?:";
    case Op::OpCompositeConstruct:
      return "a constructor";
    case Op::OpCompositeExtract:
    case Op::OpCompositeInsert:
    case Op::OpCopyLogical:
    case Op::OpCopyObject:
      return "a use of its value";
    default:
      return spvOpcodeIsAtomicOp(inst.opcode())
                 ? "an atomic operation on " + place()
                 : std::string("an operation (") +
                       spvOpcodeString(inst.opcode()) + ")";
  }
}

std::string SourceTerms::ValueName(Id value) const {
  if (const AccessPath path = LoadedFrom(module_, value); path.root != 0) {
    return Name(path);
  }
  const Instruction* whole = TraceValue(module_, value).whole;
  if (whole->opcode() != Op::OpFunctionCall) {
    // glslang gives a const array no name.
    const std::string& name = module_.Name(whole->result_id());
    return name.empty() && module_.IsConstant(whole->result_id())
               ? "<constant table>"
               : name;
  }
  const std::string& callee = module_.Name(In(whole, 0));
  return callee.empty() ? "" : callee + "()";
}

Subject SourceTerms::SubjectOf(Id id, const Function& function,
                               const Instruction* at) const {
  Subject subject{"", "", module_.Name(function.result_id()), Locate(at)};
  if (!module_.IsDeclaration(id)) {
    subject.name = module_.IsLogicalPointer(id)
                       ? Name(TracePointer(module_, id))
                       : ValueName(id);
    return subject;
  }
  subject.name = module_.Name(id);
  if (!IsTemporaryName(subject.name)) return subject;
  const AccessPath copied = FindCopied(module_, id);
  if (copied.pattern.empty()) subject.stands_for = copied.root;
  std::string name = copied.root != 0 ? Name(copied) : "";
  if (const Id value = FindStoredValue(module_, id)) name = ValueName(value);
  if (const Use call = FindCall(module_, id); call.user) {
    subject.passed_to = module_.Name(In(call.user, 0));
    if (name.empty()) {
      const auto parameters = Parameters(*module_.FunctionOf(In(call.user, 0)));
      name = module_.Name(parameters[call.operand - 1]->result_id());
    }
  }
  // The other names are ones that an author might choose too.
  if (!name.empty() || subject.name == "indexable") subject.name = name;
  return subject;
}

}  // namespace spvdirect
