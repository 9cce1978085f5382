#include "tools/fuzz/libfuzzer/mutator.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "spirv-tools/libspirv.hpp"
#include "spirv/unified1/spirv.hpp11"
#include "tools/fuzz/generator/random.h"

namespace spvdirect::fuzz {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;

constexpr int kVersionWord = 1;
constexpr int kBoundWord = 3;
constexpr int kHeaderWords = 5;

struct Instruction {
  Op opcode = Op::OpNop;
  uint32_t type = 0;
  uint32_t result = 0;
  Words operands;  // The words after those.
  // Positions in `operands`.
  std::vector<size_t> ids;
  std::vector<size_t> numbers;
};

Instruction WithIds(Op opcode, uint32_t type, uint32_t result,
                    const Words& ids) {
  Instruction instruction{opcode, type, result, ids};
  for (size_t i = 0; i < ids.size(); ++i) instruction.ids.push_back(i);
  return instruction;
}

Instruction Decode(const spv_parsed_instruction_t& parsed) {
  const size_t first = 1 + (parsed.type_id != 0) + (parsed.result_id != 0);
  Instruction instruction{
      Op(parsed.opcode),
      parsed.type_id,
      parsed.result_id,
      {parsed.words + first, parsed.words + parsed.num_words}};
  for (size_t i = first - 1; i < parsed.num_operands; ++i) {
    const spv_parsed_operand_t& operand = parsed.operands[i];
    if (operand.type == SPV_OPERAND_TYPE_ID ||
        operand.type == SPV_OPERAND_TYPE_SCOPE_ID ||
        operand.type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) {
      instruction.ids.push_back(operand.offset - first);
    } else if (operand.number_kind != SPV_NUMBER_NONE) {
      instruction.numbers.push_back(operand.offset - first);
    }
  }
  return instruction;
}

// An instruction that may stand anywhere in a block after its operands.
bool IsMovable(const Instruction& instruction) {
  const Op opcode = instruction.opcode;
  return (opcode < Op::OpPhi || opcode > Op::OpUnreachable) &&
         opcode != Op::OpVariable && opcode != Op::OpFunction &&
         opcode != Op::OpFunctionParameter && opcode != Op::OpFunctionEnd;
}

class Mutator {
 public:
  explicit Mutator(uint32_t seed) : random_(seed) {}

  bool Parse(const Words& module) {
    spv_diagnostic diagnostic = nullptr;
    const bool parsed =
        module.size() > kHeaderWords && module[0] == spv::MagicNumber &&
        spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
            .Parse(
                module, [](auto...) { return SPV_SUCCESS; },
                [this](const spv_parsed_instruction_t& instruction) {
                  code_.push_back(Decode(instruction));
                  return SPV_SUCCESS;
                },
                &diagnostic);
    spvDiagnosticDestroy(diagnostic);
    if (parsed) header_.assign(module.begin(), module.begin() + kHeaderWords);
    return parsed;
  }

  Words Run() {
    using Mutation = void (Mutator::*)(size_t);
    header_[kGeneratorWord] = random_.Word();
    for (auto count = random_.Pick<uint32_t>({1, 1, 1, 2, 3}); count > 0;
         --count) {
      const size_t first = FirstFunction();
      const size_t at =
          Pick([&](size_t i) { return i > first && IsMovable(code_[i]); });
      if (at == code_.size()) break;
      (this->*random_.Weighted<Mutation>({{30, &Mutator::SwapId},
                                          {10, &Mutator::Delete},
                                          {10, &Mutator::Move},
                                          {10, &Mutator::Duplicate},
                                          {8, &Mutator::Wrap},
                                          {8, &Mutator::AddCopy},
                                          {10, &Mutator::ChangeNumber},
                                          {4, &Mutator::ChangeOpcode},
                                          {6, &Mutator::Decorate},
                                          {6, &Mutator::ChangeAnything}}))(at);
    }
    return Encode();
  }

 private:
  Words Encode() const {
    Words words = header_;
    for (const Instruction& instruction : code_) {
      const size_t start = words.size();
      words.push_back(static_cast<uint32_t>(instruction.opcode));
      if (instruction.type != 0) words.push_back(instruction.type);
      if (instruction.result != 0) words.push_back(instruction.result);
      words.insert(words.end(), instruction.operands.begin(),
                   instruction.operands.end());
      words[start] |= static_cast<uint32_t>(words.size() - start)
                      << spv::WordCountShift;
    }
    return words;
  }

  // These return the number of instructions if there is no such position.
  size_t Pick(const std::function<bool(size_t)>& suits) {
    std::vector<size_t> positions;
    for (size_t i = 0; i < code_.size(); ++i) {
      if (suits(i)) positions.push_back(i);
    }
    return positions.empty() ? code_.size() : random_.Pick(positions);
  }

