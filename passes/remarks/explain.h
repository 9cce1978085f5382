// Words the reason why an array stays, and what its author can do.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_
#define SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_

#include "passes/analysis/module_facts.h"
#include "passes/origins/refusal.h"
#include "passes/remarks/array_usage.h"
#include "passes/remarks/source_terms.h"
#include "spirv-direct/remark.h"

namespace spvdirect {

class Explainer {
 public:
  Explainer(const ModuleFacts& facts, const SourceTerms& terms)
      : facts_(facts), terms_(terms) {}

  // These fill in the reason, the blocker and the hint: of a copy, and of a
  // working array.
  void Explain(const Refusal& refusal, Remark& remark) const;
  void Explain(const ArrayUsage& usage, Remark& remark) const;

 private:
  void ExplainWrite(const Refusal& refusal, Remark& remark) const;
  void SetBlocker(const Instruction* blocker, Remark& remark) const;

  const ModuleFacts& facts_;
  const SourceTerms& terms_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_
