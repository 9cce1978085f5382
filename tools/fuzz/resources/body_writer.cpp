// Each use of a resource adds what it reads to a digest, which main publishes.

#include "tools/fuzz/resources/body_writer.h"

#include <functional>
#include <string>
#include <utility>

namespace spvdirect::fuzz::resources {
namespace {

constexpr int kValueDepth = 2;
constexpr int kStatementDepth = 2;

Id Number(size_t value) { return "%u" + std::to_string(value); }

struct Place {
  Id pointer;
  const Holder* type;
  std::string storage;
};

class BodyWriter {
 public:
  BodyWriter(ModuleWriter& module, uint32_t seed, bool is_main)
      : module_(module), random_(seed), is_main_(is_main) {}

  void Write(const std::vector<uint32_t>& statements) {
    Begin();
    const uint32_t closing_seed = random_.Word();
    for (const uint32_t seed : statements) {
      random_ = Random(seed);
      AddStatement(kStatementDepth);
    }
    random_ = Random(closing_seed);
    for (const Place& variable : variables_) {
      if (random_.Percent(40)) Observe(Load(variable), variable.type);
    }
    if (is_main_) Publish();
    Return();
    module_.AddFunction(signature_, head_ + code_);
  }

 private:
  const Holder* AnyHolder() { return random_.Pick(module_.holders()); }

  void Do(const std::string& opcode, const std::vector<Id>& operands) {
    code_ += opcode;
    for (const Id& operand : operands) code_ += " " + operand;
    code_ += "\n";
  }
  Id Emit(const std::string& opcode, const std::vector<Id>& operands) {
    Id id = module_.NewId();
    Do(id + " = " + opcode, operands);
    return id;
  }
  void Label(const Id& label) { Do((block_ = label) + " = OpLabel", {}); }
  Id Local(const Id& pointer_type, const Id& initializer = "") {
    Id id = module_.NewId();
    head_ += id + " = OpVariable " + pointer_type + " Function " + initializer +
             "\n";
    return id;
  }
  Id Load(const Place& place) {
    return Emit("OpLoad", {place.type->id(), place.pointer});
  }

  void Begin() {
    signature_.id = is_main_ ? "%main" : module_.NewId();
    for (const Holder** part :
         {&signature_.result, &signature_.by_value, &signature_.by_reference}) {
      if (!is_main_ && random_.Percent(65)) *part = AnyHolder();
    }
    if (const Holder* type = signature_.by_value) {
      parameter_ = module_.NewId();
      head_ += parameter_ + " = OpFunctionParameter " + type->id() + "\n";
    }
    if (const Holder* type = signature_.by_reference) {
      variables_.push_back({module_.NewId(), type, "Function"});
      head_ += variables_[0].pointer + " = OpFunctionParameter " +
               type->PointerIn("Function") + "\n";
    }
    head_ += (block_ = module_.NewId()) + " = OpLabel\n";
    lane_ = Emit("OpLoad", {"%uint", "%lane"});
    const Id setting =
        Emit("OpAccessChain", {"%Uniform_uint", "%settings", "%u0"});
    setting_ = Emit("OpLoad", {"%uint", setting});
    if (is_main_) {
      number_ = Local("%Function_uint", "%u2");
      row_ = Local("%Function_Row", "%zeros");
    }
    for (const Holder* type : module_.holders()) {
      if (is_main_) Do("OpStore", {type->global(), Source(type, 0)});
      if (random_.Percent(40))
        variables_.push_back({type->global(), type, "Private"});
    }
    for (const Holder* type : module_.holders()) {
      const Place local{Local(type->PointerIn("Function")), type, "Function"};
      Do("OpStore", {local.pointer, Value(type, 0)});
      variables_.push_back(local);
    }
  }

  void Publish() {
    Digest(Emit("OpLoad", {"%uint", number_}));
    const Id row = Emit("OpLoad", {"%Row", row_});
    for (uint32_t i = 0; i < kArrayLength; ++i)
      Digest(Emit("OpCompositeExtract", {"%uint", row, std::to_string(i)}));
    const Id result =
        Emit("OpAccessChain", {"%WordPointer", "%results", "%u0", lane_});
    Do("OpStore", {result, Emit("OpLoad", {"%uint", "%digest"})});
  }

