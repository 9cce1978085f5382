// The module around the generated functions, as SPIR-V assembly:
//
//   struct Buffer { uint rows[4][4]; uint sums[4]; };
//   readonly buffer Buffer input;  // Binding 1. Every word is below 1024.
//   buffer Buffer data;            // Binding 0. Invocation i owns rows[i] and
//                                  // sums[i].
//   uint table[4] = ...;           // Private, and never written.
//   uint global[4] = ...;          // Private.
//   uint sum = ...;                // Private: a hash of all that was read.
//
// A row is %Row, and %BufferRow in a buffer. A pointer type is named for its
// storage class and pointee, as in %Private_uint.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_MODULE_TEXT_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_MODULE_TEXT_H_

#include <cstdint>
#include <string>
#include <vector>

#include "tools/fuzz/control_flow/flow_graph.h"
#include "tools/fuzz/generator/random.h"

namespace spvdirect::fuzz::control_flow {

constexpr uint32_t kRowLength = 4;  // Also the number of invocations.
constexpr uint32_t kBufferWords = kRowLength * kRowLength + kRowLength;
constexpr uint32_t kInputBound = 1024;

class ModuleText {
 public:
  // Draws the version and the decorations.
  explicit ModuleText(Random& random);

  uint32_t minor_version() const { return minor_version_; }
  std::string env_name() const;
  // The type of a row in a buffer. Before SPIR-V 1.4, which brought
  // OpCopyLogical, locals share it.
  Id BufferRow() const { return minor_version_ < 4 ? "%Row" : "%BufferRow"; }

  Id Uint(uint32_t value);
  Id PointerType(const std::string& storage_class, const Id& pointee);
  // `types` has the result's first.
  Id FunctionType(const std::vector<Id>& types);
  void AddFunction(const Id& function, const std::string& text);

  // The module, with only what the entry point %main needs.
  std::string Finish() const;

 private:
  struct Definition {
    Id id;
    std::string text;
    std::string decorations;
    bool is_in_interface = false;
  };

  // Does nothing if `id` is defined. Returns `id`.
  Id Define(const Id& id, const Operands& instruction,
            const std::vector<std::string>& decorations = {});
  void DefineVariable(const Id& id, const std::string& storage_class,
                      const Id& type, const Id& initializer,
                      const std::vector<std::string>& decorations = {});
  void DefineBuffers(Random& random);

  const uint32_t minor_version_;
  // In both, whatever an entry uses comes before it.
  std::vector<Definition> globals_;
  std::vector<Definition> functions_;
};

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_MODULE_TEXT_H_
