#include "test/support/copy_bytes.h"

#include <cstddef>
#include <unordered_map>
#include <unordered_set>

#include "tools/vulkan/instructions.h"

namespace spvdirect::test {
namespace {

using spv::Op;
using vulkan::Instruction;

// Stands in for an array's length or element size that is not plain to see.
constexpr uint64_t kGuess = 8;

class Measurer {
 public:
  Measure Run(const std::vector<Instruction>& instructions) {
    for (const Instruction& instruction : instructions) {
      NoteType(instruction);
      NotePointer(instruction);
      NoteCode(instruction);
    }
    MarkArgumentsWritten();
    std::unordered_set<uint32_t> tables;
    for (const Instruction* variable : locals_) {
      const bool has_table = variable->operands.size() > 1;
      if (written_.count(variable->result) ||
          (has_table && !tables.insert(variable->operands[1]).second)) {
        measure_.local_bytes += ArrayBytes(pointees_[variable->type]);
      }
    }
    return measure_;
  }

 private:
  struct Type {
    uint64_t bytes = 0;
    bool holds_array = false;
  };
  struct Pointer {
    uint32_t root = 0;  // A variable or a parameter.
    uint32_t pointee = 0;
  };

  Type TypeOf(uint32_t id, uint64_t otherwise = 0) const {
    const auto found = types_.find(id);
    return found == types_.end() ? Type{otherwise} : found->second;
  }

  uint64_t ArrayBytes(uint32_t id) const {
    const Type type = TypeOf(id);
    return type.holds_array ? type.bytes : 0;
  }

  void NoteType(const Instruction& it) {
    switch (it.opcode) {
      case Op::OpTypeBool:
        types_[it.result] = {4};
        break;
      case Op::OpTypeInt:
      case Op::OpTypeFloat:
        types_[it.result] = {it.operands[0] / 8};
        break;
      case Op::OpTypeVector:
      case Op::OpTypeMatrix:
        types_[it.result] = {TypeOf(it.operands[0]).bytes * it.operands[1]};
        break;
      case Op::OpTypeArray: {
        const uint64_t length =
            constants_.try_emplace(it.operands[1], kGuess).first->second;
        types_[it.result] = {TypeOf(it.operands[0], kGuess).bytes * length,
                             true};
        break;
      }
      case Op::OpTypeStruct: {
        Type whole;
        for (const uint32_t member : it.operands) {
          whole.bytes += TypeOf(member).bytes;
          whole.holds_array |= TypeOf(member).holds_array;
        }
        types_[it.result] = whole;
        break;
      }
      case Op::OpTypePointer:
        pointees_[it.result] = it.operands[1];
        break;
      case Op::OpConstant:
      case Op::OpSpecConstant:
        constants_[it.result] = it.operands[0];
        break;
      default:
        break;
    }
  }

  void NotePointer(const Instruction& it) {
    if (!pointees_.count(it.type)) return;
    switch (it.opcode) {
      case Op::OpVariable:
      case Op::OpFunctionParameter:
        pointers_[it.result] = {it.result, pointees_[it.type]};
        break;
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
      case Op::OpCopyObject:
        pointers_[it.result] = {pointers_[it.operands[0]].root,
                                pointees_[it.type]};
        break;
      default:
        break;
    }
  }

  void NoteCode(const Instruction& it) {
    switch (it.opcode) {
      case Op::OpVariable: {
        const spv::StorageClass storage{it.operands[0]};
        if (storage == spv::StorageClass::Function ||
            storage == spv::StorageClass::Private) {
          locals_.push_back(&it);
        }
        break;
      }
      case Op::OpFunction:
        ++measure_.functions;
        function_ = it.result;
        break;
      case Op::OpFunctionParameter:
        parameters_[function_].push_back(it.result);
        break;
      case Op::OpFunctionCall:
        calls_.push_back(&it);
        break;
      case Op::OpLoad:
        measure_.moved_bytes += ArrayBytes(it.type);
        break;
      case Op::OpStore:
      case Op::OpCopyMemory:
        measure_.moved_bytes += ArrayBytes(pointers_[it.operands[0]].pointee);
        written_.insert(pointers_[it.operands[0]].root);
        break;
      default:
        break;
    }
  }

  // A write through a parameter is a write to each of its arguments.
  void MarkArgumentsWritten() {
    std::unordered_map<uint32_t, std::vector<uint32_t>> arguments;
    for (const Instruction* call : calls_) {
      const std::vector<uint32_t>& parameters = parameters_[call->operands[0]];
      for (size_t i = 0; i < parameters.size(); ++i) {
        arguments[parameters[i]].push_back(
            pointers_[call->operands.at(i + 1)].root);
      }
    }
    std::vector<uint32_t> worklist(written_.begin(), written_.end());
    while (!worklist.empty()) {
      const uint32_t parameter = worklist.back();
      worklist.pop_back();
      for (const uint32_t root : arguments[parameter]) {
        if (written_.insert(root).second) worklist.push_back(root);
      }
    }
  }

  Measure measure_;
  uint32_t function_ = 0;
  std::unordered_map<uint32_t, Type> types_;
  std::unordered_map<uint32_t, uint32_t> pointees_;  // By pointer type.
  std::unordered_map<uint32_t, uint64_t> constants_;
  std::unordered_map<uint32_t, Pointer> pointers_;
  std::unordered_map<uint32_t, std::vector<uint32_t>> parameters_;
  std::unordered_set<uint32_t> written_;
  std::vector<const Instruction*> locals_;
  std::vector<const Instruction*> calls_;
};

}  // namespace

Measure MeasureModule(const std::vector<uint32_t>& module) {
  return Measurer().Run(vulkan::ParseInstructions(module));
}

}  // namespace spvdirect::test
