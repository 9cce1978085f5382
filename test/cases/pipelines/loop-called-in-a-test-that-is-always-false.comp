// what: a function with a loop is called in a continue construct whose back edge is never taken
// env: vulkan1.1
// expect: same
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Out { uint result; };

uint work() {
  uint last;
  for (uint i = 0u; i < 2u; i = 2u) last = 5000u;
  result = last;
  return 1u;
}

void main() {
  uint i = 0u;
  do {
  } while (i = work(), false);
}
