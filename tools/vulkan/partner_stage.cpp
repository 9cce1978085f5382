#include "tools/vulkan/partner_stage.h"

#include <map>
#include <optional>
#include <set>
#include <string>

#include "spirv-tools/libspirv.hpp"
#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {
namespace {

using spv::Decoration;
using std::to_string;
using Kind = DataType::Kind;

struct BuiltIn {
  const char* name;
  const char* capability;
  uint32_t first_word;
};

// The built-in outputs of a vertex shader that a geometry shader can read.
std::optional<BuiltIn> ReadableBuiltIn(const DataType& variable) {
  switch (spv::BuiltIn{variable.Get(Decoration::BuiltIn, ~0U)}) {
    case spv::BuiltIn::Position:
      return BuiltIn{"Position", "Shader", kPositionWord};
    case spv::BuiltIn::PointSize:
      return BuiltIn{"PointSize", "GeometryPointSize", kPointSizeWord};
    case spv::BuiltIn::ClipDistance:
      return BuiltIn{"ClipDistance", "ClipDistance", kClipDistanceWord};
    case spv::BuiltIn::CullDistance:
      return BuiltIn{"CullDistance", "CullDistance", kCullDistanceWord};
    default:
      return std::nullopt;
  }
}

DataType Scalar(Numeric numeric, uint32_t width = 32) {
  return {Kind::kScalar, numeric, width};
}

DataType Repeated(Kind kind, const DataType& part, uint32_t length) {
  return {kind, part.numeric, 0, length, {part}};
}

// Builds a module with one function, as assembly.
class StageWriter {
 public:
  // `vertex_index` names the built-in that numbers the vertices.
  StageWriter(const Interface& interface, const std::string& vertex_index)
      : uint_(Type(Scalar(Numeric::kUnsigned))) {
    const std::string words = Declare("OpTypeRuntimeArray " + uint_);
    const std::string block = NewGlobal("OpTypeStruct " + words);
    buffer_ = NewGlobal("OpVariable " + Pointer("StorageBuffer", block) +
                        " StorageBuffer");
    Decorate(words, "ArrayStride 4");
    Decorate(block, "Block");
    decorations_ += "OpMemberDecorate " + block + " 0 Offset 0\n";
    Decorate(buffer_, "DescriptorSet 0");
    Decorate(buffer_, "Binding " + to_string(interface.varyings_binding));

    const std::string index = Variable("Input", Scalar(Numeric::kUnsigned));
    Decorate(index, "BuiltIn " + vertex_index);
    vertex_ = Compute("OpLoad", uint_, index);
    first_word_ = Compute("OpIMul", uint_, vertex_ + " " + Uint(kVaryingWords));
  }

  const std::string& uint() const { return uint_; }
  const std::string& vertex() const { return vertex_; }

  void Require(const std::string& capability) {
    capabilities_.insert(capability);
  }
  void Decorate(const std::string& id, const std::string& decoration) {
    decorations_ += "OpDecorate " + id + " " + decoration + "\n";
  }

  std::string Constant(const std::string& type, const std::string& literal) {
    return Declare("OpConstant " + type + " " + literal);
  }
  std::string Uint(uint32_t value) { return Constant(uint_, to_string(value)); }

  std::string Type(const DataType& type) {
    const std::string length = " " + to_string(type.length);
    switch (type.kind) {
      case Kind::kScalar:
        return ScalarType(type);
      case Kind::kVector:
        return Declare("OpTypeVector " + Type(type.Part(0)) + length);
      case Kind::kMatrix:
        return Declare("OpTypeMatrix " + Type(type.Part(0)) + length);
      case Kind::kArray:
        if (type.length == 0) break;
        return Declare("OpTypeArray " + Type(type.Part(0)) + " " +
                       Uint(type.length));
      case Kind::kStruct:
        return StructType(type);
      case Kind::kOpaque:
        break;
    }
    throw Error("an input or output has a type that cannot be passed");
  }

  // With the location that `type` has.
  std::string Variable(const std::string& storage_class, const DataType& type) {
    std::string id =
        NewGlobal("OpVariable " + Pointer(storage_class, Type(type)) + " " +
                  storage_class);
    AddLocation("OpDecorate " + id, type);
    interface_ += " " + id;
    return id;
  }

  std::string Compute(const std::string& opcode, const std::string& type,
                      const std::string& operands) {
    std::string id = NewId();
    code_ += id + " = " + opcode + " " + type + " " + operands + "\n";
    return id;
  }

