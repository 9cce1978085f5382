// --rename-conflicts. SPIR-V refers to things by id, so its names may be
// anything; source refers to them by name. This pass changes the names that
// would not resolve to their declaration there:
//
//   float main(float float4)      =>      float main_1(float float4_1)
//
// In each scope, the declarations that can keep their names claim them first.
// New names come after that, so that one renaming never forces another.

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/cross/global_mentions.h"
#include "passes/cross/name_rules.h"
#include "passes/cross/scopes.h"
#include "passes/ir/module_index.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/source_passes.h"

namespace spvdirect {
namespace {

using Kind = Declaration::Kind;

struct RenamePlan {
  std::unordered_map<NameTarget, std::string> new_names;
  std::vector<Remark> conflicts;  // Among the names that must stay.
};

std::vector<Scope> InnerScopes(const ModuleIndex& module,
                               const NameTable& names, const NameRules& rules,
                               const Scope& globals) {
  std::vector<Scope> scopes;
  for (const Declaration& global : globals.declarations) {
    if (global.kind == Kind::kStruct || global.kind == Kind::kBlock) {
      scopes.push_back(StructScope(module, names, global));
    }
  }
  for (const Function& function : *module.context()->module()) {
    scopes.push_back(FunctionScope(function, names));
    AddDerivedParameters(module, names, rules, scopes.back());
  }
  return scopes;
}

class Planner {
 public:
  Planner(const NameRules& rules, const NameTable& names,
          const GlobalMentions& mentions)
      : rules_(rules), names_(names), mentions_(mentions) {}

  RenamePlan Run(const Scope& globals,
                 const std::vector<Scope>& inner_scopes) && {
    NameSet global_names = NamesIn(globals);
    NameSet all_names = global_names;
    for (const Scope& scope : inner_scopes) all_names.merge(NamesIn(scope));

    NameSupply unused_anywhere(rules_, std::move(all_names));
    globals_ = Resolve(globals, unused_anywhere);
    for (const auto& [target, name] : plan_.new_names) {
      global_names.insert(name);
    }
    NameSupply unused_globally(rules_, std::move(global_names));
    for (const Scope& scope : inner_scopes) Resolve(scope, unused_globally);
    return std::move(plan_);
  }

 private:
  // Only fixed declarations ever share a name.
  using Claims =
      std::unordered_map<std::string, std::vector<const Declaration*>>;

  // Plans the renamings in `scope`, and returns the names that stay.
  Claims Resolve(const Scope& scope, NameSupply& supply) {
    Claims claims;
    for (const Declaration& declaration : scope.declarations) {
      if (!declaration.fixed || declaration.name.empty()) continue;
      // What is derived from a parameter follows that parameter's new name.
      const auto objection = scope.site == NameSite::kFunction
                                 ? std::nullopt
                                 : Check(declaration, scope, claims);
      if (objection) {
        Report(declaration, scope, *objection);
      }
      claims[declaration.name].push_back(&declaration);
    }
    ScopeNamer namer(supply, NamesIn(scope));
    for (const Declaration& declaration : scope.declarations) {
      if (declaration.fixed || declaration.name.empty()) continue;
      if (!Check(declaration, scope, claims)) {
        claims[declaration.name].push_back(&declaration);
        continue;
      }
      const std::string name = namer.Take(declaration.name);
      for (const NameTarget target : declaration.targets) {
        plan_.new_names[target] = name;
      }
    }
    return claims;
  }

  std::optional<Objection> Check(const Declaration& declaration,
                                 const Scope& scope,
                                 const Claims& claims) const {
    if (declaration.kind == Kind::kBuiltIn) return std::nullopt;
    const NameSite site = declaration.kind == Kind::kEntryPoint
                              ? NameSite::kEntryPoint
                              : scope.site;
    if (declaration.kind != Kind::kDerived) {
      if (auto objection = rules_.Check(declaration.name, site)) {
        return objection;
      }
    }
    const auto claim = claims.find(declaration.name);
    if (claim != claims.end() &&
        !MayShareName(declaration, *claim->second.front())) {
      return Objection{"duplicate-name", "is declared twice in one scope"};
    }
    if (HidesGlobal(declaration.name, scope)) {
      return Objection{"hides-global", "hides a global that its scope uses"};
    }
    return std::nullopt;
  }

  // Each entry point is printed by itself, and a block's name only has to be
  // unique in its own interface, which SPIRV-Cross ensures.
  static bool MayShareName(const Declaration& a, const Declaration& b) {
    return a.kind == b.kind &&
           (a.kind == Kind::kEntryPoint || a.kind == Kind::kBlock);
  }

  bool HidesGlobal(const std::string& name, const Scope& scope) const {
    // Members are reached through their struct, except in the C++ dialects.
    if (scope.site == NameSite::kStruct &&
        !rules_.Includes(SourceLanguage::kHlsl) &&
        !rules_.Includes(SourceLanguage::kMsl)) {
      return false;
    }
    const auto claim = globals_.find(name);
    if (claim == globals_.end()) return false;
    // Where fixed globals share the name, stay clear of them all.
    if (claim->second.size() > 1 && scope.site == NameSite::kFunction &&
        claim->second.back()->kind != Kind::kEntryPoint) {
      return true;
    }
    return mentions_.Include(scope.owner, *claim->second.front());
  }

  void Report(const Declaration& declaration, const Scope& scope,
              const Objection& objection) {
    Remark remark;
    remark.kind = Remark::Kind::kNameConflict;
    remark.name = declaration.name;
    if (const std::string& owner = names_.Of(scope.owner); !owner.empty()) {
      remark.name = owner + "." + declaration.name;
    }
    // An entry point has its name from two places.
    if (!reported_.insert(remark.name + " " + objection.reason_id).second) {
      return;
    }
    remark.reason_id = objection.reason_id;
    remark.reason = "`" + declaration.name + "` " + objection.reason;
    remark.hint = "the host sees this name: change it in the shader's source";
    plan_.conflicts.push_back(std::move(remark));
  }

  const NameRules& rules_;
  const NameTable& names_;
  const GlobalMentions& mentions_;
  Claims globals_;
  NameSet reported_;
  RenamePlan plan_;
};

class RenameConflictsPass : public EditingPass {
 public:
  RenameConflictsPass(std::vector<SourceLanguage> languages,
                      RemarkConsumer remarks)
      : rules_(std::move(languages)), remarks_(std::move(remarks)) {}

  const char* name() const override { return "rename-conflicts"; }

  bool Edit(Editor& editor) override {
    const ModuleIndex& module = editor.module();
    const NameTable& names = module.names();
    const Scope globals = ModuleScope(module, names, rules_);
    const GlobalMentions mentions(module, globals);

    const RenamePlan plan =
        Planner(rules_, names, mentions)
            .Run(globals, InnerScopes(module, names, rules_, globals));

    editor.Rename(plan.new_names);
    if (remarks_) {
      for (const Remark& conflict : plan.conflicts) remarks_(conflict);
    }
    return !plan.new_names.empty();
  }

 private:
  NameRules rules_;
  RemarkConsumer remarks_;
};

}  // namespace

spvtools::Optimizer::PassToken CreateRenameConflictsPass(
    const std::vector<SourceLanguage>& languages, RemarkConsumer remarks) {
  return spvtools::Optimizer::PassToken(
      std::make_unique<RenameConflictsPass>(languages, std::move(remarks)));
}

}  // namespace spvdirect
