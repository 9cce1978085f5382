#include "passes/resources/errors.h"

#include "passes/ir/source_location.h"

namespace spvdirect {

std::string DescribeObstacle(const ModuleIndex& module,
                             const Obstacle& obstacle) {
  constexpr size_t kMaxListed = 4;
  const std::vector<Id>& subjects = obstacle.subjects;
  std::string targets;
  for (size_t i = 1; i < subjects.size() && i <= kMaxListed; ++i)
    targets += (i > 1 ? " or " : "") + QuotedName(module, subjects[i]);
  if (subjects.size() > kMaxListed + 1) targets += " or others";

  std::string subject =
      subjects[0] != 0 ? QuotedName(module, subjects[0]) : "a resource";
  if (!targets.empty()) {
    subject = module.Name(subjects[0]).empty() ? "the use of " + targets
                                               : subject + " (" + targets + ")";
  }
  return "cannot legalize " + subject + DescribeLocation(module, obstacle.at) +
         ": " + obstacle.reason;
}

void Report(Editor& editor, const Obstacle& obstacle) {
  editor.Fail(DescribeObstacle(editor.module(), obstacle));
}

}  // namespace spvdirect
