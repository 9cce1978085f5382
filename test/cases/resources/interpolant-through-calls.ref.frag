#version 460
layout(location = 0) in vec4 near;
layout(location = 1) in vec4 far;
layout(location = 0) out vec4 color;

void main() {
  vec2 offset = vec2(3, -2) / 16;
  color = vec4(interpolateAtOffset(near, offset).xy, interpolateAtOffset(far, offset).zw);
}
