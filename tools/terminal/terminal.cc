#include "tools/terminal/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>

#include "tools/base/text.h"

namespace origo {
namespace {

std::string_view Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

winsize SizeOf(int descriptor) {
  winsize size{};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return size.ws_col == 0 ? winsize{24, 80, 0, 0} : size;
}

}  // namespace

Terminal::Terminal(int descriptor) : descriptor_(descriptor) {
  const bool capable = isatty(descriptor) != 0 && Variable("TERM") != "dumb";
  can_redraw_ = capable && Variable("CI").empty();
  colours_ = capable && Variable("NO_COLOR").empty();
}

size_t Terminal::Columns() const { return SizeOf(descriptor_).ws_col; }
size_t Terminal::Rows() const { return SizeOf(descriptor_).ws_row; }

std::string Terminal::Paint(Style style, std::string_view text) const {
  std::string line = boost::replace_all_copy(Printable(text), "\n", "\\x0a");
  if (!colours_ || style == Style::kPlain) return line;
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), line);
}

std::string ShortCount(double count) {
  if (count < 9999.5) return fmt::format("{:.0f}", count);
  const char* unit = "kMGTP";
  for (count /= 1000; count >= 999.5 && unit[1] != '\0'; count /= 1000) ++unit;
  return fmt::format("{:.{}f}{}", count,
                     count < 10    ? 2
                     : count < 100 ? 1
                                   : 0,
                     *unit);
}

std::string ShortBytes(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  double size = static_cast<double>(bytes) / 1024;
  const char* unit = "KMGTPE";
  for (; size >= 1024; size /= 1024) ++unit;
  return fmt::format("{:.1f} {}iB", size, *unit);
}

std::string ShortTime(Seconds time) {
  const auto seconds = static_cast<uint64_t>(time.count());
  const uint64_t minutes = seconds / 60;
  const uint64_t hours = minutes / 60;
  if (minutes == 0) return fmt::format("{}s", seconds);
  if (hours == 0) return fmt::format("{}m{:02}s", minutes, seconds % 60);
  if (hours < 24) return fmt::format("{}h{:02}m", hours, minutes % 60);
  return fmt::format("{}d{:02}h", hours / 24, hours % 24);
}

}  // namespace origo
