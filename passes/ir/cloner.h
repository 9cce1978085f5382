// Copies functions, and changes their signatures.

#ifndef SPIRV_DIRECT_PASSES_IR_CLONER_H_
#define SPIRV_DIRECT_PASSES_IR_CLONER_H_

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/ir/editor.h"

namespace spvdirect {

class Cloner {
 public:
  explicit Cloner(Editor& editor) : editor_(editor) {}

  struct Clone {
    Function* function;
    // For each parameter of the original. The caller replaces the dropped ones.
    std::vector<Id> parameters;
  };

  // With the original's decorations, names and debug information, but without
  // its linkage. Its name ends in `suffix`.
  Clone Copy(Function& original, const std::string& suffix,
             const std::vector<bool>& dropped_parameters = {});

  uint64_t instructions_cloned() const { return instructions_cloned_; }

  // For a new function; empty if `original` is.
  std::string UniqueName(const std::string& original,
                         const std::string& suffix);

 private:
  Editor& editor_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, uint32_t> last_number_;
  uint64_t instructions_cloned_ = 0;
};

Id AddParameter(Editor& editor, Function& function, Id type,
                const std::string& name);

// Gives `function` the type that its parameters and `result_type` make.
void SetSignature(Editor& editor, Function& function, Id result_type);

// Takes back promises such as Pure, which the function no longer keeps.
void DropControl(Function& function, spv::FunctionControlMask control);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CLONER_H_
