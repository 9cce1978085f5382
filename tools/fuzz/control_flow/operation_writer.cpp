#include "tools/fuzz/control_flow/operation_writer.h"

#include <algorithm>
#include <iterator>

namespace spvdirect::fuzz::control_flow {
namespace {

constexpr uint32_t kLocalRows = 6;
// In Block::defined_rows, a pointer parameter has the bit after the locals.
constexpr uint32_t kFirstFilledRow = kLocalRows + 1;
constexpr uint32_t kMaxFilledRows = 32 - kFirstFilledRow;

}  // namespace

OperationWriter::OperationWriter(ModuleText& module, FlowGraph& graph,
                                 Random& random,
                                 const std::vector<Signature>& callees)
    : module_(module), graph_(graph), random_(random), callees_(callees) {
  for (uint32_t i = 0; i < kLocalRows; ++i) {
    locals_.push_back(
        {graph_.NewVariable(module_.PointerType("Function", "%Row")),
         "Function", 1U << i});
  }
  scalar_ = graph_.NewVariable(module_.PointerType("Function", "%uint"),
                               module_.Uint(1));
  // So that every block has a value of each type to give to a phi.
  graph_.current().values = {{"%uint", {module_.Uint(2)}},
                             {"%Row", {"%primes"}}};
}

std::string OperationWriter::AddParameter(const Id& type) {
  const Id id = graph_.NewId("parameter");
  if (type == "%Function_Row") {
    locals_.push_back({id, "Function", 1U << locals_.size()});
    graph_.current().defined_rows |= locals_.back().local_bit;
  } else {
    graph_.current().values[type].push_back(id);
  }
  return Line({id, "=", "OpFunctionParameter", type});
}

void OperationWriter::Write(Statement::Kind kind) {
  using Kind = Statement::Kind;
  switch (kind) {
    case Kind::kCopyRow: {
      const Row from = Source();
      return CopyRow(Destination(), from);
    }
    case Kind::kFillRow:
      return FillRow();
    case Kind::kCopyFilledRow:
      return CopyFilledRow();
    case Kind::kLoadRow:
      LoadRow(Source());
      return;
    case Kind::kReadElement:
      return ReadElement();
    case Kind::kWriteElement:
      return WriteElement();
    case Kind::kUseRowValue:
      return UseRowValue();
    case Kind::kUseScalar:
      return UseScalar();
    case Kind::kCall:
      return Call();
    default:
      return;
  }
}

void OperationWriter::WriteResult() {
  graph_.Emit({"OpStore",
               graph_.Compute("OpAccessChain",
                              module_.PointerType("StorageBuffer", "%uint"),
                              {"%data", module_.Uint(1), Load("%lane")}),
               Load("%sum")});
}

Id OperationWriter::Load(const Id& pointer) {
  return graph_.Compute("OpLoad", "%uint", {pointer});
}

Id OperationWriter::InputWord() {
  return Load(graph_.Compute(
      "OpAccessChain", module_.PointerType("StorageBuffer", "%uint"),
      {"%input", module_.Uint(0),
       random_.Percent(50) ? Load("%lane")
                           : module_.Uint(random_.Below(kRowLength)),
       module_.Uint(random_.Below(kRowLength))}));
}

Id OperationWriter::AnyValue(const Id& type) {
  if (type == "%Row" && random_.Percent(50)) {
    Id filled = LoadFilledRow();
    if (!filled.empty()) return filled;
  }
  if (random_.Percent(60)) return PickValue(graph_.current(), type, random_);
  if (type == "%Row") return LoadRow(Source());
  return random_.Percent(25) ? Load(scalar_) : InputWord();
}

Id OperationWriter::AnyIndex() {
  if (random_.Percent(30)) return module_.Uint(random_.Below(kRowLength));
  return graph_.Compute("OpBitwiseAnd", "%uint",
                        {AnyValue("%uint"), module_.Uint(kRowLength - 1)});
}

Id OperationWriter::Condition() {
  if (random_.Percent(5)) return random_.Pick<Id>({"%true", "%false"});
  if (random_.Percent(20)) {
    Id earlier = PickValue(graph_.current(), "%bool", random_);
    if (!earlier.empty()) return earlier;
  }
  const Id value = random_.Percent(60) ? InputWord() : AnyValue("%uint");
  const Id bit = graph_.Compute("OpBitwiseAnd", "%uint",
                                {value, module_.Uint(1U << random_.Below(4))});
  return graph_.Compute("OpIEqual", "%bool", {bit, module_.Uint(0)});
}

Id OperationWriter::FalseAtRunTime() {
  return graph_.Compute("OpUGreaterThanEqual", "%bool",
                        {InputWord(), module_.Uint(kInputBound)});
}

Id OperationWriter::TypeOf(const Row& row) const {
  return row.storage_class == "StorageBuffer" ? module_.BufferRow() : "%Row";
}

Id OperationWriter::ElementPointer(const Row& row, const Id& index) {
  return graph_.Compute("OpAccessChain",
                        module_.PointerType(row.storage_class, "%uint"),
                        {row.pointer, index});
}

Row OperationWriter::BufferRow(const Id& buffer, const Id& index) {
  return {
      graph_.Compute("OpAccessChain",
                     module_.PointerType("StorageBuffer", module_.BufferRow()),
                     {buffer, module_.Uint(0), index}),
      "StorageBuffer"};
}

bool OperationWriter::IsDefined(const Row& local) const {
  return (graph_.current().defined_rows & local.local_bit) != 0;
}

Row OperationWriter::DefinedLocal() {
  if (DefinedAmong(locals_).empty()) {
    const Row from = Source();
    CopyRow(random_.Pick(locals_), from);
  }
  return random_.Pick(DefinedAmong(locals_));
}

Row OperationWriter::Source() {
  const std::vector<Row> defined = DefinedAmong(locals_);
  if (!defined.empty() && random_.Percent(25)) return random_.Pick(defined);
  if (random_.Percent(50)) return BufferRow("%input", AnyIndex());
  if (random_.Percent(50)) return BufferRow("%data", Load("%lane"));
  return {random_.Pick<Id>({"%table", "%global"}), "Private"};
}

Row OperationWriter::Destination() {
  // The arms of a branch then tend to fill the same local.
  const auto unset =
      std::find_if(locals_.begin(), locals_.end(),
                   [&](const Row& row) { return !IsDefined(row); });
  if (unset != locals_.end() && random_.Percent(45)) return *unset;
  if (random_.Percent(75)) return random_.Pick(locals_);
  if (random_.Percent(50)) return BufferRow("%data", Load("%lane"));
  return {"%global", "Private"};
}

Id OperationWriter::LoadRow(const Row& row) {
  Id value = graph_.Compute("OpLoad", TypeOf(row), {row.pointer});
  if (TypeOf(row) == "%Row") return value;
  if (random_.Percent(70)) {
    return graph_.Compute("OpCopyLogical", "%Row", {value});
  }
  Operands elements;
  for (uint32_t i = 0; i < kRowLength; ++i) {
    elements.push_back(graph_.Compute("OpCompositeExtract", "%uint",
                                      {value, std::to_string(i)}));
  }
  return graph_.Compute("OpCompositeConstruct", "%Row", elements);
}

void OperationWriter::StoreRow(const Row& row, const Id& value) {
  graph_.Emit({"OpStore", row.pointer,
               TypeOf(row) == "%Row"
                   ? value
                   : graph_.Compute("OpCopyLogical", TypeOf(row), {value})});
  graph_.current().defined_rows |= row.local_bit;
}

void OperationWriter::AddToSum(const Id& value) {
  const Id scaled =
      graph_.Compute("OpIMul", "%uint", {Load("%sum"), module_.Uint(31)});
  graph_.Emit(
      {"OpStore", "%sum", graph_.Compute("OpIAdd", "%uint", {scaled, value})});
}

void OperationWriter::CopyElement(const Row& to, const Row& from,
                                  const Id& index) {
  const Id value = Load(ElementPointer(from, index));
  graph_.Emit({"OpStore", ElementPointer(to, index), value});
}

void OperationWriter::CopyRow(const Row& to, const Row& from) {
  if (random_.Percent(10)) {
    for (uint32_t i = 0; i < kRowLength; ++i) {
      CopyElement(to, from, module_.Uint(i));
    }
  } else if (TypeOf(to) == TypeOf(from) && to.pointer != from.pointer &&
             random_.Percent(20)) {
    graph_.Emit({"OpCopyMemory", to.pointer, from.pointer});
  } else {
    StoreRow(to, LoadRow(from));
  }
  graph_.current().defined_rows |= to.local_bit;
}

Row OperationWriter::NewRowToFill() {
  if (filled_.size() == kMaxFilledRows) return filled_.back();
  filled_.push_back(
      {graph_.NewVariable(module_.PointerType("Function", "%Row")), "Function",
       1U << (kFirstFilledRow + filled_.size())});
  return filled_.back();
}

// An element that depends on the hash cannot be computed again at its read.
void OperationWriter::FillElement(const Row& row, const Id& index,
                                  const Id& operand) {
  Id value = graph_.Compute("OpIAdd", "%uint", {index, operand});
  if (random_.Percent(60)) {
    AddToSum(value);
    value = Load("%sum");
  }
  graph_.Emit({"OpStore", ElementPointer(row, index), value});
}

std::vector<Row> OperationWriter::DefinedAmong(
    const std::vector<Row>& rows) const {
  std::vector<Row> defined;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(defined),
               [&](const Row& row) { return IsDefined(row); });
  return defined;
}

