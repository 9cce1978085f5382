#include "tools/common/legalized_operands.h"

#include <unordered_map>
#include <unordered_set>

#include "source/latest_version_glsl_std_450_header.h"
#include "source/operand.h"
#include "source/spirv_constant.h"
#include "spirv-tools/libspirv.hpp"
#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

class OperandLegalizer {
 public:
  using Op = spv::Op;
  using Id = uint32_t;
  using Words = std::vector<uint32_t>;

  explicit OperandLegalizer(const Words& module)
      : globals_(module.begin(), module.begin() + kHeaderWords) {}

  void Visit(const spv_parsed_instruction_t& inst) {
    const auto opcode = Op(inst.opcode);
    Words words(inst.words, inst.words + inst.num_words);
    if (inst.type_id != 0) types_[inst.result_id] = inst.type_id;
    if (opcode == Op::OpTypePointer)
      pointers_[inst.result_id] = {words[2], words[3]};
    if (code_.empty() && opcode != Op::OpFunction)
      return Append(globals_, words);
    computed_.insert(inst.result_id);
    if (opcode == Op::OpAccessChain || opcode == Op::OpInBoundsAccessChain ||
        opcode == Op::OpCopyObject) {
      TakeStorageOfBase(words);
    } else if (opcode == Op::OpCompositeExtract && PointerOf(inst.result_id)) {
      words[2] = NewId();
      Append(code_, words);
      words = {FirstWord(Op::OpCopyObject, 4), inst.type_id, inst.result_id,
               words[2]};
    } else if (inst.ext_inst_type == SPV_EXT_INST_TYPE_GLSL_STD_450) {
      ReplaceInterpolation(words);
    } else {
      ReplaceComputedOffset(inst, words);
    }
    Append(code_, words);
  }

  Words Finish() && {
    Append(globals_, code_);
    return std::move(globals_);
  }

 private:
  struct Pointer {
    uint32_t storage;
    Id pointee;
  };

  static void Append(Words& to, const Words& words) {
    to.insert(to.end(), words.begin(), words.end());
  }
  Id NewId() { return globals_[SPV_INDEX_BOUND]++; }
  const Pointer* PointerOf(Id value) {
    const auto found = pointers_.find(types_[value]);
    return found == pointers_.end() ? nullptr : &found->second;
  }
  // So that the validator still checks that `value` is defined here.
  void KeepUse(Id value) {
    Append(code_,
           {FirstWord(Op::OpCopyObject, 4), types_[value], NewId(), value});
  }

  void TakeStorageOfBase(Words& chain) {
    const Pointer* result = PointerOf(chain[2]);
    const Pointer* base = PointerOf(chain[3]);
    constexpr auto kAddress =
        uint32_t(spv::StorageClass::PhysicalStorageBuffer);
    if (!result || !base || result->storage == base->storage ||
        result->storage == kAddress || base->storage == kAddress)
      return;
    const Pointer pointer{base->storage, result->pointee};
    const Id type = chain[1] = types_[chain[2]] = NewId();
    pointers_[type] = pointer;
    Append(globals_, {FirstWord(Op::OpTypePointer, 4), type, pointer.storage,
                      pointer.pointee});
  }

  void ReplaceInterpolation(Words& words) {
    constexpr size_t kInterpolant = 5;
    if (words[4] < GLSLstd450InterpolateAtCentroid ||
        words[4] > GLSLstd450InterpolateAtOffset)
      return;
    const Pointer* pointer = PointerOf(words[kInterpolant]);
    if (pointer && pointer->storage == uint32_t(spv::StorageClass::Input))
      return;
    if (words.size() > kInterpolant + 1) KeepUse(words.back());
    words = {FirstWord(pointer ? Op::OpLoad : Op::OpCopyObject, 4), words[1],
             words[2], words[kInterpolant]};
  }

  void ReplaceComputedOffset(const spv_parsed_instruction_t& inst,
                             Words& words) {
    using Mask = spv::ImageOperandsMask;
    for (uint16_t i = 0; i < inst.num_operands; ++i) {
      if (inst.operands[i].type != SPV_OPERAND_TYPE_IMAGE) continue;
      const size_t at = inst.operands[i].offset;
      const auto has = [&](Mask bit) {
        return (words[at] & uint32_t(bit)) != 0;
      };
      if (!has(Mask::ConstOffset) && !has(Mask::ConstOffsets)) return;
      Id& offset = words[at + 1 + has(Mask::Bias) + has(Mask::Lod) +
                         size_t{2} * has(Mask::Grad)];
      if (!computed_.count(offset)) return;
      KeepUse(offset);
      const Id type = types_[offset];
      offset = NewId();
      Append(globals_, {FirstWord(Op::OpConstantNull, 3), type, offset});
    }
  }

  Words globals_;  // With the header.
  Words code_;
  std::unordered_map<Id, Id> types_;
  std::unordered_map<Id, Pointer> pointers_;
  std::unordered_set<Id> computed_;
};

}  // namespace

std::vector<uint32_t> WithLegalizedOperands(const std::vector<uint32_t>& module,
                                            spv_target_env env) {
  OperandLegalizer legalizer(module);
  spvtools::SpirvTools tools(env);
  // A new id would hide one that is past the bound.
  bool is_in_bound = true;
  const bool parsed = tools.Parse(
      module,
      [](spv_endianness_t, const spv_parsed_header_t&) { return SPV_SUCCESS; },
      [&](const spv_parsed_instruction_t& inst) {
        for (uint16_t i = 0; i < inst.num_operands; ++i) {
          is_in_bound &=
              !spvIsIdType(inst.operands[i].type) ||
              inst.words[inst.operands[i].offset] < module[SPV_INDEX_BOUND];
        }
        legalizer.Visit(inst);
        return SPV_SUCCESS;
      });
  return parsed && is_in_bound ? std::move(legalizer).Finish() : module;
}

}  // namespace spvdirect::tools