  void Return() {
    if (!signature_.result) return Do("OpReturn", {});
    Do("OpReturnValue", {Value(signature_.result, 1)});
  }

  // A run-time number below `bound`.
  Id Below(uint32_t bound, bool may_diverge) {
    Id bits = Emit("OpShiftRightLogical",
                   {"%uint", setting_, Number(random_.Below(8))});
    if (!counter_.empty() && random_.Percent(50))
      bits = Emit("OpIAdd", {"%uint", bits, counter_});
    if (may_diverge && random_.Percent(60))
      bits = Emit("OpIAdd", {"%uint", bits, lane_});
    return Emit("OpUMod", {"%uint", bits, Number(bound)});
  }
  Id Index(uint32_t bound) {
    return random_.Percent(50) ? Number(random_.Below(bound))
                               : Below(bound, true);
  }
  Id Condition() { return Emit("OpIEqual", {"%bool", Below(2, true), "%u0"}); }

  // The array may be a copy of a binding, whose rules then hold for the index.
  Id TextureIndex() {
    if (random_.Percent(40)) return Number(random_.Below(kArrayLength));
    const bool non_uniform = module_.has_non_uniform() && random_.Percent(50);
    Id index = Below(kArrayLength, non_uniform);
    if (non_uniform) module_.MarkNonUniform(index);
    return index;
  }

  Id Descriptor(const Id& pointer_type, const Id& array, const Id& loaded) {
    const bool non_uniform = module_.has_non_uniform() && random_.Percent(30);
    const Id index = !non_uniform && random_.Percent(50)
                         ? Number(random_.Below(kArrayLength))
                         : Below(kArrayLength, non_uniform);
    Id id = Emit("OpAccessChain", {pointer_type, array, index});
    if (non_uniform) module_.MarkNonUniform(id);
    if (loaded.empty()) return id;
    id = Emit("OpLoad", {loaded, id});
    if (non_uniform) module_.MarkNonUniform(id);
    return id;
  }

  Id OwnWordIndex() {
    const Id first =
        Emit("OpIMul", {"%uint", lane_, Number(kWordsPerInvocation)});
    return Emit("OpIAdd", {"%uint", first, Index(kWordsPerInvocation)});
  }
  Id WordOf(const Id& buffer) {
    return Emit("OpAccessChain",
                {"%WordPointer", buffer, "%u0", OwnWordIndex()});
  }

  // A value that is made here, though its parts may come from anywhere.
  Id Source(const Holder* type, int depth) {
    const std::string which = std::to_string(random_.Below(2));
    switch (type->kind) {
      case Holder::kNumber:
        return Index(kWordsPerInvocation);
      case Holder::kBuffer:
        return random_.Percent(60) ? "%buffer" + which
                                   : Descriptor(type->id(), "%buffers", "");
      case Holder::kWord:
        for (const Holder* buffer : module_.holders()) {
          if (buffer->kind == Holder::kBuffer)
            return WordOf(depth ? Value(buffer, depth - 1) : Source(buffer, 0));
        }
        break;
      case Holder::kTexture:
        return random_.Percent(60)
                   ? Emit("OpLoad", {type->id(), "%texture" + which})
                   : Descriptor("%Bound_Texture", "%textures" + which,
                                type->id());
      case Holder::kLocal:
        if (!is_main_) return Load({type->global(), type, "Private"});
        return which == "0" ? number_
                            : Emit("OpAccessChain",
                                   {type->id(), row_, Index(kArrayLength)});
      default:
        break;
    }
    if (type->kind == Holder::kBoundArray ||
        (type->name == "Textures" && random_.Percent(40)))
      return Emit("OpLoad", {type->id(), "%textures" + which});
    std::vector<Id> operands{type->id()};
    for (const Holder* part : type->parts)
      operands.push_back(depth ? Value(part, depth - 1) : Source(part, 0));
    return Emit("OpCompositeConstruct", operands);
  }

  static bool Contains(const Holder* whole, const Holder* type, bool to_write) {
    if (whole == type) return true;
    if (to_write && whole->kind == Holder::kBoundArray) return false;
    for (const Holder* part : whole->parts) {
      if (Contains(part, type, to_write)) return true;
    }
    return false;
  }

