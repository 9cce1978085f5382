// Writes the straight-line code of one function: it copies, changes and reads
// rows. No index is out of bounds, and no undefined value is read.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OPERATION_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OPERATION_WRITER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "tools/fuzz/control_flow/flow_graph.h"
#include "tools/fuzz/control_flow/module_text.h"
#include "tools/fuzz/control_flow/outline.h"

namespace spvdirect::fuzz::control_flow {

struct Signature {
  Id function;
  Id result = "%void";
  std::vector<Id> parameters;  // Of %uint, %Row or %Function_Row.
};

// A pointer to a row.
struct Row {
  Id pointer;
  std::string storage_class;
  uint32_t local_bit = 0;  // In Block::defined_rows, if it is a local.
};

class OperationWriter {
 public:
  // Draws from `random`, which the caller seeds anew for each statement.
  OperationWriter(ModuleText& module, FlowGraph& graph, Random& random,
                  const std::vector<Signature>& callees);

  // Returns the instruction that declares it.
  std::string AddParameter(const Id& type);

  // Writes nothing if `kind` is not an operation.
  void Write(Statement::Kind kind);
  // Stores the invocation's hash in its buffer.
  void WriteResult();

  // A value of %uint or %Row: a new one, or one that dominates this point.
  Id AnyValue(const Id& type);
  Id Condition();
  // A condition that is false on every input, as no compiler can know.
  Id FalseAtRunTime();

  // A row to read, which is defined, and a row to write whole.
  Row Source();
  Row Destination();
  void CopyElement(const Row& to, const Row& from, const Id& index);
  // A local that nothing else uses, to be filled with computed elements.
  Row NewRowToFill();
  void FillElement(const Row& row, const Id& index, const Id& operand);

 private:
  Id Load(const Id& pointer);
  Id InputWord();
  Id AnyIndex();
  Id ElementPointer(const Row& row, const Id& index);
  Id TypeOf(const Row& row) const;
  Row BufferRow(const Id& buffer, const Id& index);
  bool IsDefined(const Row& local) const;
  std::vector<Row> DefinedAmong(const std::vector<Row>& rows) const;
  Row DefinedLocal();
  Id LoadRow(const Row& row);
  Id LoadFilledRow();  // Empty if none has been filled.
  void StoreRow(const Row& row, const Id& value);
  void AddToSum(const Id& value);

  void CopyRow(const Row& to, const Row& from);
  void FillRow();
  void CopyFilledRow();
  void ReadElement();
  void WriteElement();
  void UseRowValue();
  void UseScalar();
  void Call();

  ModuleText& module_;
  FlowGraph& graph_;
  Random& random_;
  const std::vector<Signature>& callees_;
  std::vector<Row> locals_;  // A pointer parameter is one too.
  std::vector<Row> filled_;
  Id scalar_;  // A local that serves as an index.
};

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OPERATION_WRITER_H_
