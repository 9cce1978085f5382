// Chooses a program's settings, types and variables.

#include <algorithm>
#include <utility>

#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {
namespace {

using Form = Type::Form;
using Kind = Type::Kind;

constexpr uint32_t kMaxScalars = 20;
constexpr uint32_t kPushConstantWords = 32;
constexpr char kMergeBlocks[] = "--merge-blocks";

}  // namespace

void Builder::ChooseSettings() {
  budget_ = static_cast<int>(random_.Between(8, 36));
  program_.minor_version = random_.Pick<uint32_t>({0, 3, 3, 4, 5, 6});
  program_.invocations = random_.Pick<uint32_t>({1, 1, 2, 3, 4});
  program_.has_buffer_blocks = program_.minor_version == 0;
  program_.barriers_order_buffers = random_.Percent(50);
  program_.spec_default = random_.Between(2, 4);
  program_.spec_value = random_.Between(2, 5);
  if (portable_) {
    // HLSL has no specialization.
    program_.spec_value = program_.spec_default;
    return;
  }
  uses_spec_constant_ = random_.Percent(15);
  wants_address_ = program_.minor_version >= 5 && random_.Percent(30);
  program_.has_line_information = random_.Percent(15);
  if (random_.Percent(60)) program_.language = Language::kSpirv;
  uses_pointers_ = IsSpirv() && random_.Percent(60);
  if (uses_pointers_) {
    passes_pointers_ = random_.Percent(82);
    program_.has_variable_pointers = !passes_pointers_ || random_.Percent(25);
    program_.mismatches_storage =
        !program_.has_variable_pointers && random_.Percent(15);
    program_.has_buffer_blocks &= !program_.has_variable_pointers;
  } else if (random_.Percent(25)) {
    for (const char* flag :
         {"--inline-entry-points-exhaustive", "--scalar-replacement=4",
          "--convert-local-access-chains", "--eliminate-local-single-block",
          "--ssa-rewrite", kMergeBlocks}) {
      if (random_.Percent(45)) program_.preparation.push_back(flag);
    }
  }
  // Before SPIR-V 1.5, locals may have the types of a buffer, as Tint's did.
  if (IsSpirv() && program_.minor_version < 5 && !program_.mismatches_storage &&
      random_.Percent(20)) {
    local_layout_ = Layout::kStd430;
  }
  if (!IsBasic()) ChooseScalarSettings();
}

void Builder::ChooseScalarSettings() {
  budget_ += static_cast<int>(random_.Between(8, 20));
  program_.has_debug_information = IsSpirv() && random_.Percent(25);
  uses_subgroups_ =
      program_.minor_version >= 3 && !IsSolo() && random_.Percent(50);
  if (uses_subgroups_) {
    // It moves the block before a break out of its loop.
    auto& flags = program_.preparation;
    flags.erase(std::remove(flags.begin(), flags.end(), kMergeBlocks),
                flags.end());
  }
}

const Type* Builder::NewLeafType() {
  const Kind kind = random_.Weighted<Kind>({{70, Kind::kUint},
                                            {IsBasic() ? 0 : 12, Kind::kInt},
                                            {6, Kind::kBool},
                                            {3, Kind::kFloat},
                                            {14, Kind::kVector},
                                            {7, Kind::kMatrix}});
  if (kind == Kind::kVector) {
    return types().Sequence(kind, uint_, random_.Between(2, 4));
  }
  if (kind == Kind::kMatrix) {
    const Type* column = types().Sequence(
        Kind::kVector, types().Scalar(Kind::kFloat), random_.Between(2, 3));
    return types().Sequence(kind, column, 2);
  }
  return types().Scalar(kind);
}

