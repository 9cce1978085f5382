// Deferred shading: a cascaded sun, the point lights of the pixel's tile, and
// ambient light from spherical harmonics.
#version 460
layout(local_size_x = 64) in;

const uint kMaxLights = 16u;
const uint kLightsPerTile = 6u;
const uint kCascades = 4u;
const float kPi = 3.14159265;

struct Surface {
  vec3 position;
  float roughness;
  vec3 normal;
  float metalness;
  vec3 albedo;
  float occlusion;
};

struct PointLight {
  vec3 position;
  float radius;
  vec3 color;
  float intensity;
};

struct Sun {
  vec3 direction;
  vec3 color;
  vec4 cascades[kCascades];  // The centre, and the radius in w.
  vec4 tints[kCascades];
};

struct Lighting {
  Sun sun;
  PointLight lights[kMaxLights];
  vec4 harmonics[9];
};

struct Tile {
  uint count;
  uint lights[kLightsPerTile];
};

layout(binding = 0) writeonly buffer Target { vec4 radiance[]; };
layout(binding = 1) readonly buffer GBuffer { Surface surfaces[]; };
layout(binding = 2) readonly buffer Tiles { Tile tiles[]; };
layout(binding = 3) uniform Frame {
  vec3 eye;
  Lighting lighting;
} frame;

vec3 direction_of(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-8));
}

vec3 brdf(Surface surface, vec3 view, vec3 light) {
  vec3 halfway = direction_of(view + light);
  float n_l = max(dot(surface.normal, light), 0.0);
  float n_h = clamp(dot(surface.normal, halfway), 0.0, 1.0);
  float alpha = max(surface.roughness * surface.roughness, 0.05);
  float spread = n_h * n_h * (alpha * alpha - 1.0) + 1.0;
  float distribution = alpha * alpha / (kPi * spread * spread);
  vec3 specular = mix(vec3(0.04), surface.albedo, surface.metalness);
  return (surface.albedo * (1.0 - surface.metalness) + specular * distribution) * n_l;
}

uint cascade_of(Sun sun, vec3 position) {
  for (uint i = 0u; i < kCascades - 1u; ++i) {
    if (distance(position, sun.cascades[i].xyz) < abs(sun.cascades[i].w) * 2.0) return i;
  }
  return kCascades - 1u;
}

vec3 shade_sun(Sun sun, Surface surface, vec3 view) {
  vec3 tint = sun.tints[cascade_of(sun, surface.position)].rgb;
  return brdf(surface, view, direction_of(-sun.direction)) * sun.color * tint;
}

vec3 shade_point(PointLight light, Surface surface, vec3 view) {
  vec3 to_light = light.position - surface.position;
  float falloff = light.intensity / (dot(to_light, to_light) + abs(light.radius) + 0.01);
  return brdf(surface, view, direction_of(to_light)) * light.color * falloff;
}

vec3 irradiance(vec4 harmonics[9], vec3 n) {
  float basis[9] = float[](1.0, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0,
                           n.x * n.z, n.x * n.x - n.y * n.y);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 9; ++i) sum += harmonics[i].rgb * basis[i];
  return max(sum, 0.0);
}

vec3 shade(Lighting lighting, Tile tile, Surface surface, vec3 view) {
  vec3 color = shade_sun(lighting.sun, surface, view);
  for (uint i = 0u; i < min(tile.count, kLightsPerTile); ++i) {
    color += shade_point(lighting.lights[tile.lights[i] % kMaxLights], surface, view);
  }
  return color + irradiance(lighting.harmonics, surface.normal) * surface.albedo * surface.occlusion;
}

void main() {
  uint pixel = gl_GlobalInvocationID.x;
  if (pixel >= surfaces.length()) return;

  Surface surface = surfaces[pixel];
  surface.normal = direction_of(surface.normal);
  vec3 view = direction_of(frame.eye - surface.position);
  radiance[pixel] = vec4(shade(frame.lighting, tiles[pixel / 16u], surface, view), 1.0);
}
