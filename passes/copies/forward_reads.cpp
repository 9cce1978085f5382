//   t = u.rows[i]; ... t[j]   =>   u.rows[i][j]

#include <utility>

#include "passes/analysis/statistics.h"
#include "passes/copies/rewrites.h"
#include "passes/ir/builder.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

// A read from a copied array of handles has its NonUniform on the read. The
// forwarded load from the descriptor array needs it too.
const Origin* WithDecorations(CopyAnalysis& analysis,
                              const ForwardingPlan::Read& read) {
  const Origin* origin = read.origin;
  const ModuleIndex& module = analysis.module;
  const Id pointer = In(read.use.user, read.use.operand);
  if (!origin->is(Origin::kMemory) || !module.type(origin->type).holds_handle ||
      !analysis.aliasing.Root(origin->operands[0]->id).descriptor_array ||
      (!TracePointer(module, pointer).non_uniform &&
       !module.Decorated(read.use.user->result_id(),
                         spv::Decoration::NonUniform))) {
    return origin;
  }
  Origin decorated = *origin;
  decorated.read.non_uniform = true;
  return analysis.origins(OriginAnalysis::kFarthest)
      .pool()
      .Make(std::move(decorated));
}

}  // namespace

bool ForwardReads(Editor& editor, CopyAnalysis& analysis,
                  const ForwardingPlan& plan) {
  const ModuleIndex& module = analysis.module;
  Materializer materializer(editor, &analysis.flow);
  for (const ForwardingPlan::Read& read : plan.reads()) {
    Fired(Rewrite::kForwardRead);
    Instruction* user = read.use.user;
    const Origin* origin = WithDecorations(analysis, read);
    if (read.pointer) {
      editor.SetOperand(user, read.use.operand,
                        materializer.Pointer(origin, user));
      continue;
    }
    const Access* load = analysis.accesses.Of(user);
    materializer.set_table_name(load ? module.Name(load->path.root) : "");
    const Id first_new_id = module.context()->module()->id_bound();
    const Id value = materializer.Value(origin, user->type_id(), user);
    if (value >= first_new_id && !module.IsConstant(value)) {
      const auto inherit = [&](spv::Decoration decoration) {
        if (module.Decorated(user->result_id(), decoration))
          editor.Decorate(value, decoration);
      };
      inherit(spv::Decoration::NonUniform);
      // A load at the copy may also serve a read of full precision.
      if (module.OpcodeOf(value) == spv::Op::OpLoad && !origin->read.early) {
        inherit(spv::Decoration::RelaxedPrecision);
      }
    }
    editor.Replace(user->result_id(), value);
    if (module.Decorated(value, spv::Decoration::NonUniform)) {
      SpreadNonUniform(editor, value);
    }
  }
  return !plan.reads().empty();
}

}  // namespace spvdirect