Id OperationWriter::LoadFilledRow() {
  const std::vector<Row> rows = DefinedAmong(filled_);
  return rows.empty() ? "" : LoadRow(rows.back());
}

void OperationWriter::FillRow() {
  const Row row = NewRowToFill();
  const Id operand = AnyValue("%uint");
  for (uint32_t i = 0; i < kRowLength; ++i) {
    FillElement(row, module_.Uint(i), operand);
  }
  graph_.current().defined_rows |= row.local_bit;
}

// The row could have been built in its destination, if the paths allow.
void OperationWriter::CopyFilledRow() {
  if (DefinedAmong(filled_).empty()) FillRow();
  const Row from = DefinedAmong(filled_).back();
  if (random_.Percent(20))
    return AddToSum(Load(ElementPointer(from, AnyIndex())));
  CopyRow(
      random_.Percent(40) ? BufferRow("%data", Load("%lane")) : Destination(),
      from);
}

void OperationWriter::ReadElement() {
  // Some reads go through a pointer that was formed in an earlier block.
  Id pointer = PickValue(graph_.current(), "%Function_uint", random_);
  if (pointer.empty() || random_.Percent(85)) {
    const Row row = random_.Percent(90) ? DefinedLocal() : Source();
    pointer = ElementPointer(row, AnyIndex());
  }
  AddToSum(Load(pointer));
}

