// Lists the copies in a module, each with the reason why it would stay.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_FIND_COPIES_H_
#define SPIRV_DIRECT_PASSES_REMARKS_FIND_COPIES_H_

#include <vector>

#include "passes/remarks/provenance.h"
#include "spirv-direct/remark.h"

namespace spvdirect {

struct Copy {
  Ancestor ancestor;  // Of its variable, or of its value if it has none.
  Remark remark;
};

// A copy is a Function or Private variable that holds an array and is written,
// or an array that is loaded whole with no such variable involved. Working
// arrays are among them. What `provenance` does not know yet is added to it.
std::vector<Copy> FindCopies(IRContext* context, bool assume_no_alias,
                             Provenance& provenance);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_FIND_COPIES_H_
