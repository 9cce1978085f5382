#include "tools/vulkan/data_type.h"

#include <cstddef>
#include <cstring>

#include "tools/vulkan/formats.h"

namespace spvdirect::vulkan {
namespace {

using Kind = DataType::Kind;
using spv::Decoration;

// `next` has the path to `type`, and the location and component of its start.
// Its location ends up past `type`.
void Locate(const DataType& type, LocatedScalar& next,
            std::vector<LocatedScalar>& scalars) {
  next.location = type.Get(Decoration::Location, next.location);
  const uint32_t first_component =
      type.Get(Decoration::Component, next.component);
  if (type.kind != Kind::kScalar && type.kind != Kind::kVector) {
    for (uint32_t i = 0; i < type.length; ++i) {
      next.indices.push_back(i);
      next.component = first_component;
      Locate(type.Part(i), next, scalars);
      next.indices.pop_back();
    }
    return;
  }
  const bool is_vector = type.kind == Kind::kVector;
  const DataType& scalar = is_vector ? type.Part(0) : type;
  uint32_t component = first_component;
  for (uint32_t i = 0; i < (is_vector ? type.length : 1); ++i) {
    scalars.push_back(
        {next.indices, &scalar, next.location + component / 4, component % 4});
    if (is_vector) scalars.back().indices.push_back(i);
    component += scalar.width == 64 ? 2 : 1;
  }
  next.location += (component + 3) / 4;
}

class BlockSeeder {
 public:
  explicit BlockSeeder(std::vector<uint32_t>& words)
      : seeds_(words), words_(words) {}

  // `member` is the struct member that holds `type`: it has a matrix's layout.
  void Seed(const DataType& type, size_t offset, const DataType& member) {
    switch (type.kind) {
      case Kind::kStruct:
        for (const DataType& part : type.parts) {
          Seed(part, offset + part.Get(Decoration::Offset), part);
        }
        return;
      case Kind::kArray:
        return SeedArray(type, offset, member);
      case Kind::kMatrix:
        return SeedMatrix(type, offset, member);
      case Kind::kVector:
        return SeedScalars(type.Part(0), offset, type.length);
      case Kind::kScalar:
        return SeedScalars(type, offset, 1);
      case Kind::kOpaque:
        return;
    }
  }

 private:
  size_t size() const { return words_.size() * sizeof(uint32_t); }

  void SeedArray(const DataType& array, size_t offset, const DataType& member) {
    const size_t stride = array.Get(Decoration::ArrayStride);
    const size_t end = array.length ? offset + array.length * stride : size();
    for (; stride != 0 && offset < end && offset < size(); offset += stride) {
      Seed(array.Part(0), offset, member);
    }
  }

  void SeedMatrix(const DataType& matrix, size_t offset,
                  const DataType& member) {
    const DataType& column = matrix.Part(0);
    const bool by_rows = member.Has(Decoration::RowMajor);
    for (size_t i = 0; i < (by_rows ? column : matrix).length; ++i) {
      SeedScalars(column.Part(0),
                  offset + i * member.Get(Decoration::MatrixStride),
                  (by_rows ? matrix : column).length);
    }
  }

  void SeedScalars(const DataType& scalar, size_t offset, uint32_t count) {
    const size_t bytes = scalar.width / 8;
    for (; count > 0 && offset + bytes <= size(); --count, offset += bytes) {
      const uint32_t seed = seeds_[offset / sizeof(uint32_t)];
      if (scalar.numeric == Numeric::kFloat) {
        const double value = (seed + 1) / 512.0;
        if (bytes == 8) Write(offset, value);
        if (bytes == 4) Write(offset, static_cast<float>(value));
        if (bytes == 2) Write(offset, SeededHalf(seed, offset % 4 != 0));
      } else {
        if (bytes == 8) Write(offset, uint64_t{seed % kSmallIntegers});
        if (bytes == 4) Write(offset, seed % kSmallIntegers);
      }
    }
  }

  template <typename Value>
  void Write(size_t offset, Value value) {
    std::memcpy(reinterpret_cast<char*>(words_.data()) + offset, &value,
                sizeof(value));
  }

  const std::vector<uint32_t> seeds_;
  std::vector<uint32_t>& words_;
};

}  // namespace

std::vector<LocatedScalar> LocateScalars(const DataType& variable) {
  std::vector<LocatedScalar> scalars;
  LocatedScalar start;
  Locate(variable, start, scalars);
  return scalars;
}

void SeedByType(const DataType& block, std::vector<uint32_t>& words) {
  BlockSeeder(words).Seed(block, 0, block);
}

}  // namespace spvdirect::vulkan
