// spirv-copy-bytes MODULE.spv...: prints the copy bytes of each module, one
// number a line.

#include <exception>
#include <iostream>

#include "test/support/copy_bytes.h"
#include "test/support/files.h"

int main(int argc, char** argv) {
  namespace test = spvdirect::test;
  try {
    for (int i = 1; i < argc; ++i) {
      std::cout << test::MeasureModule(test::ReadWords(argv[i])).copy_bytes()
                << '\n';
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
