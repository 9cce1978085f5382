// Advances particles that leave a trail: forces, collisions with planes, and
// size and colour from their emitter's curves.
#version 460
layout(local_size_x = 64) in;

const uint kTrailLength = 6u;
const uint kCurveKeys = 8u;
const uint kEmitters = 4u;
const uint kAttractors = 4u;
const uint kPlanes = 3u;
const float kTimeStep = 1.0 / 64.0;

struct Particle {
  vec3 position;
  float age;
  vec3 velocity;
  float size;
  vec4 color;
  vec4 trail[kTrailLength];
};

struct Curve {
  vec4 keys[kCurveKeys];
};

struct Emitter {
  vec3 origin;
  float drag;
  Curve color;
  Curve size;
};

struct World {
  vec3 gravity;
  vec4 attractors[kAttractors];  // The position, and the strength in w.
  vec4 planes[kPlanes];
};

layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) uniform Effect {
  World world;
  Emitter emitters[kEmitters];
};

Emitter emitter_of(uint particle) {
  return emitters[particle % kEmitters];
}

vec4 evaluate(Curve curve, float t) {
  float place = clamp(t, 0.0, 1.0) * float(kCurveKeys - 1u);
  uint key = min(uint(place), kCurveKeys - 2u);
  return mix(curve.keys[key], curve.keys[key + 1u], place - float(key));
}

vec3 acceleration(World scene, vec3 position) {
  vec3 sum = scene.gravity;
  for (uint i = 0u; i < kAttractors; ++i) {
    vec3 pull = scene.attractors[i].xyz - position;
    sum += pull * scene.attractors[i].w / (dot(pull, pull) + 0.25);
  }
  return sum;
}

void collide(inout Particle particle, vec4 planes[kPlanes]) {
  for (uint i = 0u; i < kPlanes; ++i) {
    float height = dot(planes[i], vec4(particle.position, 1.0));
    if (height < 0.0) {
      particle.position -= planes[i].xyz * height;
      particle.velocity = reflect(particle.velocity, planes[i].xyz) * 0.5;
    }
  }
}

void respawn(inout Particle particle, Emitter emitter) {
  particle.position = emitter.origin;
  particle.age = 0.0;
  for (uint i = 0u; i < kTrailLength; ++i) particle.trail[i] = vec4(emitter.origin, 0.0);
}

void advance(inout Particle particle, Emitter emitter) {
  particle.velocity += (acceleration(world, particle.position) - particle.velocity * emitter.drag) *
                       kTimeStep;
  particle.position += particle.velocity * kTimeStep;
  particle.age += kTimeStep;
  particle.color = evaluate(emitter.color, particle.age);
  particle.size = evaluate(emitter.size, particle.age).x;
}

void record_trail(inout Particle particle) {
  uint slot = uint(abs(particle.age) / kTimeStep) % kTrailLength;
  particle.trail[slot] = vec4(particle.position, particle.size);
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= particles.length()) return;

  Particle particle = particles[index];
  Emitter emitter = emitter_of(index);
  if (particle.age > 0.875) respawn(particle, emitter);
  advance(particle, emitter);
  collide(particle, world.planes);
  record_trail(particle);
  particles[index] = particle;
}
