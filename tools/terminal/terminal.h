// How text looks on a terminal.

#ifndef ORIGO_TOOLS_TERMINAL_TERMINAL_H_
#define ORIGO_TOOLS_TERMINAL_TERMINAL_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "tools/base/clock.h"

namespace origo {

// The values are those of ECMA-48.
enum class Style {
  kPlain = 0,
  kBold = 1,
  kFaint = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kCyan = 36
};

class Terminal {
 public:
  explicit Terminal(int descriptor);

  // False for a pipe or a file, for a dumb terminal, and in CI.
  bool can_redraw() const { return can_redraw_; }
  size_t Columns() const;
  size_t Rows() const;

  // `text` made printable, on one line, and styled unless NO_COLOR is set.
  std::string Paint(Style style, std::string_view text) const;

 private:
  int descriptor_;
  bool can_redraw_;
  bool colours_;
};

std::string ShortCount(double count);    // "812", "12.3k", "1.20M"
std::string ShortBytes(uint64_t bytes);  // "512 B", "1.2 MiB"
std::string ShortTime(Seconds time);     // "9s", "2m05s", "3h20m", "12d04h"

}  // namespace origo

#endif  // ORIGO_TOOLS_TERMINAL_TERMINAL_H_
