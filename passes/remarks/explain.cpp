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
              "it copies a computed value, which has no place in memory to be "
              "read from",
              "compute the elements straight into the array that is indexed"};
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

// Instruction::PrettyPrint would assemble the whole module for each remark.
std::string Disassemble(const ModuleIndex& module, const Instruction& inst) {
  const auto id = [&](Id value) {
    const std::string& name = module.Name(value);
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

Wording WordingOf(const ArrayUsage& usage) {
  if (usage.permutes) {
    return {"sort-buffer", "its elements are moved within it, as in a sort",
            "sort small indices in place of the elements, or use a fixed "
            "network of swaps with constant indices"};
  }
  if (usage.accumulates) {
    return {"accumulator",
            "its elements are updated in place, as sums or counts are",
            "work on fewer elements at a time, or use a narrower type"};
  }
  if (usage.scatters) {
    return {"stack",
            "it is written at positions that depend on data, as a stack or a "
            "list is",
            "make it no longer than it ever gets, or use a narrower type"};
  }
  if (!usage.computes && usage.gathers) {
    return {
        "cache", "it caches elements that are picked from other memory",
        "read each element from its source where it is used, or cache fewer"};
  }
  if (!usage.computes) {
    return {"table", "it is filled with constants as the shader runs",
            "declare the values as one const array, and choose among them by "
            "an index"};
  }
  return {"computed", "it holds results that are computed once and read later",
          "compute each element where it is read, or keep fewer or narrower "
          "elements"};
}

void Say(const Wording& wording, Remark& remark) {
  remark.reason_id = wording.id;
  remark.reason = wording.reason;
  remark.hint = wording.hint;
}

}  // namespace

void Explainer::SetBlocker(const Instruction* blocker, Remark& remark) const {
  if (blocker == nullptr) return;
  remark.blocker = terms_.Describe(*blocker);
  remark.blocker_location = terms_.Locate(blocker);
  remark.blocker_instruction = Disassemble(facts_.module, *blocker);
}

void Explainer::Explain(const Refusal& refusal, Remark& remark) const {
  SetBlocker(refusal.blocker, remark);
  if (refusal.reason == Refusal::kSourceWritten) {
    return ExplainWrite(refusal, remark);
  }
  Say(WordingOf(refusal.reason), remark);
}

void Explainer::Explain(const ArrayUsage& usage, Remark& remark) const {
  remark.kind = Remark::Kind::kWorkingArray;
  Say(WordingOf(usage), remark);
  if (usage.indexing >= Indexing::kByLoop) SetBlocker(usage.indexed_at, remark);
  if (usage.indexing == Indexing::kByLoop &&
      remark.bytes <= kMaxRegisterFileBytes) {
    remark.hint =
        "only loop counters index it: give those loops constant bounds and "
        "[[unroll]], and it can stay in registers";
  }
}

void Explainer::ExplainWrite(const Refusal& refusal, Remark& remark) const {
  const std::string source = terms_.Quoted({{refusal.source, {}}});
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
    say("may-alias",
        terms_.Quoted({{refusal.writer, {}}}) + " may overlap " + source,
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