  void Store(const std::string& pointer, const std::string& value) {
    code_ += "OpStore " + pointer + " " + value + "\n";
  }

  // `base` is a variable, perhaps with some indices after it.
  std::string PointerTo(const LocatedScalar& scalar,
                        const std::string& storage_class, std::string base) {
    for (const uint32_t index : scalar.indices) base += " " + Uint(index);
    return Compute("OpAccessChain", Pointer(storage_class, Type(*scalar.type)),
                   base);
  }

  // A pointer to one of this vertex's words in the buffer.
  std::string Word(uint32_t word) {
    if (word >= kVaryingWords) throw Error("a location is too high");
    const std::string index =
        Compute("OpIAdd", uint_, first_word_ + " " + Uint(word));
    return Compute("OpAccessChain", Pointer("StorageBuffer", uint_),
                   buffer_ + " " + Uint(0) + " " + index);
  }

  Words Finish(const std::string& model, const std::string& modes) {
    const std::string nothing = Declare("OpTypeVoid");
    const std::string signature = Declare("OpTypeFunction " + nothing);
    std::string text;
    for (const std::string& name : capabilities_) {
      text += "OpCapability " + name + "\n";
    }
    text += "OpMemoryModel Logical GLSL450\nOpEntryPoint " + model +
            " %main \"main\"" + interface_ + "\n" + modes + decorations_ +
            globals_ + "%main = OpFunction " + nothing + " None " + signature +
            "\n%entry = OpLabel\n" + code_ + "OpReturn\nOpFunctionEnd\n";

    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
    std::string problem;
    tools.SetMessageConsumer([&](auto, auto, const auto&, const char* message) {
      problem = message;
    });
    Words module;
    if (!tools.Assemble(text, &module) || !tools.Validate(module)) {
      throw Error("cannot make a " + model + " stage: " + problem);
    }
    return module;
  }

 private:
  std::string NewId() { return "%" + to_string(++ids_); }

  std::string NewGlobal(const std::string& instruction) {
    std::string id = NewId();
    globals_ += id + " = " + instruction + "\n";
    return id;
  }

  // A type or a constant, which is declared only once.
  std::string Declare(const std::string& instruction) {
    std::string& id = declared_[instruction];
    if (id.empty()) id = NewGlobal(instruction);
    return id;
  }

  std::string Pointer(const std::string& storage_class,
                      const std::string& pointee) {
    return Declare("OpTypePointer " + storage_class + " " + pointee);
  }

  std::string ScalarType(const DataType& type) {
    const std::string width = to_string(type.width);
    const bool is_float = type.numeric == Numeric::kFloat;
    if (type.width == 64) Require((is_float ? "Float" : "Int") + width);
    if (is_float) return Declare("OpTypeFloat " + width);
    return Declare("OpTypeInt " + width +
                   (type.numeric == Numeric::kSigned ? " 1" : " 0"));
  }

  std::string StructType(const DataType& type) {
    std::string instruction = "OpTypeStruct";
    for (const DataType& member : type.parts) instruction += " " + Type(member);
    std::string id = NewGlobal(instruction);
    if (type.Has(Decoration::Block)) Decorate(id, "Block");
    for (uint32_t i = 0; i < type.length; ++i) {
      AddLocation("OpMemberDecorate " + id + " " + to_string(i), type.Part(i));
    }
    return id;
  }

  void AddLocation(const std::string& start, const DataType& type) {
    for (const auto& [decoration, name] :
         {std::pair(Decoration::Location, " Location "),
          std::pair(Decoration::Component, " Component ")}) {
      if (!type.Has(decoration)) continue;
      decorations_ += start + name + to_string(type.Get(decoration)) + "\n";
    }
  }

