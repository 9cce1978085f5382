// what: an output is never a source, even where nothing writes it meanwhile
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 32
#version 460
layout(location = 0) in float weight;
layout(location = 0) out float weights[8];

void main() {
  float value = weight;
  for (int i = 0; i < 8; ++i) weights[i] = value = value * value;
  float seen[8] = weights;
  gl_Position = vec4(seen[gl_VertexIndex & 7]);
}
