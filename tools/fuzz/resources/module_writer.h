// The declarations of a resource program, as assembly text.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_MODULE_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_MODULE_WRITER_H_

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "tools/fuzz/generator/random.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz::resources {

using Id = std::string;

constexpr uint32_t kInvocations = 4;
// Each invocation has its own words in each buffer, so that none races.
constexpr uint32_t kWordsPerInvocation = 8;
constexpr uint32_t kArrayLength = 3;

struct Holder {
  enum Kind {
    kNumber,
    kBuffer,   // A pointer to a whole storage buffer.
    kWord,     // A pointer into one.
    kTexture,  // A texel buffer.
    kLocal,    // A pointer into a local of main.
    kStruct,
    kArray,
    kBoundArray,  // Of textures, and only ever a copy of a binding.
  };

  Kind kind;
  std::string name;
  std::vector<const Holder*> parts;

  bool IsResource() const { return kind != kNumber && parts.empty(); }
  Id id() const { return "%" + name; }
  Id PointerIn(const std::string& storage) const {
    return "%" + storage + "_" + name;
  }
  // The Private variable of this type.
  Id global() const { return "%global_" + name; }
};

struct Signature {
  Id id;
  const Holder* result = nullptr;
  const Holder* by_value = nullptr;
  const Holder* by_reference = nullptr;
};

class ModuleWriter {
 public:
  explicit ModuleWriter(Random& random);

  static std::vector<vulkan::Slot> Slots();

  std::string env_name() const {
    return is_recent_ ? "vulkan1.2" : "vulkan1.1";
  }
  bool has_non_uniform() const { return has_non_uniform_; }
  // Each comes after its parts. None is a plain number.
  const std::vector<const Holder*>& holders() const { return holders_; }
  const std::vector<Signature>& callees() const { return callees_; }

  Id NewId() { return "%v" + std::to_string(++last_id_); }
  void MarkNonUniform(const Id& id) {
    decorations_ += "OpDecorate " + id + " NonUniform\n";
  }
  // `body` starts with the parameters.
  void AddFunction(const Signature& signature, const std::string& body);
  std::string Finish() const;

 private:
  const Holder* Add(Holder::Kind kind, const std::string& name,
                    std::vector<const Holder*> parts = {});
  std::string Types() const;

  bool is_recent_;
  bool has_non_uniform_;
  bool has_buffer_blocks_;
  std::deque<Holder> all_;
  std::vector<const Holder*> holders_;
  std::vector<Signature> callees_;
  std::vector<std::string> function_types_;
  std::string decorations_;
  std::string code_;
  uint32_t last_id_ = 0;
};

}  // namespace spvdirect::fuzz::resources

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_RESOURCES_MODULE_WRITER_H_
