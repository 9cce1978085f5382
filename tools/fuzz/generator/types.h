// The types of generated programs, and where their parts lie in memory.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_TYPES_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_TYPES_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace spvdirect::fuzz {

struct Type {
  enum class Kind {
    kUint,
    kInt,
    kBool,
    kFloat,
    kVector,
    kMatrix,
    kArray,
    kStruct
  };
  enum class Form {
    kPlain,
    kSpecialized,  // An array whose length is the specialization constant.
    kRuntime,      // An array that ends a buffer.
    kDescriptors,  // An array of buffers.
    kBlock,        // The struct of a buffer.
  };

  Kind kind = Kind::kUint;
  Form form = Form::kPlain;
  uint32_t length = 0;             // The number of parts at run time.
  std::vector<const Type*> parts;  // Members, or the one element type.
  uint32_t width = 32;             // Of a scalar, in bits.
  uint32_t number = 0;             // Unique in the program.

  bool IsScalar() const { return parts.empty(); }
  bool IsVector() const { return kind == Kind::kVector; }
  bool IsArray() const { return kind == Kind::kArray; }
  bool IsStruct() const { return kind == Kind::kStruct; }
  bool IsAggregate() const { return IsArray() || IsStruct(); }
  const Type* Part(uint32_t i) const { return parts[IsStruct() ? i : 0]; }

  // These are for scalars and vectors, and describe the components.
  const Type* Component() const { return IsScalar() ? this : parts[0]; }
  bool IsBool() const { return Component()->kind == Kind::kBool; }
  bool IsFloat() const { return Component()->kind == Kind::kFloat; }
  bool IsSigned() const { return Component()->kind == Kind::kInt; }
  bool IsInteger() const { return !IsBool() && !IsFloat(); }
  uint32_t Width() const { return Component()->width; }

  // These look at the type itself and at its parts, at any depth.
  bool Holds(const Type* other) const;
  bool Holds(Kind other) const;
  bool Holds(Form other) const;
  // Layouts count in words, so only such types can have one.
  bool HoldsOnlyWords() const;

  uint32_t ScalarCount() const;
};

// Owns types. All but structs are unique, so types compare by address.
class TypeTable {
 public:
  const Type* Scalar(Type::Kind kind, uint32_t width = 32);
  // The scalar itself if `length` is 1.
  const Type* Vector(const Type* scalar, uint32_t length);
  const Type* Sequence(Type::Kind kind, const Type* element, uint32_t length,
                       Type::Form form = Type::Form::kPlain);
  const Type* Struct(std::vector<const Type*> members,
                     Type::Form form = Type::Form::kPlain);

  // Parts come before the types that hold them.
  const std::deque<Type>& all() const { return types_; }

 private:
  const Type* Add(Type type);

  std::deque<Type> types_;
};

enum class Layout {
  kPacked,  // No layout decorations.
  kStd140,
  kStd430,
  kStd140RowMajor,
  kStd430RowMajor,
};

bool IsStd140(Layout layout);
bool IsRowMajor(Layout layout);

// All in 32-bit words. With no layout, a scalar of any width counts as one.
uint32_t AlignmentOf(const Type* type, Layout layout);
uint32_t SizeOf(const Type* type, Layout layout);
uint32_t ArrayStride(const Type* array, Layout layout);
uint32_t MatrixStride(const Type* matrix, Layout layout);
uint32_t MemberOffset(const Type* structure, uint32_t member, Layout layout);

// The words of one object within a piece of memory.
struct Region {
  const Type* type = nullptr;
  Layout layout = Layout::kPacked;
  uint32_t offset = 0;
  uint32_t component_stride = 1;  // More in a column of a row-major matrix.

  Region Part(uint32_t i) const;
  void ForEachScalar(const std::function<void(const Region&)>& visit) const;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_TYPES_H_
