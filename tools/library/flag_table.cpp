#include "tools/library/flag_table.h"

#include "spirv-direct/source_passes.h"

namespace spvdirect {
namespace {

using spvtools::Optimizer;

struct PassEntry {
  Flag::Kind kind;
  const char* name;
  const char* help;
  void (*add)(Optimizer& optimizer, const Options& options);
};

template <Optimizer::PassToken (*kCreate)(const Options&)>
void AddPass(Optimizer& optimizer, const Options& options) {
  optimizer.RegisterPass(kCreate(options));
}

constexpr PassEntry kPasses[] = {
    {Flag::Kind::kLegalizingPass, "direct",
     "Legalize pointer arguments, remove array copies and clean up. Inlines "
     "nothing.",
     RegisterDirectPasses},
    {Flag::Kind::kLegalizingPass, "direct-O",
     "Legalize pointers, inline, remove array copies, simplify and delete dead "
     "code. Use it in place of -O.",
     RegisterDirectPerformancePasses},
    {Flag::Kind::kLegalizingPass, "direct-Os",
     "As --direct-O, but inline only where the module shrinks, and unroll "
     "nothing. Use it in place of -Os.",
     RegisterDirectSizePasses},
    {Flag::Kind::kLegalizingPass, "direct-variable-access",
     "Replace a pointer argument that Vulkan forbids with its run-time "
     "indices. A clone of the callee accesses the variable itself.",
     [](Optimizer& optimizer, const Options&) {
       optimizer.RegisterPass(CreateDirectVariableAccessPass());
     }},
    {Flag::Kind::kLegalizingPass, "inline-pointer-lets",
     "Replace a pointer that is kept in a value with one access chain from "
     "its root at each use.",
     [](Optimizer& optimizer, const Options&) {
       optimizer.RegisterPass(CreateInlinePointerLetsPass());
     }},
    {Flag::Kind::kLegalizingPass, "propagate-array-copies",
     "Read a copied array from its source, across functions, and delete the "
     "copy.",
     AddPass<CreatePropagateArrayCopiesPass>},
    {Flag::Kind::kPass, "direct-dead-code",
     "Delete the code and the globals that contribute to no effect.",
     AddPass<CreateDeadCodePass>},
    {Flag::Kind::kPass, "direct-simplify",
     "Fold constants and exact identities, and reuse equal values and loads.",
     AddPass<CreateSimplifyPass>},
    {Flag::Kind::kPass, "direct-promote",
     "Split locals and Private variables, and put them in SSA form.",
     AddPass<CreatePromotePass>},
    {Flag::Kind::kPass, "direct-control-flow",
     "Fold constant branches, merge blocks, and replace small ifs with "
     "selects.",
     AddPass<CreateControlFlowPass>},
    {Flag::Kind::kPass, "direct-inline",
     "Inline every call that can be inlined.", AddPass<CreateInlinePass>},
    {Flag::Kind::kPass, "direct-unroll", "Unroll the loops that ask for it.",
     AddPass<CreateUnrollPass>},
    {Flag::Kind::kPass, "value-to-let",
     "Bind a value to a named OpCopyObject where it should be a variable in "
     "cross-compiled source.",
     [](Optimizer& optimizer, const Options&) {
       optimizer.RegisterPass(CreateValueToLetPass());
     }},
};

MaybeError AddRenameConflicts(const FlagUse& use, const Options& options) {
  const auto languages = use.argument.empty()
                             ? AllSourceLanguages()
                             : ParseSourceLanguages(use.argument);
  if (!languages) {
    return "expected some of glsl,hlsl,msl,wgsl, not '" + use.argument + "'";
  }
  use.optimizer.RegisterPass(
      CreateRenameConflictsPass(*languages, options.remarks));
  return std::nullopt;
}

}  // namespace

void AddDirectFlags(FlagRegistry& registry,
                    const std::shared_ptr<Options>& options) {
  for (const PassEntry& pass : kPasses) {
    registry.flags.push_back({pass.kind, pass.name, "", pass.help,
                              [options, &pass](const FlagUse& use) {
                                options->preserve_interface =
                                    use.preserve_interface;
                                pass.add(use.optimizer, *options);
                                return MaybeError();
                              }});
  }
  registry.flags.push_back(
      {Flag::Kind::kPass, "rename-conflicts", "[=glsl,hlsl,msl,wgsl]",
       "Rename a declaration whose name would not resolve to it in source of "
       "these languages; by default, of all four.",
       [options](const FlagUse& use) {
         return AddRenameConflicts(use, *options);
       }});
  registry.flags.push_back(
      {Flag::Kind::kOption, "direct-assume-no-alias", "",
       "Promise that different bindings never overlap in memory.",
       [options](const FlagUse&) {
         options->assume_no_alias = true;
         return MaybeError();
       }});
}

bool RemovesCopies(const Flag& flag) {
  return flag.name == "direct" || flag.name == "direct-O" ||
         flag.name == "direct-Os" || flag.name == "propagate-array-copies";
}

}  // namespace spvdirect
