#include "passes/ir/debug_version.h"

#include <memory>

#include "passes/ir/callback_pass.h"
#include "passes/ir/malformed_input.h"
#include "passes/ir/module_index.h"
#include "source/common_debug_info.h"
#include "source/opcode.h"
#include "source/opt/ir_loader.h"
#include "source/util/string_utils.h"

namespace spvdirect {
namespace {

using spvtools::opt::Instruction;
using spvtools::opt::IRContext;
using spvtools::opt::IrLoader;

constexpr char kKnownDebugSet[] = "NonSemantic.Shader.DebugInfo.100";

// DebugTypeBasic and DebugEntryPoint have grown. Both had this many
// in-operands.
constexpr uint32_t kDebugTypeBasic = 2;
constexpr uint32_t kDebugEntryPoint = 107;
constexpr uint32_t kKnownOperands = 6;

Instruction* FindDebugImport(IRContext& context) {
  for (Instruction& import : context.ext_inst_imports()) {
    if (import.GetInOperand(0).AsString().rfind(kDebugSetPrefix, 0) == 0) {
      return &import;
    }
  }
  return nullptr;
}

// The validator checks nothing in a set that it does not know. The passes take
// the operands of a line or a scope to outlive any code.
bool LocationUsesRunTimeValue(IRContext& context, uint32_t set) {
  const auto is_lasting = [&](const uint32_t* id) {
    Instruction* operand = context.get_def_use_mgr()->GetDef(*id);
    return operand->opcode() != spv::Op::OpFunctionParameter &&
           context.get_instr_block(operand) == nullptr;
  };
  return !context.get_def_use_mgr()->WhileEachUser(
      set, [&](const Instruction* inst) {
        if (inst->opcode() != spv::Op::OpExtInst) return true;
        const uint32_t number = inst->GetSingleWordInOperand(1);
        return (number != kDebugLine && number != CommonDebugInfoDebugScope) ||
               inst->WhileEachInId(is_lasting);
      });
}

struct Loader {
  static spv_result_t SetHeader(void* self, spv_endianness_t /*order*/,
                                uint32_t magic, uint32_t version,
                                uint32_t generator, uint32_t bound,
                                uint32_t reserved) {
    static_cast<Loader*>(self)->ir.SetModuleHeader(magic, version, generator,
                                                   bound, reserved);
    return SPV_SUCCESS;
  }

  static spv_result_t Add(void* self, const spv_parsed_instruction_t* inst) {
    Loader& loader = *static_cast<Loader*>(self);
    const auto opcode = static_cast<spv::Op>(inst->opcode);
    // The writer ends scopes and lines between blocks, where they end anyway,
    // and where an unknown set may not stand.
    if (opcode == spv::Op::OpExtInst && loader.between_blocks) {
      return SPV_SUCCESS;
    }
    if (opcode == spv::Op::OpFunction || spvOpcodeIsBlockTerminator(opcode)) {
      loader.between_blocks = true;
    }
    if (opcode == spv::Op::OpLabel || opcode == spv::Op::OpFunctionEnd) {
      loader.between_blocks = false;
    }
    return loader.ir.AddInstruction(inst) ? SPV_SUCCESS
                                          : SPV_ERROR_INVALID_BINARY;
  }

  IrLoader ir;
  bool between_blocks = false;
};

// The loader files scopes and lines by the name of their set, so a new name
// takes a new load.
bool Rename(IRContext& context, Instruction& import, const std::string& name) {
  // Writing looks the set up by its old name, and keeps what it found.
  context.get_feature_mgr();
  import.SetInOperand(0, spvtools::utils::MakeVector(name));
  std::vector<uint32_t> words;
  context.module()->ToBinary(&words, true);

  context.InvalidateAnalysesExceptFor(IRContext::kAnalysisNone);
  context.ResetFeatureManager();
  // A module has no way to be cleared, and assigning to one keeps its lists.
  std::destroy_at(context.module());
  (new (context.module()) spvtools::opt::Module())->SetContext(&context);
  Loader loader{{context.consumer(), context.module()}};
  const spvtools::Context grammar(SPV_ENV_UNIVERSAL_1_6);
  const spv_result_t result =
      spvBinaryParse(grammar.CContext(), &loader, words.data(), words.size(),
                     Loader::SetHeader, Loader::Add, nullptr);
  loader.ir.EndModule();
  return result == SPV_SUCCESS;
}

}  // namespace

DebugVersion::Status DebugVersion::Hide(IRContext& context) {
  Instruction* import = FindDebugImport(context);
  // The instructions of a set that the loader knows have a section of their
  // own.
  if (!import || !context.module()->ext_inst_debuginfo().empty() ||
      import->GetInOperand(0).AsString() == kKnownDebugSet) {
    return Status::SuccessWithoutChange;
  }
  // The pass that follows reports that.
  if (FindMalformation(context)) return Status::SuccessWithoutChange;
  if (LocationUsesRunTimeValue(context, import->result_id())) {
    Say(context, SPV_MSG_ERROR,
        "the module is damaged: a DebugLine or DebugScope uses a run-time "
        "value");
    return Status::Failure;
  }
  real_name_ = import->GetInOperand(0).AsString();
  for (Instruction& inst : context.types_values()) {
    if (inst.opcode() != spv::Op::OpExtInst ||
        inst.GetSingleWordInOperand(0) != import->result_id()) {
      continue;
    }
    const uint32_t number = inst.GetSingleWordInOperand(1);
    while ((number == kDebugTypeBasic || number == kDebugEntryPoint) &&
           inst.NumInOperands() > kKnownOperands) {
      added_operands_[inst.result_id()].push_back(
          inst.GetSingleWordInOperand(kKnownOperands));
      inst.RemoveInOperand(kKnownOperands);
    }
  }
  if (Rename(context, *import, kKnownDebugSet)) {
    return Status::SuccessWithChange;
  }
  Say(context, SPV_MSG_ERROR,
      "this module uses parts of " + real_name_ + " that " +
          spvSoftwareVersionString() +
          " does not know; use --direct, run --strip-nonsemantic first, or "
          "build "
          "spirv-direct against a newer SPIRV-Tools (scripts/setup --current)");
  return Status::Failure;
}

DebugVersion::Status DebugVersion::Restore(IRContext& context) {
  Instruction* import = FindDebugImport(context);
  if (!import || real_name_.empty()) return Status::SuccessWithoutChange;
  auto& definitions = *context.get_def_use_mgr();
  for (const auto& [id, operands] : added_operands_) {
    Instruction* inst = definitions.GetDef(id);
    for (uint32_t operand : operands) {
      if (!inst || !definitions.GetDef(operand)) break;
      inst->AddOperand({SPV_OPERAND_TYPE_ID, {operand}});
    }
  }
  return Rename(context, *import, real_name_) ? Status::SuccessWithChange
                                              : Status::Failure;
}

}  // namespace spvdirect
