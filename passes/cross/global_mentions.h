// Which globals the source of a function or struct mentions by name.

#ifndef SPIRV_DIRECT_PASSES_CROSS_GLOBAL_MENTIONS_H_
#define SPIRV_DIRECT_PASSES_CROSS_GLOBAL_MENTIONS_H_

#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include "passes/cross/scopes.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

class GlobalMentions {
 public:
  GlobalMentions(const ModuleIndex& module, const Scope& globals);

  // Whether `owner`, a function or struct, may mention `global`.
  bool Include(uint32_t owner, const Declaration& global) const;

 private:
  // Types and constants are also mentioned through others, at any depth. Sets
  // of a fixed size keep that linear: past 256 of them some share a bit, and a
  // local may be renamed without need.
  using Set = std::bitset<256>;

  void AddTypeOrConstant(const Instruction& inst);
  void AddFunction(const ModuleIndex& module, const Function& function);

  struct Mentioned {
    Set self;
    Set by_declaration;  // To declare a variable of this type.
    Set by_value;        // To write out this constant, or one of this type.
    Set by_body;         // Inside this function or struct.
  };

  std::unordered_map<uint32_t, Mentioned> mentioned_;
  // For each function, the variables and functions among its operands.
  std::unordered_map<uint32_t, std::unordered_set<uint32_t>> operands_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_GLOBAL_MENTIONS_H_