const Type* Builder::NewAggregateType() {
  if (aggregates_.empty() || random_.Percent(55)) {
    const Type* element = !aggregates_.empty() && random_.Percent(65)
                              ? random_.Pick(aggregates_)
                              : NewLeafType();
    const auto length = random_.Pick<uint32_t>({1, 2, 2, 2, 3, 3, 4, 4, 5, 9});
    return types().Sequence(Kind::kArray, element, length);
  }
  std::vector<const Type*> members = {random_.Pick(aggregates_)};
  if (random_.Percent(20)) members = {NewLeafType()};
  for (uint32_t i = random_.Below(3); i > 0; --i) {
    members.push_back(random_.Percent(40) ? random_.Pick(aggregates_)
                                          : NewLeafType());
  }
  random_.Shuffle(members);
  return types().Struct(std::move(members));
}

// Few types, built from each other, so that there is much to copy between.
void Builder::DeclareTypes() {
  uint_ = types().Scalar(Kind::kUint);
  bool_ = types().Scalar(Kind::kBool);
  for (const uint32_t count = random_.Between(1, 4);
       aggregates_.size() < count;) {
    const Type* type = NewAggregateType();
    if (type->ScalarCount() <= kMaxScalars) aggregates_.push_back(type);
  }
  if (random_.Percent(8)) {
    // Large, and with no array.
    const Type* vector = types().Sequence(Kind::kVector, uint_, 4);
    aggregates_.push_back(types().Struct(std::vector(9, vector)));
  }
  if (!IsBasic()) DeclareNumberTypes();
}

// A type for a variable that has no layout.
const Type* Builder::PickType() {
  if (!IsBasic() && random_.Percent(25)) return random_.Pick(local_aggregates_);
  const Type* type = random_.Pick(aggregates_);
  if (uses_spec_constant_ && type->IsArray() && random_.Percent(50)) {
    return types().Sequence(Kind::kArray, type->Part(0), program_.spec_value,
                            Form::kSpecialized);
  }
  return type;
}

Layout Builder::PickLayout(bool std140) {
  if (random_.Percent(25)) {
    return std140 ? Layout::kStd140RowMajor : Layout::kStd430RowMajor;
  }
  return std140 ? Layout::kStd140 : Layout::kStd430;
}

Layout Builder::LocalLayout(const Type* type) const {
  return type->IsAggregate() && type->HoldsOnlyWords() &&
                 !type->Holds(Kind::kBool) && !type->Holds(Form::kSpecialized)
             ? local_layout_
             : Layout::kPacked;
}

// Whether a value can have this type.
bool Builder::IsWhole(const Type* type) const {
  if (type->Holds(Form::kRuntime) || type->form == Form::kDescriptors) {
    return false;
  }
  return type->form != Form::kBlock ||
         (IsSpirv() && local_layout_ == Layout::kPacked);
}

bool Builder::IsAssignable(const Type* type) const {
  return IsWhole(type) && (IsSpirv() || type->form != Form::kSpecialized);
}

Expr Builder::Declare(Variable variable) {
  variable.style = {random_.Word()};
  program_.variables.push_back(std::move(variable));
  return Read(static_cast<uint32_t>(program_.variables.size() - 1));
}

Expr Builder::DeclareGlobal(Variable variable) {
  Expr global = Declare(std::move(variable));
  program_.globals.push_back(global.value);
  return global;
}

Expr Builder::DeclareLocal(const Type* type) {
  Expr local = Declare(
      {Variable::Kind::kMemory, type, Storage::kFunction, LocalLayout(type)});
  scope_.function.locals.push_back(local.value);
  return local;
}

Expr Builder::DeclareValue(const Type* type) {
  return Declare({Variable::Kind::kValue, type, Storage::kFunction,
                  LocalLayout(type), /*writable=*/false});
}

