// The stock instruction folder, without the folds that it gets wrong.

#ifndef SPIRV_DIRECT_PASSES_STOCK_FOLDER_H_
#define SPIRV_DIRECT_PASSES_STOCK_FOLDER_H_

#include "source/opt/fold.h"
#include "source/opt/ir_context.h"

namespace spvdirect {

// The stock passes cannot be given a folder: they ask the context for its own.
// While this lives, that one is corrected.
class ScopedRightFolder {
 public:
  explicit ScopedRightFolder(spvtools::opt::IRContext& context);
  ScopedRightFolder(const ScopedRightFolder&) = delete;
  ~ScopedRightFolder();

 private:
  void SwapFolders();

  spvtools::opt::IRContext& context_;
  spvtools::opt::InstructionFolder other_;
  bool added_float_controls_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_STOCK_FOLDER_H_
