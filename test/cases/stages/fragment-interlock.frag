// what: after the critical section another fragment may write the source
// env: vulkan1.1 vulkan1.2
// expect: same
// min-bytes: 64
// lacks: OpEndInvocationInterlockEXT.*OpAccessChain [^\n]* %layers
#version 460
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0) buffer Layers { float depths[16]; } layers;
layout(location = 0) flat in int chosen;
layout(location = 0) out float depth;

void main() {
  beginInvocationInterlockARB();
  float seen[16] = layers.depths;
  endInvocationInterlockARB();
  depth = seen[int(seen[0]) + chosen];
}
