// what: only the small array of the struct is read later, so only it is copied
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 48
#version 460
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Record { uint large[64]; uint small[4]; };
layout(binding = 1) buffer Data { Record record; };

void main() {
  Record before = record;
  for (uint i = 0; i < 4; ++i) record.small[i] = i;
  for (uint i = 0; i < 8; ++i) results[i] = before.small[record.large[i] & 3];
}
