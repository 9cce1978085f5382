#version 460
layout(location = 0) in vec4 values[4];
layout(location = 4) flat in uint chosen;
layout(location = 0) out vec4 color;

void main() {
  color = interpolateAtCentroid(values[chosen]) + interpolateAtSample(values[1], 2) +
          interpolateAtOffset(values[2], vec2(0));
}