  uint32_t ids_ = 0;
  std::set<std::string> capabilities_ = {"Shader"};
  std::map<std::string, std::string> declared_;
  std::string interface_;
  std::string decorations_;
  std::string globals_;
  std::string code_;
  const std::string uint_;
  std::string buffer_;
  std::string vertex_;
  std::string first_word_;
};

uint32_t WordOf(const LocatedScalar& scalar) {
  return scalar.location * 4 + scalar.component;
}

// Vertex i is at the corner (i & 1, i >> 1), and at a depth of i / 4.
void WriteCorner(StageWriter& out) {
  const DataType scalar = Scalar(Numeric::kFloat);
  const DataType vector = Repeated(Kind::kVector, scalar, 4);
  const std::string real = out.Type(scalar);
  const auto scaled = [&](const std::string& integer, const char* factor,
                          const char* offset) {
    const std::string product =
        out.Compute("OpFMul", real,
                    out.Compute("OpConvertUToF", real, integer) + " " +
                        out.Constant(real, factor));
    return out.Compute("OpFAdd", real,
                       product + " " + out.Constant(real, offset));
  };
  const std::string vertex_and_one = out.vertex() + " " + out.Uint(1);
  const std::string x = scaled(
      out.Compute("OpBitwiseAnd", out.uint(), vertex_and_one), "2", "-1");
  const std::string y =
      scaled(out.Compute("OpShiftRightLogical", out.uint(), vertex_and_one),
             "2", "-1");
  const std::string z = scaled(out.vertex(), "0.25", "0");
  const std::string position = out.Variable("Output", vector);
  out.Decorate(position, "BuiltIn Position");
  out.Store(position,
            out.Compute("OpCompositeConstruct", out.Type(vector),
                        x + " " + y + " " + z + " " + out.Constant(real, "1")));
}

std::string FromWord(StageWriter& out, const DataType& scalar,
                     const std::string& word) {
  const std::string type = out.Type(scalar);
  if (scalar.numeric == Numeric::kFloat) {
    const std::string whole = out.Compute("OpConvertUToF", type, word);
    return out.Compute("OpFMul", type,
                       whole + " " + out.Constant(type, "0x1p-10"));
  }
  std::string small =
      out.Compute("OpUMod", out.uint(), word + " " + out.Uint(kSmallIntegers));
  if (scalar.width == 64) return out.Compute("OpSConvert", type, small);
  if (type == out.uint()) return small;
  return out.Compute("OpBitcast", type, small);
}

// A 64-bit value takes two words.
void StoreWords(StageWriter& out, const DataType& scalar, std::string value,
                uint32_t word) {
  if (scalar.width == 64) {
    const DataType pair =
        Repeated(Kind::kVector, Scalar(Numeric::kUnsigned), 2);
    value = out.Compute("OpBitcast", out.Type(pair), value);
    for (uint32_t half = 0; half < 2; ++half) {
      const std::string bits = out.Compute("OpCompositeExtract", out.uint(),
                                           value + " " + to_string(half));
      out.Store(out.Word(word + half), bits);
    }
    return;
  }
  if (scalar.numeric != Numeric::kUnsigned) {
    value = out.Compute("OpBitcast", out.uint(), value);
  }
  out.Store(out.Word(word), value);
}

}  // namespace

Words VertexShaderFor(const Interface& fragment_shader) {
  StageWriter out(fragment_shader, "VertexIndex");
  WriteCorner(out);
  for (const DataType& input : fragment_shader.inputs) {
    const std::string variable = out.Variable("Output", input);
    for (const LocatedScalar& scalar : LocateScalars(input)) {
      const std::string value =
          FromWord(out, *scalar.type,
                   out.Compute("OpLoad", out.uint(), out.Word(WordOf(scalar))));
      out.Store(out.PointerTo(scalar, "Output", variable), value);
    }
  }
  return out.Finish("Vertex", "");
}

Words GeometryShaderFor(const Interface& vertex_shader) {
  StageWriter out(vertex_shader, "PrimitiveId");
  out.Require("Geometry");
  for (const DataType& output : vertex_shader.outputs) {
    const std::optional<BuiltIn> built_in = ReadableBuiltIn(output);
    if (output.Has(Decoration::BuiltIn) && !built_in) continue;
    // A geometry shader's inputs are arrays over the primitive's vertices.
    DataType input = Repeated(Kind::kArray, output, 1);
    input.decorations = output.decorations;
    const std::string variable = out.Variable("Input", input);
    uint32_t built_in_word = 0;
    if (built_in) {
      out.Require(built_in->capability);
      out.Decorate(variable, std::string("BuiltIn ") + built_in->name);
      built_in_word = built_in->first_word;
    }
    for (const LocatedScalar& scalar : LocateScalars(output)) {
      const std::string pointer =
          out.PointerTo(scalar, "Input", variable + " " + out.Uint(0));
      StoreWords(out, *scalar.type,
                 out.Compute("OpLoad", out.Type(*scalar.type), pointer),
                 built_in ? built_in_word++ : WordOf(scalar));
    }
  }
  return out.Finish("Geometry",
                    "OpExecutionMode %main InputPoints\n"
                    "OpExecutionMode %main Invocations 1\n"
                    "OpExecutionMode %main OutputLineStrip\n"
                    "OpExecutionMode %main OutputVertices 1\n");
}

}  // namespace spvdirect::vulkan
