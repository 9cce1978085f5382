// The types of a module's buffers, inputs and outputs.

#ifndef SPIRV_DIRECT_TOOLS_VULKAN_DATA_TYPE_H_
#define SPIRV_DIRECT_TOOLS_VULKAN_DATA_TYPE_H_

#include <cstdint>
#include <map>
#include <vector>

#include "spirv/unified1/spirv.hpp11"

namespace spvdirect::vulkan {

// Shaders take their inputs for indices and trip counts without a check, so
// integers that are seeded by type stay below this.
constexpr uint32_t kSmallIntegers = 4;

enum class Numeric { kFloat, kSigned, kUnsigned };

// Each with its last operand.
using Decorations = std::map<spv::Decoration, uint32_t>;

struct DataType {
  enum class Kind { kScalar, kVector, kMatrix, kArray, kStruct, kOpaque };

  Kind kind = Kind::kOpaque;
  Numeric numeric = Numeric::kUnsigned;  // Of a scalar.
  uint32_t width = 0;                    // Of a scalar, in bits.
  uint32_t length = 0;          // Its number of parts; 0 if that is not known.
  std::vector<DataType> parts;  // A struct's members, or else the one element.
  // Its own, and those of the member or the variable that has this type.
  Decorations decorations;

  const DataType& Part(uint32_t i) const {
    return parts[kind == Kind::kStruct ? i : 0];
  }
  bool Has(spv::Decoration decoration) const {
    return decorations.count(decoration) != 0;
  }
  uint32_t Get(spv::Decoration decoration, uint32_t otherwise = 0) const {
    return Has(decoration) ? decorations.at(decoration) : otherwise;
  }
};

// One scalar of a stage's input or output variable.
struct LocatedScalar {
  std::vector<uint32_t> indices;  // From the variable to it.
  const DataType* type = nullptr;
  uint32_t location = 0;
  uint32_t component = 0;
};

// Assigns locations as Vulkan does, from the Location and Component
// decorations.
std::vector<LocatedScalar> LocateScalars(const DataType& variable);

// `words` are the contents of a buffer that holds `block`, and are below 1024.
// Makes each float member positive and at most 2, and each integer of 32 or 64
// bits less than kSmallIntegers.
void SeedByType(const DataType& block, std::vector<uint32_t>& words);

}  // namespace spvdirect::vulkan

#endif  // SPIRV_DIRECT_TOOLS_VULKAN_DATA_TYPE_H_
