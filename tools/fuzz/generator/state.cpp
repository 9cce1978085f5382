#include "tools/fuzz/generator/state.h"

#include "tools/fuzz/generator/inputs.h"
#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {

State::Place State::Place::Part(uint32_t i) const {
  Place part = *this;
  if (region.type->form == Type::Form::kDescriptors) {
    // The buffers of one binding are neighbours in `buffers_`.
    part.memory += i;
    part.region.type = region.type->Part(i);
  } else {
    part.region = region.Part(i);
  }
  return part;
}

State::State(const Program& program, const vulkan::Job& job)
    : program_(program),
      job_(job),
      workgroup_(program.variables.size()),
      invocations_(program.invocations) {
  for (const uint32_t word : job.push_constants) {
    push_constants_.push_back({word});
  }
  for (const auto& [slot, words] : job.buffers) {
    buffer_numbers_[slot] = buffers_.size();
    Memory& memory = buffers_.emplace_back();
    for (const uint32_t word : words) memory.push_back({word});
  }
  for (Invocation& invocation : invocations_) {
    invocation.memories.resize(program.variables.size());
    invocation.places.resize(program.variables.size());
  }
}

const State::Place& State::Declare(uint32_t variable, uint32_t lane) {
  const Variable& declared = program_.variables[variable];
  Place& place = PlaceOf(variable, lane);
  place = {nullptr, {declared.type, declared.layout}, declared.storage};
  if (declared.IsBuffer()) {
    place.memory = &buffers_[buffer_numbers_.at(MemoryOf(declared))];
  } else if (declared.storage == Storage::kPushConstant) {
    place.memory = &push_constants_;
  } else {
    place.memory = declared.storage == Storage::kWorkgroup
                       ? &workgroup_[variable]
                       : &invocations_[lane].memories[variable];
    place.memory->assign(SizeOf(declared.type, declared.layout), {});
  }
  return place;
}

bool State::Load(const Place& place, uint32_t lane, Value& value) {
  Lanes writers = 0;
  place.region.ForEachScalar([&](const Region& scalar) {
    Word& word = (*place.memory)[scalar.offset];
    writers |= word.writers;
    word.readers |= 1U << lane;
    value.push_back(word.bits && scalar.type->IsBool()
                        ? ScalarBits(scalar.type, *word.bits)
                        : word.bits);
  });
  return (writers & ~(1U << lane)) == 0;
}

bool State::Store(const Place& place, uint32_t lane, const Value& value) {
  Lanes users = 0;
  bool is_determined = true;
  auto next = value.begin();
  place.region.ForEachScalar([&](const Region& scalar) {
    Word& word = (*place.memory)[scalar.offset];
    users |= word.readers | word.writers;
    word.writers |= 1U << lane;
    word.bits = *next++;
    is_determined &= word.bits && !IsZeroOfEitherSign(scalar.type, *word.bits);
  });
  const bool host_sees_it =
      place.storage == Storage::kBuffer || place.storage == Storage::kAddressed;
  return (users & ~(1U << lane)) == 0 && (is_determined || !host_sees_it);
}

void State::Barrier() {
  const auto forget_accesses = [](std::vector<Memory>& memories) {
    for (Memory& memory : memories) {
      for (Word& word : memory) word.readers = word.writers = 0;
    }
  };
  forget_accesses(workgroup_);
  if (program_.barriers_order_buffers) forget_accesses(buffers_);
}

vulkan::Buffers State::ChangedBuffers() const {
  vulkan::Buffers changed;
  auto memory = buffers_.begin();
  for (const auto& [slot, initial] : job_.buffers) {
    vulkan::Words words;
    for (const Word& word : *memory++) {
      words.push_back(static_cast<uint32_t>(word.bits.value_or(0)));
    }
    if (words != initial) changed[slot] = words;
  }
  return changed;
}

}  // namespace spvdirect::fuzz
