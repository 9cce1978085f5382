#include "tools/vulkan/job.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <random>
#include <string_view>

#include "tools/vulkan/error.h"

namespace spvdirect::vulkan {
namespace {

Words RandomWords(size_t count, std::seed_seq seeds) {
  std::mt19937 random(seeds);
  Words words(count);
  for (uint32_t& word : words) word = random() % 1024;
  return words;
}

}  // namespace

uint32_t ParseNumber(const std::string& option, std::string_view text) {
  uint32_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) {
    throw Error(option + " needs a number, not '" + std::string(text) + "'");
  }
  return number;
}

const char* const kJobOptions =
    R"(  --seed N          Seed of the words in buffers, images and push constants (1).
  --groups N        Workgroups to dispatch (1).
  --words N         Size of each buffer, in 32-bit words (65536).
  --floats BINDING  Seed this binding with floats from -1 to 1.
  --typed 0|1       Seed the members of blocks by type: floats up to 2, and
                    integers below 4 (1, but 0 for compute shaders in
                    run and time).
  --entry NAME      Entry point (the first of a stage that is supported).
  --spec ID=VALUE   The 32 bits of a specialization constant, as an integer.
  --push VALUE      The next word of the push constants.
  --alias 1         Bind all writable buffers to one piece of memory, and all
                    storage images of one type to one image.
  --addresses N     Start the push constants with N buffer device addresses.
)";

std::string ToString(const Slot& slot) {
  const std::string binding = std::to_string(slot.binding);
  switch (slot.set) {
    case Slot::kAddressed:
      return "address " + binding;
    case Slot::kAttribute:
      return "attribute " + binding;
    case Slot::kColor:
      return "color " + binding;
    case Slot::kDepth:
      return "depth";
    case Slot::kVaryings:
      return "varyings";
    default:
      return std::to_string(slot.set) + "." + binding + "[" +
             std::to_string(slot.element) + "]";
  }
}

Words Job::SeededWords(const Slot& slot, size_t count) const {
  return RandomWords(count, {seed, slot.set, slot.binding, slot.element});
}

Words Job::InitialContents(const Slot& slot) const {
  const auto given = buffers.find(slot);
  if (given != buffers.end()) return given->second;
  Words words = SeededWords(slot, seeded_words);
  if (float_bindings.count(slot.binding)) {
    for (uint32_t& word : words) {
      const float value = static_cast<float>(word) / 512 - 1;
      std::memcpy(&word, &value, sizeof(word));
    }
  }
  return words;
}

Words Job::InitialPushConstants() const {
  if (push_constants.size() > kPushConstantWords ||
      addresses > kPushConstantWords / 2) {
    throw Error("push constants are limited to 256 bytes");
  }
  Words words = RandomWords(kPushConstantWords, {seed});
  std::copy(push_constants.begin(), push_constants.end(), words.begin());
  return words;
}

Job ParseJob(const std::vector<std::string>& arguments) {
  Job job;
  for (size_t i = 0; i < arguments.size(); i += 2) {
    const std::string& option = arguments[i];
    if (i + 1 == arguments.size()) throw Error(option + " needs a value");
    const std::string_view value = arguments[i + 1];
    if (option == "--seed") {
      job.seed = ParseNumber(option, value);
    } else if (option == "--groups") {
      job.groups = ParseNumber(option, value);
    } else if (option == "--words") {
      job.seeded_words = ParseNumber(option, value);
    } else if (option == "--floats") {
      job.float_bindings.insert(ParseNumber(option, value));
    } else if (option == "--typed") {
      job.seeds_by_type = ParseNumber(option, value) != 0;
    } else if (option == "--entry") {
      job.entry_point = value;
    } else if (option == "--spec") {
      const size_t equals = value.find('=');
      if (equals == std::string_view::npos) {
        throw Error("--spec needs ID=VALUE");
      }
      job.spec_constants[ParseNumber(option, value.substr(0, equals))] =
          ParseNumber(option, value.substr(equals + 1));
    } else if (option == "--push") {
      job.push_constants.push_back(ParseNumber(option, value));
    } else if (option == "--alias") {
      job.alias_all = ParseNumber(option, value) != 0;
    } else if (option == "--addresses") {
      job.addresses = ParseNumber(option, value);
    } else {
      throw Error("unknown option " + option);
    }
  }
  return job;
}

std::string DescribeDifference(const Buffers& expected, const Buffers& actual) {
  for (const auto& [slot, words] : actual) {
    if (!expected.count(slot)) return ToString(slot) + " is not expected";
  }
  for (const auto& [slot, wanted] : expected) {
    const auto found = actual.find(slot);
    if (found == actual.end()) return ToString(slot) + " is missing";
    const Words& got = found->second;
    if (got.size() != wanted.size()) return ToString(slot) + " differs in size";
    const auto [left, right] =
        std::mismatch(wanted.begin(), wanted.end(), got.begin());
    if (left != wanted.end()) {
      return ToString(slot) + " word " + std::to_string(left - wanted.begin()) +
             " is " + std::to_string(*right) + ", not " + std::to_string(*left);
    }
  }
  return "";
}

}  // namespace spvdirect::vulkan
