// This process's segment: the supervisor's if there is one, else one of its
// own, which forked children inherit.

#ifndef ORIGO_RUNTIME_SANITIZER_PROCESS_H_
#define ORIGO_RUNTIME_SANITIZER_PROCESS_H_

#include <string_view>

#include "runtime/cache/tables.h"
#include "runtime/cache/tracing.h"
#include "runtime/sanitizer/link.h"

extern "C" ORIGO_EXPORT origo::Tracing __origo_tracing;

namespace origo {

namespace internal {
extern Tables* attached_tables;
Tables& Attach();
}  // namespace internal

// The first call comes before main, and before any second thread.
inline Tables& ProcessTables() {
  Tables* tables = internal::attached_tables;
  return tables != nullptr ? *tables : internal::Attach();
}

// The segment's settings; all off until ProcessTables has been called.
extern Settings process_settings;

// Tells the user, once and only without a supervisor, that stacks are lost.
void WarnThatDepotIsFull();

// Zeroed memory that no sanitizer and no leak check knows about, or null.
void* TryMapPrivate(size_t size);

// Writes to standard error without entering an interceptor.
void WriteError(std::string_view text);

}  // namespace origo

#endif  // ORIGO_RUNTIME_SANITIZER_PROCESS_H_
