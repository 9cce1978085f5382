// what: inputs that are gathered into structs are read in place, across EmitVertex
// env: vulkan1.1 vulkan1.2
// expect: no-copy
#version 460
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec4 positions[];
layout(location = 1) in vec2 uvs[];
layout(location = 0) out vec2 uv;
struct Corner { vec4 position; vec2 uv; };

void main() {
  Corner corners[3] = Corner[](Corner(positions[0], uvs[0]), Corner(positions[1], uvs[1]),
                               Corner(positions[2], uvs[2]));
  for (int i = 0; i < 3; ++i) {
    gl_Position = corners[i].position;
    uv = corners[i].uv;
    EmitVertex();
  }
}
