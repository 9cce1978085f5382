// A hash map from ids, or other numbers that are not 0, in one flat array. The
// passes look up every operand in such a map, and std::unordered_map would
// allocate for each entry.

#ifndef SPIRV_DIRECT_PASSES_IR_ID_MAP_H_
#define SPIRV_DIRECT_PASSES_IR_ID_MAP_H_

#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

namespace spvdirect {

template <typename Value, typename Key = uint32_t>
class IdMap {
 public:
  explicit IdMap(size_t expected = 0) {
    while (Capacity() < 2 * expected) ++bits_;
    slots_.resize(Capacity());
  }

  // Null if there is none. An insertion invalidates the pointer.
  Value* Find(Key key) {
    auto& slot = slots_[SlotOf(key)];
    return slot.first != 0 ? &slot.second : nullptr;
  }
  const Value* Find(Key key) const {
    return const_cast<IdMap*>(this)->Find(key);
  }
  Value Get(Key key, Value otherwise = {}) const {
    const Value* found = Find(key);
    return found ? *found : otherwise;
  }

  Value& operator[](Key key) {
    assert(key != 0);
    if (2 * size_ >= Capacity()) Grow();
    auto& slot = slots_[SlotOf(key)];
    size_ += slot.first == 0;
    slot.first = key;
    return slot.second;
  }

 private:
  size_t Capacity() const { return size_t{1} << bits_; }

  // Fibonacci hashing, with linear probing.
  size_t SlotOf(Key key) const {
    size_t at = (key * uint64_t{0x9E3779B97F4A7C15}) >> (64 - bits_);
    while (slots_[at].first != key && slots_[at].first != 0)
      at = (at + 1) & (Capacity() - 1);
    return at;
  }

  void Grow() {
    ++bits_;
    for (auto& old : std::exchange(
             slots_, std::vector<std::pair<Key, Value>>(Capacity()))) {
      if (old.first != 0) slots_[SlotOf(old.first)] = std::move(old);
    }
  }

  int bits_ = 3;
  size_t size_ = 0;
  std::vector<std::pair<Key, Value>> slots_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_ID_MAP_H_
