#include "tools/common/validator_workarounds.h"

#include <algorithm>
#include <map>
#include <utility>

#include "source/common_debug_info.h"
#include "source/ext_inst.h"
#include "source/spirv_constant.h"
#include "source/util/string_utils.h"
#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

// The words of an extended instruction that come before its operands.
constexpr size_t kExtInstWords = 5;

constexpr auto kKnownDebugSet =
    SPV_EXT_INST_TYPE_NONSEMANTIC_SHADER_DEBUGINFO_100;

class Workarounds {
 public:
  explicit Workarounds(const Words& module)
      : module_(module),
        copied_(module.data()),
        bound_(module[SPV_INDEX_BOUND]) {}

  Words Make() && {
    const uint32_t* end = module_.data() + module_.size();
    for (const uint32_t* inst = module_.data() + kHeaderWords;
         inst < end && OpcodeOf(inst) != Op::OpFunction; inst += SizeOf(inst)) {
      if (SizeOf(inst) > 2) Visit(inst);
    }
    if (result_.empty()) return {};
    result_.insert(result_.end(), copied_, end);
    result_.insert(result_.end(), deferred_.begin(), deferred_.end());
    result_[SPV_INDEX_BOUND] = bound_;
    return std::move(result_);
  }

 private:
  static Op OpcodeOf(const uint32_t* inst) {
    return static_cast<Op>(*inst & spv::OpCodeMask);
  }
  static size_t SizeOf(const uint32_t* inst) {
    return *inst >> spv::WordCountShift;
  }

  void Visit(const uint32_t* inst) {
    switch (OpcodeOf(inst)) {
      case Op::OpExtInstImport:
        sets_[inst[1]] = spvExtInstImportTypeGet(
            spvtools::utils::MakeString(inst + 2, SizeOf(inst) - 2, false)
                .c_str());
        break;
      case Op::OpString:
        if (empty_string_ == 0 && ImportsKnownDebugSet()) AddEmptyString(inst);
        break;
      case Op::OpSpecConstant:
      case Op::OpSpecConstantOp:
        specialized_types_[inst[2]] = inst[1];
        break;
      case Op::OpExtInstWithForwardRefsKHR:
        if (IsFrom(inst, SPV_EXT_INST_TYPE_NONSEMANTIC_UNKNOWN))
          DeferOperands(inst);
        break;
      case Op::OpExtInst:
        if (!IsFrom(inst, kKnownDebugSet)) break;
        if (inst[4] == CommonDebugInfoDebugTypeArray) FixLengths(inst);
        if (inst[4] == CommonDebugInfoDebugSource) AddMissingText(inst);
        break;
      default:
        break;
    }
  }

  bool IsFrom(const uint32_t* inst, spv_ext_inst_type_t set) const {
    if (SizeOf(inst) <= kExtInstWords) return false;
    const auto found = sets_.find(inst[3]);
    return found != sets_.end() && found->second == set;
  }

  // It refuses forward references in a set that it does not know, as
  // NonSemantic.Shader.DebugInfo.102 is. They go to an instruction at the end.
  void DeferOperands(const uint32_t* inst) {
    Words bare(inst, inst + kExtInstWords);
    bare[0] = FirstWord(Op::OpExtInst, kExtInstWords);
    Replace(inst, bare);
    deferred_.insert(deferred_.end(), {FirstWord(Op::OpExtInst, SizeOf(inst)),
                                       inst[1], bound_++});
    deferred_.insert(deferred_.end(), inst + 3, inst + SizeOf(inst));
  }

  // It refuses a specialization constant as the length of a DebugTypeArray.
  void FixLengths(const uint32_t* inst) {
    Words constants;
    Words array(inst, inst + SizeOf(inst));
    for (size_t i = kExtInstWords + 1; i < array.size(); ++i) {
      const auto type = specialized_types_.find(array[i]);
      if (type == specialized_types_.end()) continue;
      array[i] = bound_++;
      constants.insert(constants.end(), {FirstWord(Op::OpConstant, 4),
                                         type->second, array[i], 1});
    }
    if (constants.empty()) return;
    constants.insert(constants.end(), array.begin(), array.end());
    Replace(inst, constants);
  }

  bool ImportsKnownDebugSet() const {
    return std::any_of(sets_.begin(), sets_.end(), [](const auto& set) {
      return set.second == kKnownDebugSet;
    });
  }

  void AddEmptyString(const uint32_t* before) {
    empty_string_ = bound_++;
    Words strings = {FirstWord(Op::OpString, 3), empty_string_, 0};
    strings.insert(strings.end(), before, before + SizeOf(before));
    Replace(before, strings);
  }

  // To quote a line in a message, 2026.3 reads the text of a DebugSource even
  // if it has none.
  void AddMissingText(const uint32_t* inst) {
    if (SizeOf(inst) != kExtInstWords + 1 || empty_string_ == 0) return;
    Words source(inst, inst + SizeOf(inst));
    source.push_back(empty_string_);
    source[0] = FirstWord(Op::OpExtInst, source.size());
    Replace(inst, source);
  }

  void Replace(const uint32_t* inst, const Words& words) {
    result_.insert(result_.end(), copied_, inst);
    result_.insert(result_.end(), words.begin(), words.end());
    copied_ = inst + SizeOf(inst);
  }

  const Words& module_;
  const uint32_t* copied_;  // The end of what `result_` holds of the module.
  uint32_t bound_;
  uint32_t empty_string_ = 0;
  std::map<uint32_t, spv_ext_inst_type_t> sets_;
  std::map<uint32_t, uint32_t> specialized_types_;
  Words result_;
  Words deferred_;
};

}  // namespace

Words WithValidatorWorkarounds(const Words& module) {
  return Workarounds(module).Make();
}

}  // namespace spvdirect::tools
