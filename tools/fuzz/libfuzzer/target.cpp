// The libFuzzer target: runs our passes on a module, and aborts if they fail on
// a valid one or make it invalid. Stock passes have upstream's own targets.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string_view>

#include "spirv/unified1/spirv.hpp11"
#include "tools/common/module_check.h"
#include "tools/fuzz/checker/subject.h"
#include "tools/fuzz/checker/validity.h"
#include "tools/fuzz/libfuzzer/mutator.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace spvdirect::fuzz {
namespace {

using Words = std::vector<uint32_t>;

// Past this, SPIRV-Tools spends its time on tables of unused ids.
constexpr uint32_t kMaxBound = 1 << 16;
constexpr int kBoundWord = 3;

std::vector<const Subject*> ChooseSubjects(uint32_t choice) {
  static const std::vector<Subject> subjects = [] {
    std::vector<Subject> ours;
    for (const Subject& subject : OurSubjects()) {
      if (subject.Has(Subject::kIsOursAlone)) ours.push_back(subject);
    }
    return ours;
  }();
  // These have most of the code, and so get the seeds and half the rest.
  static const Subject for_speed = SubjectFor("--direct-O");
  static const Subject for_size = SubjectFor("--direct-Os");
  if (choice >> 31 == 0) return {&for_speed, &for_size};
  return {&subjects[choice % subjects.size()]};
}

[[noreturn]] void Fail(const Subject& subject, const char* what,
                       const std::string& detail) {
  std::fprintf(stderr, "%s %s: %s\n", subject.flags.c_str(), what,
               detail.c_str());
  std::abort();
}

// Illegal pointers that the pinned validator lets through.
struct BlindSpots {
  bool has_addresses = false;     // It then checks no pointer argument.
  bool has_null_pointer = false;  // Or an undefined one.
};

BlindSpots FindBlindSpots(const Words& module) {
  using spv::Op;
  BlindSpots found;
  std::set<uint32_t> pointer_types;
  for (size_t at = tools::kHeaderWords; at < module.size();
       at += module[at] >> spv::WordCountShift) {
    const auto opcode = Op(module[at] & spv::OpCodeMask);
    if (opcode == Op::OpMemoryModel) {
      found.has_addresses =
          spv::AddressingModel(module[at + 1]) != spv::AddressingModel::Logical;
    } else if (opcode == Op::OpTypePointer) {
      const auto storage = spv::StorageClass(module[at + 2]);
      if (storage != spv::StorageClass::PhysicalStorageBuffer) {
        pointer_types.insert(module[at + 1]);
      }
    } else if (opcode == Op::OpUndef || opcode == Op::OpConstantNull) {
      found.has_null_pointer |= pointer_types.count(module[at + 1]) != 0;
    }
  }
  return found;
}

// The pinned release validates some modules that its optimizer cannot read.
bool CanLoad(spv_target_env env, const Words& module) {
  const Subject no_passes{"", [](spvtools::Optimizer&) { return true; }};
  std::string messages;
  return !no_passes.Run(module, env, messages).empty();
}

void TestSubject(const Subject& subject, spv_target_env env,
                 const Words& module, bool is_strict) {
  std::string messages;
  const Words output = subject.Run(module, env, messages);
  // Some illegal pointers cannot be legalized, and the host then reports that.
  if (!is_strict || output == module) return;
  const BlindSpots blind = FindBlindSpots(module);
  if (blind.has_null_pointer || (blind.has_addresses && output.empty())) {
    return;
  }
  if (messages.rfind("the module is damaged", 0) == 0) return;
  // Debug information that is too new for the pinned release is refused.
  if (messages.find("this module uses parts of") != std::string::npos) return;
  // The validator accepts a texture as a result, also one whose use cannot be
  // made right for a divergent choice.
  if (messages.find("invocations may choose differently") != std::string::npos)
    return;
  if (output.empty() && !CanLoad(env, module)) return;
  if (output.empty()) Fail(subject, "failed on a valid module", messages);
  const std::string error = Invalidity(output, env, true);
  if (!error.empty()) Fail(subject, "made a valid module invalid", error);
}

// Returns false if the module is not one for `env`.
bool TestIn(spv_target_env env, const Words& module) {
  const bool is_strict = Invalidity(module, env, true).empty();
  if (!is_strict && !Invalidity(module, env, false).empty()) return false;
  for (const Subject* subject : ChooseSubjects(module[kGeneratorWord]))
    TestSubject(*subject, env, module, is_strict);
  return true;
}

void Test(std::string_view bytes) {
  Words module;
  if (tools::DecodeModule(bytes, &module) || module[kBoundWord] > kMaxBound) {
    return;
  }
  // Vulkan asks more of the output, so it comes first.
  if (!TestIn(SPV_ENV_VULKAN_1_3, module)) {
    TestIn(SPV_ENV_UNIVERSAL_1_6, module);
  }
}

}  // namespace
}  // namespace spvdirect::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  spvdirect::fuzz::Test({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t max_size, unsigned int seed) {
  std::vector<uint32_t> module(size / sizeof(uint32_t));
  // Now and then, damage the bytes instead.
  if (module.empty() || seed % 16 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::memcpy(module.data(), data, module.size() * sizeof(uint32_t));
  module = spvdirect::fuzz::Mutate(module, seed);
  const size_t new_size = module.size() * sizeof(uint32_t);
  if (new_size == 0 || new_size > max_size) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::memcpy(data, module.data(), new_size);
  return new_size;
}
