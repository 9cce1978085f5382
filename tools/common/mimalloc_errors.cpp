// mimalloc's operator new aborts when memory runs out, and ignores the
// program's new handler. Linking this file has it call the handler first.

#include <mimalloc.h>

#include <cerrno>
#include <new>

namespace {

void CallNewHandler(int error, void* /*context*/) {
  const std::new_handler handler = std::get_new_handler();
  if (error == ENOMEM && handler != nullptr) handler();
}

[[maybe_unused]] const bool kIsRegistered =
    (mi_register_error(CallNewHandler, nullptr), true);

}  // namespace