void Builder::DeclareGlobals(Block& prologue) {
  DeclareSink();
  if (wants_address_ || random_.Percent(40)) DeclarePushConstants();
  if (random_.Percent(45)) DeclareBuffer(Storage::kUniform, false);
  if (random_.Percent(50)) DeclareBuffer(Storage::kBuffer, false);
  for (uint32_t i = random_.Pick<uint32_t>({0, 1, 1, 1, 2}); i > 0; --i) {
    DeclareBuffer(Storage::kBuffer, true);
  }
  if (globals_.empty() || random_.Percent(30)) {
    globals_.push_back({Constant(random_.Pick(aggregates_))});
  }
  BeginFunction(prologue);
  scope_.function.locals.push_back(scope_.key.value);
  program_.variables[scope_.key.value].kind = Variable::Kind::kMemory;
  // The indices in its first value must not read the key itself.
  const Expr key = std::exchange(scope_.key, {});
  prologue.push_back(Assign(key, AsUint(Leaf(PickObject().expr))));
  scope_.key = key;
  for (uint32_t i = random_.Pick<uint32_t>({0, 0, 1, 1, 2}); i > 0; --i) {
    DeclarePrivate(prologue);
  }
  if (!IsBasic() && random_.Percent(35)) DeclarePrivateNumber(prologue);
  if (random_.Percent(IsSolo() ? 15 : 55)) DeclareWorkgroup(prologue);
  random_.Shuffle(globals_);
  scope_.objects = globals_;
}

void Builder::DeclareSink() {
  const Type* sums =
      types().Sequence(Kind::kArray, uint_, program_.invocations);
  Variable sink{Variable::Kind::kMemory, types().Struct({sums}, Form::kBlock),
                Storage::kBuffer, Layout::kStd430};
  sink.binding = sink.memory = next_binding_++;
  if (random_.Percent(80)) sink.qualifier = Variable::Qualifier::kRestrict;
  sink_ = Part(DeclareGlobal(sink), 0);
  sink_ = Part(sink_, Node(Expr::Kind::kInvocation, uint_, 0));
}

void Builder::DeclareBuffer(Storage storage, bool writable) {
  using Qualifier = Variable::Qualifier;
  std::vector<const Type*> members;
  for (uint32_t i = random_.Between(1, 3); i > 0; --i) {
    const Type* member = random_.Pick(aggregates_);
    if (writable && !IsSolo()) {
      member = types().Sequence(Kind::kArray, member, program_.invocations);
    } else if (random_.Percent(30)) {
      member = types().Sequence(Kind::kArray, member, random_.Between(2, 3));
    }
    members.push_back(member);
  }
  const Type* last = members.back();
  const bool overlapped = writable && !portable_ && random_.Percent(25);
  const bool addressed =
      storage == Storage::kBuffer && wants_address_ && random_.Percent(70);
  wants_address_ &= !addressed;
  if (storage == Storage::kBuffer && !addressed && last->IsArray() &&
      random_.Percent(25)) {
    members.back() = types().Sequence(Kind::kArray, last->Part(0), last->length,
                                      Form::kRuntime);
  }

  Variable buffer{Variable::Kind::kMemory,
                  types().Struct(members, Form::kBlock), storage};
  buffer.layout =
      PickLayout(storage == Storage::kUniform || random_.Percent(20));
  // The validator misjudges the strides of row-major arrays behind an address.
  if (addressed && IsRowMajor(buffer.layout)) buffer.layout = Layout::kStd430;
  buffer.writable = writable;
  buffer.binding = buffer.memory = next_binding_++;
  if (!portable_ && !addressed && random_.Percent(12)) {
    buffer.type =
        types().Sequence(Kind::kArray, buffer.type, 2, Form::kDescriptors);
  }
  if (addressed && !overlapped) buffer.storage = Storage::kAddressed;
  if (buffer.storage == Storage::kBuffer && !overlapped) {
    buffer.qualifier = random_.Weighted<Qualifier>({{60, Qualifier::kRestrict},
                                                    {28, Qualifier::kNone},
                                                    {6, Qualifier::kCoherent},
                                                    {6, Qualifier::kVolatile}});
  }
  const Expr first = DeclareGlobal(buffer);
  ShareBlock(first, writable);
  if (!overlapped) return;

  const Type* twin = types().Struct(members, Form::kBlock);
  buffer.type = buffer.type->IsArray() ? types().Sequence(Kind::kArray, twin, 2,
                                                          Form::kDescriptors)
                                       : twin;
  if (addressed) buffer.storage = Storage::kAddressed;
  if (addressed || random_.Percent(60)) buffer.binding = next_binding_++;
  buffer.writable = random_.Percent(50);
  const Expr second = DeclareGlobal(buffer);
  ShareBlock(second, true);
  twins_[first.value] = second.value;
  twins_[second.value] = first.value;
}

