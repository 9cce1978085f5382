// Writes the embedded module to standard output. An engine would hand it to
// vkCreateShaderModule.

#include <stdio.h>

#include "lookup.comp.spv.h"

int main(void) {
  return fwrite(lookup_comp_spv, sizeof(lookup_comp_spv), 1, stdout) != 1;
}
