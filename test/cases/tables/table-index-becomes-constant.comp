// what: a read of one table that becomes a constant may be the index into another
// env: vulkan1.2
// expect: same
#version 460
layout(local_size_x = 1) in;
layout(binding=0) buffer B { uint k, i, j; uint o[8]; };
uint a[4]; uint b[8];
void fill() {
  if (k > 500) { a[0]=2; a[1]=6; a[2]=9; a[3]=1;
     b[0]=1;b[1]=5;b[2]=7;b[3]=9;b[4]=11;b[5]=3;b[6]=8;b[7]=4; }
  else { a[0]=2; a[1]=16; a[2]=19; a[3]=11;
     b[0]=21;b[1]=25;b[2]=27;b[3]=29;b[4]=211;b[5]=23;b[6]=28;b[7]=24; }
}
void main() {
  fill();
  o[0] = b[a[0]];
  o[1] = a[j & 3];
  o[2] = b[j & 7];
}
