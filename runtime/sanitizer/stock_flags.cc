#include "runtime/sanitizer/stock_flags.h"

#include <unistd.h>

#include <array>
#include <span>

#include "runtime/sanitizer/link.h"
#include "runtime/sanitizer/process.h"

namespace origo {

// __sanitizer::FlagHandler<T>
struct FlagHandler {
  const void* virtual_table;
  const void* value;
};

ORIGO_WRAP(
    "_ZN11__sanitizer10FlagParser15RegisterHandlerEPKcPNS_"
    "15FlagHandlerBaseES2_",
    void, RegisterFlag, void* parser, const char* name,
    const FlagHandler* handler, const char* description);

namespace {

struct Flag {
  const char* name;
  const void* value;
};

// The sanitizer that is linked in registers its own first.
std::array<Flag, 256> flags;
size_t flag_count = 0;

}  // namespace

void RegisterFlag(void* parser, const char* name, const FlagHandler* handler,
                  const char* description) {
  if (flag_count < flags.size()) flags[flag_count++] = {name, handler->value};
  StockRegisterFlag(parser, name, handler, description);
}

const void* FindStockFlag(std::string_view name) {
  for (const Flag& flag : std::span(flags).first(flag_count)) {
    if (name == flag.name) return flag.value;
  }
  WriteError("origo: this sanitizer lacks an option that Origo reads\n");
  _exit(1);
}

}  // namespace origo
