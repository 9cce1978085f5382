// What an application can see of a module, which no pass may change.

#ifndef SPIRV_DIRECT_TEST_HARNESS_HOST_VIEW_H_
#define SPIRV_DIRECT_TEST_HARNESS_HOST_VIEW_H_

#include <set>

#include "test/support/files.h"

namespace spvdirect::test {

struct HostView {
  uint32_t version = 0;
  std::set<uint32_t> capabilities;
  // Entry points, and the decorations that bind, locate, specialize or link
  // something. Each is its opcode and operands, less the ids.
  std::multiset<Words> declarations;
};

HostView ReadHostView(const Words& module);

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_HARNESS_HOST_VIEW_H_