// Offers a buffer to the code. If `is_written`, through this name or another,
// each invocation keeps to its own elements.
void Builder::ShareBlock(const Expr& block, bool is_written) {
  const bool writable = IsWritable(block);
  const auto one_block = [&] {
    return block.type->IsArray() ? RandomPart(block) : block;
  };
  const Type* type = program_.RootOf(block)->BlockType();
  if (type->Holds(Form::kRuntime)) runtime_blocks_.push_back(one_block());
  if (IsSolo() || !is_written) {
    globals_.push_back({block, writable});
    return;
  }
  for (uint32_t i = 0; i < type->length; ++i) {
    const Expr member = Part(one_block(), i);
    globals_.push_back(
        {Part(member, Node(Expr::Kind::kInvocation, uint_, 0)), writable});
    if (program_.barriers_order_buffers) exchanged_.push_back(member);
  }
}

void Builder::DeclarePushConstants() {
  std::vector<const Type*> members = {uint_};
  if (wants_address_) {
    members.insert(members.begin(), types().Sequence(Kind::kVector, uint_, 2));
  }
  const auto key = static_cast<uint32_t>(members.size() - 1);
  const Type* aggregate = random_.Pick(aggregates_);
  // The address, the key and padding take up to four words.
  if (SizeOf(aggregate, Layout::kStd430) + 4 <= kPushConstantWords &&
      !portable_) {
    members.push_back(aggregate);
  }
  const Expr block = DeclareGlobal(
      {Variable::Kind::kMemory, types().Struct(members, Form::kBlock),
       Storage::kPushConstant, Layout::kStd430, /*writable=*/false});
  program_.push_constants = block.value;
  uniform_key_ = Part(block, key);
  if (members.size() > key + 1) globals_.push_back({Part(block, key + 1)});
}

void Builder::DeclarePrivate(Block& prologue) {
  const Type* type = PickType();
  Variable variable{Variable::Kind::kMemory, type, Storage::kPrivate,
                    LocalLayout(type)};
  if (type->form == Form::kPlain && random_.Percent(40)) {
    variable.initializer = Constant(type);
  }
  const Expr global = DeclareGlobal(variable);
  if (!variable.initializer) AddFill(prologue, global);
  globals_.push_back({global, random_.Percent(70)});
}

void Builder::DeclarePrivateNumber(Block& prologue) {
  Variable variable{Variable::Kind::kMemory, PickNumberType(),
                    Storage::kPrivate};
  if (random_.Percent(50)) variable.initializer = EdgeConstant(variable.type);
  const Expr global = DeclareGlobal(variable);
  if (!variable.initializer) {
    prologue.push_back(Assign(global, NumberOperand(global.type)));
  }
  global_numbers_.push_back({global, true});
  scope_.numbers.push_back({global, true});
}

void Builder::DeclareWorkgroup(Block& prologue) {
  const Type* type = random_.Percent(30) ? uint_ : random_.Pick(aggregates_);
  const Expr tile =
      DeclareGlobal({Variable::Kind::kMemory,
                     types().Sequence(Kind::kArray, type, program_.invocations),
                     Storage::kWorkgroup});
  const Expr own = Part(tile, Node(Expr::Kind::kInvocation, uint_, 0));
  prologue.push_back(Assign(own, Value(type, 1)));
  globals_.push_back({IsSolo() ? tile : own, true});
  exchanged_.push_back(tile);
}

}  // namespace spvdirect::fuzz
