// Random choices that are the same with every compiler and standard library,
// so that a seed names one program everywhere.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_RANDOM_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_RANDOM_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace spvdirect::fuzz {

// The standard fixes its engines' output, but not its distributions'. Never
// draw twice in one argument list: compilers differ in the order.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  uint32_t Word() { return static_cast<uint32_t>(engine_()); }
  uint32_t Below(size_t bound) { return static_cast<uint32_t>(Word() % bound); }
  uint32_t Between(uint32_t low, uint32_t high) {
    return low + Below(high - low + 1);
  }
  bool Percent(uint32_t chance) { return Below(100) < chance; }

  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Below(choices.size())];
  }

  // Picks from {weight, choice} pairs.
  template <typename T>
  T Weighted(std::initializer_list<std::pair<uint32_t, T>> choices) {
    uint32_t total = 0;
    for (const auto& choice : choices) total += choice.first;
    uint32_t draw = Below(total);
    const auto* choice = choices.begin();
    for (; draw >= choice->first; ++choice) draw -= choice->first;
    return choice->second;
  }

  template <typename T>
  void Shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; --i) {
      std::swap(items[i - 1], items[Below(i)]);
    }
  }

 private:
  std::mt19937 engine_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_GENERATOR_RANDOM_H_
