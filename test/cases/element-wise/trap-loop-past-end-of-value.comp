// what: A loop that would leave its source, where it does not run, is not spelled out as extracts past the end.
// env: vulkan1.2
// expect: same
// run: --spec 0=2
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const uint N = 4u;
layout(binding = 0) coherent buffer Data { uint done; uint five[5]; uint three[3]; uvec3 lanes[1]; uint sized[N]; } data;

void from_sized(const uint a[N]) {
  uint t[5];
  for (uint i = 0u; i < 5u; ++i) t[i] = a[i];
  data.five = t;
}

void from_short(const uint a[3]) {
  uint t[5];
  for (uint i = 0u; i < 5u; ++i) t[i] = a[i];
  data.five = t;
}

void from_vector(const uvec3 a[1]) {
  uint tail[2] = uint[2](a[0].y, a[0].z);
  uint t[3];
  for (uint i = 0u; i < 3u; ++i) t[i] = tail[i];
  data.three = t;
  tail[data.done & 1u] = 1u;
  data.done = tail[data.five[0] & 1u];
}

void main() {
  if (N > 4u) from_sized(data.sized);
  if (N > 4u) from_short(data.three);
  if (N > 4u) from_vector(data.lanes);
  data.done = 2000u;
}