  // The number of a part of `whole` that contains `type`.
  uint32_t PartWith(const Holder* whole, const Holder* type, bool to_write) {
    for (;;) {
      const uint32_t part = random_.Below(whole->parts.size());
      if (Contains(whole->parts[part], type, to_write)) return part;
    }
  }

  // Its pointer is empty if no variable has such a part.
  Place FindPlace(const Holder* type, bool to_write) {
    std::vector<Place> candidates;
    for (const Place& variable : variables_) {
      if (Contains(variable.type, type, to_write))
        candidates.push_back(variable);
    }
    if (candidates.empty()) return {};
    Place place = random_.Pick(candidates);
    while (place.type != type) {
      const uint32_t part = PartWith(place.type, type, to_write);
      const Id index = place.type->kind == Holder::kStruct ? Number(part)
                       : place.type->name == "Textures"    ? TextureIndex()
                                                        : Index(kArrayLength);
      place.type = place.type->parts[part];
      place.pointer =
          Emit("OpAccessChain",
               {place.type->PointerIn(place.storage), place.pointer, index});
    }
    return place;
  }

  Id Value(const Holder* type, int depth) {
    const uint32_t draw = random_.Below(depth > 0 ? 10 : 6);
    if (type->kind == Holder::kNumber) return Source(type, 0);
    if (draw < 3) {
      const Place place = FindPlace(type, false);
      if (!place.pointer.empty()) return Load(place);
    } else if (draw == 3 && signature_.by_value &&
               Contains(signature_.by_value, type, false)) {
      return Extract(parameter_, signature_.by_value, type);
    } else if (draw == 6) {
      return Choose(type, depth - 1);
    } else if (draw == 7 && !type->parts.empty() &&
               type->kind != Holder::kBoundArray) {
      const uint32_t part = random_.Below(type->parts.size());
      return Emit("OpCompositeInsert",
                  {type->id(), Value(type->parts[part], depth - 1),
                   Value(type, depth - 1), std::to_string(part)});
    } else if (draw > 7) {
      for (const Signature& callee : module_.callees()) {
        if (callee.result && Contains(callee.result, type, false))
          return Extract(Call(callee, depth - 1), callee.result, type);
      }
    }
    return Source(type, depth);
  }

  Id Extract(Id value, const Holder* whole, const Holder* type) {
    while (whole != type) {
      const uint32_t part = PartWith(whole, type, false);
      whole = whole->parts[part];
      value = Emit("OpCompositeExtract",
                   {whole->id(), value, std::to_string(part)});
    }
    return value;
  }

  Id Choose(const Holder* type, int depth) {
    if (type->IsResource() && type->kind != Holder::kTexture &&
        random_.Percent(50)) {
      return Emit("OpSelect", {type->id(), Condition(), Value(type, depth),
                               Value(type, depth)});
    }
    std::vector<Id> operands{type->id()};
    If([&] {
      operands.push_back(Value(type, depth));
      operands.push_back(block_);
      return true;
    });
    return Emit("OpPhi", operands);
  }

  // `arm` writes each of the two, and says whether it reaches the merge block.
  void If(const std::function<bool()>& arm) {
    const std::vector<Id> labels{module_.NewId(), module_.NewId()};
    const Id merge = module_.NewId();
    const Id condition = Condition();
    Do("OpSelectionMerge", {merge, "None"});
    Do("OpBranchConditional", {condition, labels[0], labels[1]});
    for (const Id& label : labels) {
      Label(label);
      if (arm()) Do("OpBranch", {merge});
    }
    Label(merge);
  }

  // Copies a place in and out, as front ends do, or passes it as it is.
  Id Call(const Signature& callee, int depth) {
    std::vector<Id> operands{callee.result ? callee.result->id() : "%void",
                             callee.id};
    if (callee.by_value) operands.push_back(Value(callee.by_value, depth));
    const Holder* type = callee.by_reference;
    if (type == nullptr) return Emit("OpFunctionCall", operands);
    const Place place = FindPlace(type, true);
    if (place.storage == "Function" && random_.Percent(50)) {
      operands.push_back(place.pointer);
      return Emit("OpFunctionCall", operands);
    }
    const Place temporary{Local(type->PointerIn("Function")), type, "Function"};
    Do("OpStore", {temporary.pointer, Value(type, depth)});
    operands.push_back(temporary.pointer);
    Id result = Emit("OpFunctionCall", operands);
    if (!place.pointer.empty() && random_.Percent(50))
      Do("OpCopyMemory", {place.pointer, temporary.pointer});
    return result;
  }

