#include "tools/fuzz/control_flow/shrinker.h"

#include <cstddef>
#include <utility>

namespace spvdirect::fuzz::control_flow {
namespace {

using Edits = std::vector<std::function<void()>>;

// Each edit leaves fewer statements or fewer bodies, so shrinking ends.
void AddEdits(Body& body, Edits& edits) {
  if (body.size() > 1) edits.emplace_back([&body] { body.clear(); });
  // From the end, where a change disturbs the fewest later choices.
  for (auto at = body.end(); at != body.begin();) {
    --at;
    edits.emplace_back([&body, at] { body.erase(at); });
    std::vector<Body>& bodies = at->bodies;
    for (const Body& inner : bodies) {
      if (inner.empty()) continue;
      edits.emplace_back([&body, at, inner] {
        body.insert(body.erase(at), inner.begin(), inner.end());
      });
    }
    if ((at->kind == Statement::Kind::kSwitch && bodies.size() > 1) ||
        (at->kind == Statement::Kind::kSelection && bodies.size() > 2)) {
      edits.emplace_back([&bodies] { bodies.pop_back(); });
    }
    for (Body& inner : bodies) AddEdits(inner, edits);
  }
}

}  // namespace

Outline Shrink(Outline outline,
               const std::function<bool(const Outline&)>& still_fails) {
  for (bool progressed = true; std::exchange(progressed, false);) {
    for (size_t next = 0;;) {
      Outline candidate = outline;
      Edits edits;
      for (FunctionOutline& function : candidate.functions) {
        AddEdits(function.body, edits);
      }
      if (next >= edits.size()) break;
      edits[next]();
      if (still_fails(candidate)) {
        outline = std::move(candidate);
        progressed = true;
      } else {
        ++next;
      }
    }
  }
  return outline;
}

}  // namespace spvdirect::fuzz::control_flow
