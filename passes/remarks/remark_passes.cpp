#include "passes/remarks/remark_passes.h"

#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/ir/callback_pass.h"
#include "passes/ir/malformed_input.h"
#include "passes/remarks/find_copies.h"
#include "passes/utils/editing_pass.h"
#include "spirv-direct/remark_format.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;

// ".rows[2]" => ".rows[...]"
std::string WithoutIndices(const std::string& part) {
  std::string text;
  bool in_index = false;
  for (const char c : part) {
    in_index &= c != ']';
    if (!in_index) text += c;
    if (c == '[') text += "...";
    in_index |= c == '[';
  }
  return text;
}

// Whether `a` tells the author more than `b`.
bool MattersMore(const Remark& a, const Remark& b) {
  return std::make_pair(!a.in_registers, a.bytes) >
         std::make_pair(!b.in_registers, b.bytes);
}

// One remark for each part of a source variable, however often it was inlined
// or cloned. Rows that were split apart count together.
std::vector<Remark> MergeInstances(const std::vector<Copy>& copies) {
  std::map<std::pair<Id, std::string>, const Remark*> parts;
  for (const auto& [ancestor, remark] : copies) {
    const Remark*& worst = parts[{ancestor.id, ancestor.part}];
    if (worst == nullptr || MattersMore(remark, *worst)) worst = &remark;
  }
  std::map<std::pair<Id, std::string>, Remark> merged;
  for (const auto& [ancestor, remark] : parts) {
    const std::string part = WithoutIndices(ancestor.second);
    const auto [at, is_new] =
        merged.try_emplace({ancestor.first, part}, *remark);
    Remark& sum = at->second;
    if (!is_new) {
      const uint64_t bytes = sum.bytes + remark->bytes;
      if (sum.in_registers) sum = *remark;
      sum.bytes = bytes;
    }
    if (!remark->name.empty()) sum.name = remark->name + part;
  }
  std::vector<Remark> remarks;
  remarks.reserve(merged.size());
  for (auto& entry : merged) remarks.push_back(std::move(entry.second));
  return remarks;
}

class Report {
 public:
  explicit Report(Options options) : options_(std::move(options)) {}

  void Begin(IRContext* context) {
    if (IsLogicalShader(*context) && !FindMalformation(*context)) {
      before_ = FindCopies(context, options_.assume_no_alias, provenance_);
    }
  }

  void End(IRContext* context) {
    if (!IsLogicalShader(*context)) return;
    std::vector<Copy> after =
        FindCopies(context, options_.assume_no_alias, provenance_);
    CreditVariables(after);
    std::vector<Remark> remarks = MergeInstances(after);
    std::unordered_set<Id> reported;
    for (const Copy& copy : after) reported.insert(copy.ancestor.id);
    for (const auto& [ancestor, old] : before_) {
      if (!reported.insert(ancestor.id).second) continue;
      Remark& removed =
          remarks.emplace_back(Remark{Remark::Kind::kRemoved, old.location,
                                      old.function, old.name, old.bytes});
      removed.passed_to = old.passed_to;
      // It is no news to have removed what a driver splits into values anyway.
      removed.in_registers = old.in_registers && old.blocker.empty() &&
                             old.kind == Remark::Kind::kWorkingArray;
    }
    SortRemarks(remarks);
    for (const Remark& remark : remarks) options_.remarks(remark);
  }

 private:
  // Where a variable is gone and its temporary has become the working array,
  // it is the copy between the two that was removed.
  void CreditVariables(std::vector<Copy>& after) const {
    std::unordered_map<Id, Id> holders;  // Of each variable of the input.
    for (const Copy& copy : after) holders[copy.ancestor.id] = copy.ancestor.id;
    for (auto& [ancestor, remark] : after) {
      const Id variable = provenance_.SubjectOf(ancestor.id)->stands_for;
      const Subject* subject = provenance_.SubjectOf(variable);
      if (remark.kind != Remark::Kind::kWorkingArray || subject == nullptr ||
          holders.emplace(variable, ancestor.id).first->second != ancestor.id) {
        continue;
      }
      ancestor.id = variable;
      remark.location = subject->location;
      remark.function = subject->function;
      remark.passed_to = subject->passed_to;
    }
  }

  Options options_;
  Provenance provenance_;
  std::vector<Copy> before_;
};

}  // namespace

spvtools::Optimizer::PassToken WithRemarks(std::unique_ptr<Pass> pass,
                                           const Options& options) {
  if (!options.remarks) return {std::move(pass)};
  const std::shared_ptr<Pass> inner = std::move(pass);
  return CallbackPass::Create(
      inner->name(), [inner, options](IRContext& context) {
        Report report(options);
        report.Begin(&context);
        inner->SetMessageConsumer(context.consumer());
        const Pass::Status status = inner->Run(&context);
        if (status != Pass::Status::Failure) report.End(&context);
        return status;
      });
}

}  // namespace spvdirect
