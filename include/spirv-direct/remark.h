// What the passes report about each copy, and about names they may not change.

#ifndef SPIRV_DIRECT_REMARK_H_
#define SPIRV_DIRECT_REMARK_H_

#include <cstdint>
#include <functional>
#include <string>

namespace spvdirect {

struct SourceLocation {
  std::string file;   // Empty where the module does not say.
  uint32_t line = 0;  // 0 where the module does not say.
};

struct Remark {
  enum class Kind { kRemoved, kKept, kNameConflict };

  Kind kind = Kind::kRemoved;
  SourceLocation location;
  std::string function;
  std::string name;
  uint64_t bytes = 0;

  // The rest is empty for a removed copy.
  std::string reason_id;  // Stable, for tools: "may-alias".
  std::string reason;     // For people: "`dst` may overlap `src`".
  std::string blocker;    // The instruction in the way, disassembled.
  SourceLocation blocker_location;
  std::string hint;  // What the shader's author can do about it.
};

using RemarkConsumer = std::function<void(const Remark&)>;

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_REMARK_H_
