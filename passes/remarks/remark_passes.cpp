#include "passes/remarks/remark_passes.h"

#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "passes/ir/callback_pass.h"
#include "passes/ir/malformed_input.h"
#include "passes/remarks/find_copies.h"
#include "passes/utils/editing_pass.h"

namespace spvdirect {
namespace {

using spvtools::opt::Pass;

class Report {
 public:
  explicit Report(Options options) : options_(std::move(options)) {}

  void Begin(IRContext* context) {
    if (IsLogicalShader(*context) && !FindMalformation(*context)) {
      before_ = FindCopies(context, options_.assume_no_alias);
    }
  }

  void End(IRContext* context) {
    if (!IsLogicalShader(*context)) return;
    after_ = FindCopies(context, options_.assume_no_alias);
    kept_as_.resize(before_.size());
    matched_.resize(after_.size());
    // Cloning and inlining change ids, and inlining drops names.
    const auto line = [](const Copy& copy) {
      return std::make_pair(copy.remark.location.file,
                            copy.remark.location.line);
    };
    Match([](const Copy& copy) { return copy.id; });
    Match([&](const Copy& copy) {
      return std::make_tuple(copy.remark.name, line(copy), copy.remark.bytes);
    });
    Match([&](const Copy& copy) {
      return std::make_pair(line(copy), copy.remark.bytes);
    });
    Match([](const Copy& copy) { return copy.remark.bytes; });
    for (size_t i = 0; i < before_.size(); ++i) {
      const Remark& old = before_[i].remark;
      if (kept_as_[i]) {
        Remark kept = kept_as_[i]->remark;
        if (kept.name.empty()) kept.name = old.name;
        if (kept.location.line == 0) kept.location = old.location;
        options_.remarks(kept);
      } else {
        options_.remarks({Remark::Kind::kRemoved, old.location, old.function,
                          old.name, old.bytes});
      }
    }
    for (size_t i = 0; i < after_.size(); ++i) {
      if (!matched_[i]) options_.remarks(after_[i].remark);
    }
  }

 private:
  template <typename KeyOf>
  void Match(KeyOf key_of) {
    std::multimap<decltype(key_of(Copy{})), size_t> waiting;
    for (size_t i = 0; i < before_.size(); ++i) {
      if (!kept_as_[i]) waiting.emplace(key_of(before_[i]), i);
    }
    for (size_t i = 0; i < after_.size(); ++i) {
      const auto found = waiting.lower_bound(key_of(after_[i]));
      if (matched_[i] || found == waiting.end() ||
          found->first != key_of(after_[i])) {
        continue;
      }
      kept_as_[found->second] = &after_[i];
      matched_[i] = true;
      waiting.erase(found);
    }
  }

  Options options_;
  std::vector<Copy> before_;
  std::vector<Copy> after_;
  std::vector<const Copy*> kept_as_;  // For each of before_.
  std::vector<bool> matched_;         // For each of after_.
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
