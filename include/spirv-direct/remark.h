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
  enum class Kind {
    kRemoved,
    kKept,
    kNameConflict,
    kWorkingArray,  // It stays, and is no copy: a stack or a sort buffer, say.
  };

  Kind kind = Kind::kRemoved;
  SourceLocation location;
  std::string function;
  std::string name;
  uint64_t bytes = 0;

  // The rest is empty for a removed copy.
  std::string reason_id;  // Stable, for tools: "may-alias".
  std::string reason;     // For people: "`dst` may overlap `src`".
  std::string blocker;    // What is in the way: "a write to `dst[i]`".
  SourceLocation blocker_location;
  std::string hint;                 // What the shader's author can do about it.
  std::string blocker_instruction;  // The blocker, disassembled.

  // These two also hold for a removed copy. The first is the callee, if the
  // copy is that of an argument.
  std::string passed_to;
  bool in_registers = false;  // A driver is expected to need no scratch memory.
};

using RemarkConsumer = std::function<void(const Remark&)>;

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_REMARK_H_
