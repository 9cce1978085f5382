// what: no shader call writes a uniform block or the shader record
// env: vulkan1.2
// expect: no-copy
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) uniform Lights { vec4 lights[16]; };
layout(shaderRecordEXT) buffer Record { vec4 tints[8]; };
layout(location = 0) rayPayloadInEXT vec4 color;

vec4 tint(vec4 all[8]) { return all[gl_PrimitiveID & 7]; }

void main() {
  vec4 seen[16] = lights;
  color = tint(tints);
  traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0.0, vec3(1), 9.0, 0);
  color *= seen[gl_PrimitiveID & 15];
}