  size_t Find(const std::function<bool(const Instruction&)>& suits) const {
    return static_cast<size_t>(std::find_if(code_.begin(), code_.end(), suits) -
                               code_.begin());
  }

  size_t FirstFunction() const {
    return Find(
        [](const Instruction& it) { return it.opcode == Op::OpFunction; });
  }

  Instruction DefinitionOf(uint32_t id) const {
    const size_t at =
        Find([&](const Instruction& it) { return it.result == id; });
    return at < code_.size() ? code_[at] : Instruction{};
  }

  void Insert(size_t at, Instruction instruction) {
    code_.insert(code_.begin() + static_cast<std::ptrdiff_t>(at),
                 std::move(instruction));
  }

  void Erase(size_t at) {
    code_.erase(code_.begin() + static_cast<std::ptrdiff_t>(at));
  }

  uint32_t NewId() { return header_[kBoundWord]++; }

  // The start of the function or block that holds `at`.
  size_t StartOf(Op opcode, size_t at) const {
    while (at > 0 && code_[at].opcode != opcode) --at;
    return at;
  }

  // An id that is likely to dominate `at`, or 0.
  uint32_t IdBefore(size_t at,
                    const std::function<bool(const Instruction&)>& suits) {
    const size_t globals = FirstFunction();
    const size_t function = StartOf(Op::OpFunction, at);
    const size_t block =
        random_.Percent(20) ? function : StartOf(Op::OpLabel, at);
    const size_t found = Pick([&](size_t i) {
      const bool visible =
          i < globals || i > block || (i > function && !IsMovable(code_[i]));
      return i < at && visible && code_[i].type != 0 && suits(code_[i]);
    });
    return found < code_.size() ? code_[found].result : 0;
  }

  // Another id that can stand for `id` at `at`, or else `id`.
  uint32_t IdLike(uint32_t id, size_t at) {
    const Instruction model = DefinitionOf(id);
    uint32_t other = 0;
    if (model.opcode == Op::OpFunction) {
      const size_t found = Pick([&](size_t i) {
        return code_[i].opcode == Op::OpFunction &&
               code_[i].operands == model.operands;
      });
      other = code_[found].result;
    } else {
      other = IdBefore(at, [&](const Instruction& it) {
        return it.type == model.type && it.result != id;
      });
    }
    return other != 0 ? other : id;
  }

  void SwapId(size_t at) {
    if (code_[at].ids.empty()) return;
    uint32_t& id = code_[at].operands[random_.Pick(code_[at].ids)];
    id = IdLike(id, at);
  }

  void Delete(size_t at) {
    const uint32_t result = code_[at].result;
    const uint32_t replacement = result != 0 ? IdLike(result, at) : 0;
    Erase(at);
    for (Instruction& user : code_) {
      for (const size_t position : user.ids) {
        if (user.operands[position] == result) {
          user.operands[position] = replacement;
        }
      }
    }
  }

  // Past its neighbours, as far as the uses of ids allow.
  void Move(size_t at) {
    const bool down = random_.Percent(50);
    for (uint32_t steps = random_.Between(1, 20); steps > 0; --steps) {
      const size_t upper = down ? at : at - 1;
      if (upper + 1 >= code_.size()) return;
      Instruction& first = code_[upper];
      Instruction& second = code_[upper + 1];
      const bool depends = std::any_of(
          second.ids.begin(), second.ids.end(),
          [&](size_t i) { return second.operands[i] == first.result; });
      if (depends || !IsMovable(first) || !IsMovable(second)) return;
      std::swap(first, second);
      at = down ? at + 1 : at - 1;
    }
  }

  void Duplicate(size_t at) {
    Instruction copy = code_[at];
    if (copy.result != 0) copy.result = NewId();
    const size_t function = StartOf(Op::OpFunction, at);
    const size_t later = Pick([&](size_t i) {
      return i >= at && i < at + 60 && IsMovable(code_[i]) &&
             StartOf(Op::OpFunction, i) == function;
    });
    Insert(later, copy);
    if (random_.Percent(50)) SwapId(later);
  }

  // Puts a copy, a select, a null or an undefined value in an operand's place.
  void Wrap(size_t at) {
    if (code_[at].ids.empty()) return;
    const size_t position = random_.Pick(code_[at].ids);
    const uint32_t id = code_[at].operands[position];
    const uint32_t type = DefinitionOf(id).type;
    const uint32_t wrapper = NewId();
    code_[at].operands[position] = wrapper;
    const uint32_t condition = IdBefore(at, [&](const Instruction& it) {
      return DefinitionOf(it.type).opcode == Op::OpTypeBool;
    });
    if (random_.Percent(30)) {
      const Op opcode = random_.Percent(50) ? Op::OpUndef : Op::OpConstantNull;
      Insert(FirstFunction(), {opcode, type, wrapper});
    } else if (condition != 0 && random_.Percent(50)) {
      Insert(at, WithIds(Op::OpSelect, type, wrapper,
                         {condition, id, IdLike(id, at)}));
    } else {
      Insert(at, WithIds(Op::OpCopyObject, type, wrapper, {id}));
    }
  }

