// Finds or declares types, constants and constant tables, in logarithmic time.

#ifndef SPIRV_DIRECT_PASSES_IR_DECLARATIONS_H_
#define SPIRV_DIRECT_PASSES_IR_DECLARATIONS_H_

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "passes/ir/module_index.h"

namespace spvdirect {

class Editor;

class Declarations {
 public:
  explicit Declarations(Editor& editor) : editor_(editor) {}

  // No type from here has a decoration, and so none has a layout.
  Id Void();
  Id Bool();
  Id Unsigned(uint32_t width = 32);
  Id Vector(Id component, uint32_t count);
  Id Array(Id element, uint32_t length);
  Id Struct(const std::vector<Id>& members);
  Id Pointer(spv::StorageClass storage, Id pointee);
  Id FunctionType(Id result, const std::vector<Id>& parameters);
  Id WithoutLayout(Id type);
  // An array like `type` with another element, or a struct with other members,
  // which keep their names and their precision.
  Id WithParts(Id type, const std::vector<Id>& parts);

  Id Integer(Id type, int64_t value);
  // Of an integer or floating-point type.
  Id Number(Id type, uint64_t bits);
  Id Boolean(bool value);
  Id Null(Id type);
  Id Undefined(Id type);
  Id Composite(Id type, const std::vector<Id>& parts);
  // `constant` converted to `type`, which differs at most in layout. Equal
  // constants give one id. 0 if its parts are not known before specialization.
  Id ConstantAs(Id constant, Id type);

  // A new Private variable. The entry points that use it will list it, as they
  // do a table.
  Id Private(Id type, const std::string& name, Id initializer = 0);
  // The one Private variable that holds `constant`.
  Id Table(Id constant, const std::string& name);
  // Offers a Private variable that is never written. Returns its Table.
  Id AdoptTable(Id variable);
  const std::set<Id>& used_tables() const { return used_tables_; }

  // Finds or adds a global instruction of the debug set `set`. With
  // `is_distinct` it is always a new one: two calls on one line need a
  // DebugInlinedAt each.
  Id Debug(Id set, uint32_t number, const Instruction::OperandList& operands,
           bool is_distinct = false);

  bool has_declared() const { return has_declared_; }
  // For the editor, when the operands of declarations have changed.
  void Reindex();

 private:
  using Key = std::vector<uint32_t>;

  static Key KeyOf(spv::Op opcode, Id type,
                   const Instruction::OperandList& operands);
  void IndexModule();
  Id Declare(spv::Op opcode, Id type, const Instruction::OperandList& operands);
  Id Add(spv::Op opcode, Id type, const Instruction::OperandList& operands);
  Id FirstEqualTo(Id constant);
  Id& TableOf(Id constant);

  Editor& editor_;
  bool indexed_ = false;
  bool has_declared_ = false;
  std::map<Key, Id> declared_;
  std::set<Id> decorated_;
  std::unordered_map<Id, Id> without_layout_;
  std::map<std::pair<Id, Id>, Id> converted_;
  std::map<Key, Id> first_with_value_;
  std::unordered_map<Id, Id> first_equal_;
  std::unordered_map<Id, Id> tables_;
  std::set<Id> used_tables_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_DECLARATIONS_H_
