#version 460
layout(binding = 0) uniform texture2DArray day;
layout(binding = 1) uniform texture2DArray night;
layout(binding = 2) uniform sampler filtering;
layout(binding = 3) uniform Settings { uint hour; };
layout(location = 0) in vec3 uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 bright = texture(sampler2DArray(day, filtering), uv * 8, 1);
  vec4 dark = texture(sampler2DArray(night, filtering), uv * 8, 1);
  color = hour > 1 ? dark : bright;
}
