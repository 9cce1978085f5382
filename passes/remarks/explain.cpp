#include "passes/remarks/explain.h"

#include "source/opcode.h"
#include "source/operand.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr uint32_t kMaxShownOperands = 8;

struct Wording {
  const char* id;
  const char* reason;
  const char* hint;
};

Wording WordingOf(Refusal::Reason reason) {
  switch (reason) {
    case Refusal::kComputed:
      return {"computed",
              "its elements are computed here, and have no other source",
              "use each element where it is computed, or index the array only "
              "with constants"};
    case Refusal::kModified:
      return {"modified", "it is written while it is in use",
              "keep what changes in a variable of its own, and read the rest "
              "from the source"};
    case Refusal::kMixedSources:
      return {"mixed-sources",
              "its elements do not follow one pattern in one source",
              "keep the elements in one array, in the order in which they are "
              "read"};
    case Refusal::kBranches:
      return {"branches", "its source depends on a branch",
              "put the alternatives into one array and choose an index, or "
              "read in each branch"};
    case Refusal::kDivergentIndex:
      return {"divergent-index",
              "its source needs a uniform index, and this one may not be",
              "move the array to a uniform or storage buffer"};
    case Refusal::kConstantIndex:
      return {"constant-index",
              "its source is an input that takes only constant indices",
              "index it with constants"};
    case Refusal::kVolatile:
      return {"volatile",
              "its source is volatile, coherent or an output, and is read only "
              "once",
              "drop the qualifier if nothing needs it, or read only the "
              "elements that are used"};
    case Refusal::kArgument:
      return {"argument",
              "a caller passes a value that cannot be read in place",
              "see the remarks at the calls, or pass an index"};
    case Refusal::kCallee:
      return {"callee", "the callee needs the argument as a whole",
              "pass only the part that the callee changes or stores"};
    case Refusal::kNeededWhole:
      return {"needed-whole", "all of it is stored, returned or passed on",
              "move only the elements that are needed"};
    case Refusal::kShared:
      return {"shared", "it is a global that several functions write or read",
              "if it only holds a copy, read the source in those functions"};
    case Refusal::kCost:
      return {"cost", "removing it would cost more code or work than it saves",
              "pass an index, or move the part that reads the array into a "
              "small function"};
    default:
      return {"unknown-use", "it is used in a way that cannot be followed",
              "access it only by loads, stores and calls to functions of this "
              "module"};
  }
}

}  // namespace

Explainer::Explainer(const ModuleFacts& facts)
    : facts_(facts), module_(facts.module) {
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

SourceLocation Explainer::Locate(const Instruction* inst) const {
  const auto found = line_of_.find(inst);
  return found == line_of_.end() ? SourceLocation{} : ReadLine(*found->second);
}

SourceLocation Explainer::ReadLine(const Instruction& line) const {
  const auto text = [&](Id id) {
    return module_.OpcodeOf(id) == Op::OpString
               ? module_.Def(id)->GetInOperand(0).AsString()
               : "";
  };
  if (line.opcode() == Op::OpLine) return {text(In(&line, 0)), In(&line, 1)};
  if (line.NumInOperands() < 4) return {};
  const Instruction* source = module_.Def(In(&line, 2));
  return {source && module_.IsDebug(source) && source->NumInOperands() > 2
              ? text(In(source, 2))
              : "",
          static_cast<uint32_t>(module_.Integer(In(&line, 3)).value_or(0))};
}

std::string Explainer::FunctionName(Id function) const {
  return module_.Name(function);
}

std::string Explainer::PlaceName(const Place& place) const {
  std::string name = module_.Name(place.root);
  Id type = module_.Pointee(place.root);
  if (name.empty() && place.pattern.empty()) return module_.Name(type);
  for (int32_t index : place.pattern) {
    if (module_.type(type).is_struct()) {
      const std::string member = module_.MemberName(type, index);
      name += (name.empty() || member.empty() ? "" : ".") + member;
    } else if (!name.empty()) {
      name += index == kAnyIndex ? "[]" : "[" + std::to_string(index) + "]";
    }
    type = module_.PartType(type, index);
  }
  return name;
}

std::string Explainer::Quoted(Id root) const {
  const std::string name = PlaceName({root, {}});
  return "`" + (name.empty() ? "%" + std::to_string(root) : name) + "`";
}

// Instruction::PrettyPrint would assemble the whole module for each remark.
std::string Explainer::Disassemble(const Instruction& inst) const {
  const auto id = [&](Id value) {
    const std::string name = FunctionName(value);
    return "%" + (name.empty() ? std::to_string(value) : name);
  };
  std::string text = inst.HasResultId() ? id(inst.result_id()) + " = " : "";
  text += std::string("Op") + spvOpcodeString(inst.opcode());
  for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
    if (i == kMaxShownOperands) return text + " ...";
    const auto& operand = inst.GetInOperand(i);
    text +=
        " " + (spvIsInIdType(operand.type) ? id(operand.words[0])
                                           : std::to_string(operand.words[0]));
  }
  return text;
}

void Explainer::Explain(const Refusal& refusal, Remark& remark) const {
  if (refusal.blocker) {
    remark.blocker = Disassemble(*refusal.blocker);
    remark.blocker_location = Locate(refusal.blocker);
  }
  if (refusal.reason == Refusal::kSourceWritten) {
    return ExplainWrite(refusal, remark);
  }
  const Wording wording = WordingOf(refusal.reason);
  remark.reason_id = wording.id;
  remark.reason = wording.reason;
  remark.hint = wording.hint;
}

void Explainer::ExplainWrite(const Refusal& refusal, Remark& remark) const {
  const std::string source = Quoted(refusal.source);
  const auto say = [&](const char* id, const std::string& reason,
                       const std::string& hint) {
    remark.reason_id = id;
    remark.reason = reason;
    remark.hint = hint;
  };
  const RootInfo& reader = facts_.aliasing.Root(refusal.source);
  const RootInfo& writer = facts_.aliasing.Root(refusal.writer);
  if (refusal.writer == kBarrierRoot) {
    say("synchronized",
        "other invocations may write " + source + " before the copy is read",
        "read it before the barrier, or copy it after");
  } else if (refusal.writer == refusal.source ||
             (reader.binding && reader.binding == writer.binding)) {
    say("source-written", source + " is written before the copy is read",
        "read what is needed before that write");
  } else if (reader.binding && writer.binding) {
    say("may-alias", Quoted(refusal.writer) + " may overlap " + source,
        "declare them `restrict`, or pass --direct-assume-no-alias");
  } else {
    say("may-alias",
        "a write through an address, an image or an unknown pointer may "
        "change " +
            source,
        "declare the source `restrict`, or read what is needed before that "
        "write");
  }
}

}  // namespace spvdirect
