// Another library may take the place of one that is closed.

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/modules.h"

namespace origo {

ORIGO_WRAP("__interceptor_dlclose", ORIGO_EXPORT int, CloseLibrary,
           void* handle);

int CloseLibrary(void* handle) {
  const int result = StockCloseLibrary(handle);
  ForgetUnloadedModules();
  return result;
}

}  // namespace origo
