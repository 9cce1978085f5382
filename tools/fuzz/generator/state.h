// The evaluator's variables and buffers. They remember who accessed each word
// since the last barrier, to find races.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_STATE_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_STATE_H_

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "tools/fuzz/generator/program.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

class State {
 private:
  struct Word;
  using Memory = std::vector<Word>;

 public:
  using Scalar = std::optional<uint64_t>;  // Empty if undefined.
  using Value = std::vector<Scalar>;
  using Lanes = uint32_t;  // One bit for each invocation.

  struct Place {
    Memory* memory = nullptr;
    Region region;
    Storage storage = Storage::kFunction;

    Place Part(uint32_t i) const;
  };

  State(const Program& program, const vulkan::Job& job);

  // Gives a variable its memory. That is undefined unless the job fills it.
  const Place& Declare(uint32_t variable, uint32_t lane);
  // Nothing recurses, so a variable has one place in each invocation.
  Place& PlaceOf(uint32_t variable, uint32_t lane) {
    return invocations_[lane].places[variable];
  }

  // These fail on a race, and a store also if the host would see bits that are
  // not determined.
  bool Load(const Place& place, uint32_t lane, Value& value);
  bool Store(const Place& place, uint32_t lane, const Value& value);
  void Barrier();

  vulkan::Buffers ChangedBuffers() const;

 private:
  struct Word {
    Scalar bits;
    Lanes readers = 0;
    Lanes writers = 0;
  };

  // Both are indexed by variable.
  struct Invocation {
    std::vector<Memory> memories;
    std::vector<Place> places;
  };

  const Program& program_;
  const vulkan::Job& job_;
  Memory push_constants_;
  std::vector<Memory> buffers_;  // In the order of their slots.
  std::map<vulkan::Slot, size_t> buffer_numbers_;
  std::vector<Memory> workgroup_;
  std::vector<Invocation> invocations_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_STATE_H_