  void AddCopy(size_t at) {
    std::map<uint32_t, uint32_t> pointees;
    for (const Instruction& it : code_) {
      if (it.opcode == Op::OpTypePointer) pointees[it.result] = it.operands[1];
    }
    const uint32_t target = IdBefore(at, [&](const Instruction& it) {
      return pointees.count(it.type) != 0;
    });
    if (target == 0) return;
    const uint32_t pointee = pointees[DefinitionOf(target).type];
    const uint32_t source = IdBefore(at, [&](const Instruction& it) {
      return it.type == pointee || pointees[it.type] == pointee;
    });
    const bool is_value = DefinitionOf(source).type == pointee;
    Insert(at, WithIds(is_value ? Op::OpStore : Op::OpCopyMemory, 0, 0,
                       {target, source}));
  }

  // An index, a length, a constant, an offset or a binding.
  void ChangeNumber(size_t) {
    const size_t at = Pick([&](size_t i) {
      return !code_[i].numbers.empty() && code_[i].opcode != Op::OpLine;
    });
    if (at == code_.size()) return;
    uint32_t& number = code_[at].operands[random_.Pick(code_[at].numbers)];
    number = random_.Pick<uint32_t>({0, 1, 2, 3, number + 1, number - 1,
                                     number * 2, 64, 0x10000, 0x7fffffff,
                                     0x80000000, 0xffffffff});
  }

  void ChangeOpcode(size_t) {
    static const std::pair<Op, Op> kFamilies[] = {
        {Op::OpIEqual, Op::OpSLessThanEqual},
        {Op::OpIAdd, Op::OpSMod},
        {Op::OpShiftRightLogical, Op::OpBitwiseAnd},
        {Op::OpAccessChain, Op::OpPtrAccessChain},
        {Op::OpAtomicIAdd, Op::OpAtomicXor}};
    const std::pair<Op, Op> family =
        kFamilies[random_.Below(std::size(kFamilies))];
    const size_t at = Pick([&](size_t i) {
      return code_[i].opcode >= family.first &&
             code_[i].opcode <= family.second;
    });
    if (at == code_.size()) return;
    code_[at].opcode =
        Op(random_.Between(static_cast<uint32_t>(family.first),
                           static_cast<uint32_t>(family.second)));
  }

  void Decorate(size_t at) {
    using spv::Decoration;
    const Op opcode = code_[at].opcode;
    if ((opcode == Op::OpLoad || opcode == Op::OpStore) &&
        random_.Percent(40)) {
      return code_[at].operands.push_back(
          static_cast<uint32_t>(spv::MemoryAccessMask::Volatile));
    }
    const size_t target = Pick([&](size_t i) {
      return code_[i].opcode == Op::OpVariable ||
             code_[i].opcode == Op::OpFunctionParameter ||
             (i == at && code_[i].result != 0);
    });
    if (target == code_.size()) return;
    const auto decoration = random_.Pick<Decoration>(
        {Decoration::Volatile, Decoration::Coherent, Decoration::Restrict,
         Decoration::Aliased, Decoration::NonWritable, Decoration::NonUniform,
         Decoration::RelaxedPrecision});
    const size_t first_type = Find([](const Instruction& it) {
      return it.opcode >= Op::OpTypeVoid &&
             it.opcode <= Op::OpTypeForwardPointer;
    });
    Insert(first_type,
           {Op::OpDecorate,
            0,
            0,
            {code_[target].result, static_cast<uint32_t>(decoration)},
            {0}});
  }

  // Reaches declarations, phis and branches, and is seldom valid.
  void ChangeAnything(size_t) {
    const size_t at = random_.Below(code_.size());
    Instruction& instruction = code_[at];
    if (random_.Percent(10)) {
      header_[kVersionWord] = 0x10000 | random_.Below(7) << 8;
    } else if (instruction.opcode == Op::OpConstant && random_.Percent(50)) {
      instruction.opcode = Op::OpSpecConstant;
    } else if (instruction.ids.empty() ||
               instruction.opcode == Op::OpDecorate) {
      Erase(at);
    } else {
      uint32_t& id = instruction.operands[random_.Pick(instruction.ids)];
      const Op opcode = DefinitionOf(id).opcode;
      const size_t other =
          Pick([&](size_t i) { return code_[i].opcode == opcode; });
      if (other < code_.size()) id = code_[other].result;
    }
  }

  Random random_;
  Words header_;
  std::vector<Instruction> code_;
};

}  // namespace

Words Mutate(const Words& module, uint32_t seed) {
  Mutator mutator(seed);
  return mutator.Parse(module) ? mutator.Run() : Words{};
}

}  // namespace spvdirect::fuzz
