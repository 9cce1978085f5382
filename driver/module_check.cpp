#include "driver/module_check.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <unordered_map>

namespace spvdirect::driver {
namespace {

uint32_t SwapBytes(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

bool LooksLikeText(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 256);
  return std::none_of(start.begin(), start.end(),
                      [](unsigned char c) { return c < '\t'; });
}

std::string VersionName(uint32_t word) {
  return std::to_string(word >> 16 & 0xff) + "." +
         std::to_string(word >> 8 & 0xff);
}

MaybeError CheckVersion(uint32_t version) {
  if ((version & 0xff0000ff) != 0 || version < 0x10000) {
    return "the module is damaged: its header has no valid version";
  }
  if (version > spv::Version) {
    return "the module is SPIR-V " + VersionName(version) +
           ", newer than the " + VersionName(spv::Version) +
           " that this build knows; build against a newer SPIRV-Tools";
  }
  return std::nullopt;
}

// Measures types as they are declared. Operands come before their users, except
// through forward pointers, which SPIRV-Tools does not follow for long either.
class TypeLimits {
 public:
  // Adds the type `id`, which is made of the types in [begin, end).
  MaybeError Add(uint32_t id, const uint32_t* begin, const uint32_t* end) {
    Size size;
    for (const uint32_t* part = begin; part < end; ++part) {
      const auto found = sizes_.find(*part);
      const Size inner = found == sizes_.end() ? Size() : found->second;
      size.depth = std::max(size.depth, inner.depth + 1);
      size.parts += inner.parts;
    }
    sizes_[id] = size;
    if (size.depth > kMaxTypeDepth) {
      return "type %" + std::to_string(id) +
             " is nested deeper than the limit of " +
             std::to_string(kMaxTypeDepth) + " levels";
    }
    if (size.parts > kMaxTypeParts) {
      return "type %" + std::to_string(id) +
             " has more nested members than the limit of " +
             std::to_string(kMaxTypeParts);
    }
    return std::nullopt;
  }

 private:
  struct Size {
    uint32_t depth = 0;
    uint64_t parts = 1;
  };
  std::unordered_map<uint32_t, Size> sizes_;
};

// Finds the longest chain of calls. A call that closes a cycle adds nothing.
class CallLimits {
 public:
  void AddCall(uint32_t caller, uint32_t callee) {
    if (callers_.empty() || callers_.back() != caller) {
      callers_.push_back(caller);
    }
    functions_[caller].callees.push_back(callee);
  }

  MaybeError Check() {
    for (const uint32_t root : callers_) {
      if (LongestChainFrom(&functions_[root]) > kMaxCallChain) {
        return "calls from function %" + std::to_string(root) +
               " are nested deeper than the limit of " +
               std::to_string(kMaxCallChain);
      }
    }
    return std::nullopt;
  }

 private:
  struct Function {
    std::vector<uint32_t> callees;  // Those not measured yet.
    uint32_t chain = 1;
    bool visited = false;
  };

  uint32_t LongestChainFrom(Function* root) {
    root->visited = true;
    std::vector<Function*> path = {root};
    while (!path.empty()) {
      Function* caller = path.back();
      if (caller->callees.empty()) {
        path.pop_back();
        continue;
      }
      Function* callee = &functions_[caller->callees.back()];
      if (!callee->visited) {
        callee->visited = true;
        path.push_back(callee);
        continue;
      }
      if (callee->callees.empty()) {
        caller->chain = std::max(caller->chain, callee->chain + 1);
      }
      caller->callees.pop_back();
    }
    return root->chain;
  }

  std::vector<uint32_t> callers_;
  std::unordered_map<uint32_t, Function> functions_;
};

MaybeError CheckInstructions(const std::vector<uint32_t>& words) {
  TypeLimits types;
  CallLimits calls;
  uint32_t function = 0;
  for (size_t at = kHeaderWords; at < words.size();) {
    const uint32_t* inst = &words[at];
    const uint32_t size = inst[0] >> spv::WordCountShift;
    if (size == 0) {
      return "the module is damaged: the instruction at word " +
             std::to_string(at) + " has no length";
    }
    if (size > words.size() - at) {
      return "the module is truncated or damaged: it ends inside the "
             "instruction at word " +
             std::to_string(at);
    }
    at += size;
    if (size < 3) continue;

    MaybeError error;
    switch (static_cast<spv::Op>(inst[0] & spv::OpCodeMask)) {
      case spv::Op::OpTypeArray:
      case spv::Op::OpTypeRuntimeArray:
        error = types.Add(inst[1], inst + 2, inst + 3);
        break;
      case spv::Op::OpTypePointer:
        error = types.Add(inst[1], inst + 3, inst + size);
        break;
      case spv::Op::OpTypeStruct:
        error = types.Add(inst[1], inst + 2, inst + size);
        break;
      case spv::Op::OpFunction:
        function = inst[2];
        break;
      case spv::Op::OpFunctionCall:
        if (size > 3) calls.AddCall(function, inst[3]);
        break;
      default:
        break;
    }
    if (error) return error;
  }
  return calls.Check();
}

}  // namespace

bool HasSpirvMagic(std::string_view bytes) {
  uint32_t first = 0;
  if (bytes.size() < sizeof(first)) return false;
  std::memcpy(&first, bytes.data(), sizeof(first));
  return first == spv::MagicNumber || SwapBytes(first) == spv::MagicNumber;
}

MaybeError DecodeModule(std::string_view bytes, std::vector<uint32_t>* words) {
  if (bytes.empty()) return "the input is empty";
  if (!HasSpirvMagic(bytes)) {
    return LooksLikeText(bytes)
               ? "the input is text, not a SPIR-V binary; compile it with "
                 "glslang, or assemble it with spirv-as"
               : "the input is not SPIR-V: it lacks the magic number";
  }
  if (bytes.size() % sizeof(uint32_t) != 0) {
    return "the module is truncated or damaged: its size, " +
           std::to_string(bytes.size()) + " bytes, is no multiple of 4";
  }
  words->resize(bytes.size() / sizeof(uint32_t));
  if (words->size() <= kHeaderWords) {
    return "the module is truncated: it ends before its first instruction";
  }
  std::memcpy(words->data(), bytes.data(), bytes.size());
  // SPIRV-Tools reads the other byte order too, but garbles its strings.
  if (words->front() != spv::MagicNumber) {
    std::transform(words->begin(), words->end(), words->begin(), SwapBytes);
  }
  if (auto error = CheckVersion((*words)[1])) return error;
  return CheckInstructions(*words);
}

}  // namespace spvdirect::driver
