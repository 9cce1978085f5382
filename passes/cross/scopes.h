// The scopes that a module has once it is printed as source, and what each of
// them declares.

#ifndef SPIRV_DIRECT_PASSES_CROSS_SCOPES_H_
#define SPIRV_DIRECT_PASSES_CROSS_SCOPES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "passes/cross/name_rules.h"
#include "passes/ir/module_index.h"

namespace spvdirect {

struct Declaration {
  enum class Kind {
    kEntryPoint,
    kFunction,
    kVariable,
    kBuiltIn,  // Printed under a name of the language's own.
    kBlock,
    kStruct,
    kConstant,
    kDerived,  // SPIRV-Cross names it after a resource or a parameter.
    kMember,
    kLocal,
  };

  Kind kind;
  std::string name;  // Empty only for a struct, whose members may have names.
  // Several for twins, which are structs that differ only in layout and are one
  // type in source, and for their members. For kDerived, the resource.
  std::vector<NameTarget> targets;
  // The host can see the name, so it must not change.
  bool fixed = false;
};

struct Scope {
  uint32_t owner = 0;  // The function or struct; 0 for the module.
  NameSite site = NameSite::kModule;
  std::vector<Declaration> declarations;  // In module order.
};

// The declared names, and the fixed ones also as SPIRV-Cross would print them.
NameSet NamesIn(const Scope& scope);

Scope ModuleScope(const ModuleIndex& module, const NameTable& names,
                  const NameRules& rules);

// `type` is a kStruct or kBlock of the module's scope.
Scope StructScope(const ModuleIndex& module, const NameTable& names,
                  const Declaration& type);

// A function is one flat scope: only the printer knows in which nested block a
// declaration will end up.
Scope FunctionScope(const Function& function, const NameTable& names);

// Adds to a function's scope the sampler parameters that SPIRV-Cross
// synthesizes.
void AddDerivedParameters(const ModuleIndex& module, const NameTable& names,
                          const NameRules& rules, Scope& scope);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_SCOPES_H_