void OperationWriter::WriteElement() {
  Row row = {"%global", "Private"};
  if (random_.Percent(40)) {
    row = DefinedLocal();
  } else if (random_.Percent(60)) {
    row = BufferRow("%data", Load("%lane"));
  }
  graph_.Emit({"OpStore", ElementPointer(row, AnyIndex()), AnyValue("%uint")});
}

void OperationWriter::UseRowValue() {
  const Id row = PickValue(graph_.current(), "%Row", random_);
  const std::string index = std::to_string(random_.Below(kRowLength));
  if (random_.Percent(50)) {
    StoreRow(Destination(), row);
  } else if (random_.Percent(70)) {
    AddToSum(graph_.Compute("OpCompositeExtract", "%uint", {row, index}));
  } else {
    graph_.Compute("OpCompositeInsert", "%Row",
                   {AnyValue("%uint"), row, index});
  }
}

void OperationWriter::UseScalar() {
  const Id value = AnyValue("%uint");
  if (random_.Percent(40)) return AddToSum(value);
  graph_.Emit({"OpStore", scalar_,
               graph_.Compute("OpIAdd", "%uint", {value, module_.Uint(1)})});
}

void OperationWriter::Call() {
  if (callees_.empty()) return ReadElement();
  const Signature callee = random_.Pick(callees_);
  Operands operands = {callee.function};
  for (const Id& type : callee.parameters) {
    operands.push_back(type == "%Function_Row" ? DefinedLocal().pointer
                                               : AnyValue(type));
  }
  const Id result = graph_.Compute("OpFunctionCall", callee.result, operands);
  if (callee.result == "%uint") AddToSum(result);
  if (callee.result == "%Row") StoreRow(Destination(), result);
}

}  // namespace spvdirect::fuzz::control_flow
