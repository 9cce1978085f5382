// Works around a fault of SPIRV-Cross: for a load or store of a whole array in
// a storage buffer, its HLSL has one loop too many. That happens to glslang's
// unoptimized output too, and would hide the faults that the tests look for.

#ifndef SPIRV_DIRECT_TEST_CROSS_BUFFER_ARRAYS_H_
#define SPIRV_DIRECT_TEST_CROSS_BUFFER_ARRAYS_H_

#include "test/support/files.h"

namespace spvdirect::test {

// Makes those accesses element by element. All names and bindings stay.
Words SplitBufferArrays(Words module);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_CROSS_BUFFER_ARRAYS_H_
