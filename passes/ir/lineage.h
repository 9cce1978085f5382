// Says which new id stands for which old one, so that remarks can follow a
// variable through cloning, inlining and splitting. It changes no decision.

#ifndef SPIRV_DIRECT_PASSES_IR_LINEAGE_H_
#define SPIRV_DIRECT_PASSES_IR_LINEAGE_H_

#include <utility>

#include "passes/ir/access_path.h"

namespace spvdirect {

// Hears from the passes that run on this thread, for as long as it lives.
class LineageListener {
 public:
  LineageListener() : outer_(std::exchange(current_, this)) {}
  LineageListener(const LineageListener&) = delete;
  virtual ~LineageListener() { current_ = outer_; }

  static LineageListener* current() { return current_; }

  virtual void OnDerived(const ModuleIndex& module, const Place& from,
                         Id to) = 0;

 private:
  static inline thread_local LineageListener* current_ = nullptr;
  LineageListener* outer_;
};

// `to` is a clone of `from`, or takes over that part of it.
inline void NoteDerived(const ModuleIndex& module, const Place& from, Id to) {
  if (LineageListener* listener = LineageListener::current()) {
    listener->OnDerived(module, from, to);
  }
}

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_LINEAGE_H_
