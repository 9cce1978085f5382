// what: the flags change the result, and the harness must notice
// env: vulkan1.2
// flags: --set-spec-const-default-value=0:2
// expect: same
#version 460
layout(constant_id = 0) const uint kStep = 1;
layout(binding = 0) buffer Results { uint results[]; };

void main() {
  results[0] += kStep;
}
