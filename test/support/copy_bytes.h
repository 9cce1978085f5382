// Measures how much array copying a module does. It shares no code with the
// passes, so that it can judge them.

#ifndef SPIRV_DIRECT_TEST_SUPPORT_COPY_BYTES_H_
#define SPIRV_DIRECT_TEST_SUPPORT_COPY_BYTES_H_

#include <cstdint>
#include <vector>

namespace spvdirect::test {

struct Measure {
  // The size of each Function or Private variable that holds an array and is
  // written, or repeats the initializer of another.
  uint64_t local_bytes = 0;
  // The size of each value that holds an array and is loaded, stored or copied
  // whole.
  uint64_t moved_bytes = 0;
  uint32_t functions = 0;

  uint64_t copy_bytes() const { return local_bytes + moved_bytes; }
};

Measure MeasureModule(const std::vector<uint32_t>& module);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_SUPPORT_COPY_BYTES_H_
