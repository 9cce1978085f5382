// what: A constant index that a specialized array may lack does not become an extract or an insert, which must be in bounds.
// env: vulkan1.0 vulkan1.2
// expect: same
// run: --spec 0=2
// run: --spec 0=4
// lacks: OpComposite(Extract|Insert)
#version 450
layout(local_size_x = 1) in;
layout(constant_id = 0) const int N = 4;
layout(binding = 0) buffer Data { uint v[]; } data;

void main() {
  uint weights[N];
  weights[0] = data.v[0];
  if (N > 2) weights[2] = data.v[1];
  if (N > 3) weights[3] = data.v[2];
  data.v[3] = weights[0];
  if (N > 3) data.v[4] = weights[2] + weights[3];
}