  void Digest(const Id& number) {
    const Id old = Emit("OpLoad", {"%uint", "%digest"});
    const Id scaled = Emit("OpIMul", {"%uint", old, "%u31"});
    Do("OpStore", {"%digest", Emit("OpIAdd", {"%uint", scaled, number})});
  }

  void Observe(const Id& value, const Holder* type) {
    if (type->kind == Holder::kNumber) return Digest(value);
    if (!type->IsResource()) {
      const Holder* part = random_.Pick(type->parts);
      return Observe(Extract(value, type, part), part);
    }
    if (type->kind == Holder::kTexture) {
      const Id texel = Emit("OpImageFetch", {"%uvec4", value, OwnWordIndex()});
      return Digest(Emit("OpCompositeExtract", {"%uint", texel, "0"}));
    }
    if (type->kind == Holder::kBuffer && random_.Percent(20))
      return Digest(Emit("OpArrayLength", {"%uint", value, "0"}));
    const Id word = type->kind == Holder::kBuffer ? WordOf(value) : value;
    if (type->kind != Holder::kLocal && random_.Percent(25))
      return Digest(Emit("OpAtomicIAdd", {"%uint", word, "%u1", "%u0", "%u5"}));
    Digest(Emit("OpLoad", {"%uint", word}));
    if (random_.Percent(40))
      Do("OpStore", {word, Emit("OpLoad", {"%uint", "%digest"})});
  }

  void AddLoop(int depth) {
    const Id trips = Below(3, true);
    const Id variable = Local("%Function_uint");
    const Id header = module_.NewId();
    const Id body = module_.NewId();
    const Id latch = module_.NewId();
    const Id merge = module_.NewId();
    Do("OpStore", {variable, "%u0"});
    Do("OpBranch", {header});
    Label(header);
    const Id outer =
        std::exchange(counter_, Emit("OpLoad", {"%uint", variable}));
    const Id stays = Emit("OpULessThan", {"%bool", counter_, trips});
    Do("OpLoopMerge", {merge, latch, "None"});
    Do("OpBranchConditional", {stays, body, merge});
    Label(body);
    AddStatement(depth);
    AddStatement(depth);
    Do("OpBranch", {latch});
    Label(latch);
    if (random_.Percent(20)) AddUse(0);
    Do("OpStore", {variable, Emit("OpIAdd", {"%uint", counter_, "%u1"})});
    Do("OpBranch", {header});
    Label(merge);
    counter_ = outer;
  }

  void AddUse(int depth) {
    const Holder* type = AnyHolder();
    Observe(Value(type, depth), type);
  }

  void AddStatement(int depth) {
    const uint32_t draw = random_.Below(depth > 0 ? 11 : 8);
    if (draw < 3) {
      const Holder* type = AnyHolder();
      const Id value = Value(type, kValueDepth);
      Do("OpStore", {FindPlace(type, true).pointer, value});
    } else if (draw < 5 && !module_.callees().empty()) {
      const Signature callee = random_.Pick(module_.callees());
      const Id result = Call(callee, 1);
      if (callee.result) Observe(result, callee.result);
    } else if (draw < 8) {
      AddUse(kValueDepth);
    } else if (draw < 10) {
      bool returns = !is_main_ && random_.Percent(30);
      If([&] {
        AddStatement(depth - 1);
        if (returns) Return();
        return !std::exchange(returns, false);
      });
    } else {
      AddLoop(depth - 1);
    }
  }

  ModuleWriter& module_;
  Random random_;
  bool is_main_;
  Signature signature_;
  std::vector<Place> variables_;
  std::string head_;  // Up to the last variable.
  std::string code_;
  Id block_;
  Id parameter_;  // The one by value.
  Id lane_;
  Id setting_;  // Uniform.
  Id counter_;  // Of the innermost loop.
  Id number_;   // With `row_`, what pointers to locals point into.
  Id row_;
};

}  // namespace

void WriteFunction(ModuleWriter& module, uint32_t seed,
                   const std::vector<uint32_t>& statements, bool is_main) {
  BodyWriter(module, seed, is_main).Write(statements);
}

}  // namespace spvdirect::fuzz::resources
