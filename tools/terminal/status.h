// Shows how a command is going, on standard error: a block that is redrawn on a
// terminal, and lines of KEY=VALUE anywhere else.

#ifndef ORIGO_TOOLS_TERMINAL_STATUS_H_
#define ORIGO_TOOLS_TERMINAL_STATUS_H_

#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/campaign/statistics.h"
#include "tools/terminal/terminal.h"

namespace origo {

class Status {
 public:
  Status() = default;
  Status(const Status&) = delete;
  Status& operator=(const Status&) = delete;
  ~Status();

  // These do nothing, cheaply, until the next showing is due.
  void Update(const Statistics& statistics, size_t findings);
  void UpdateShrinking(uint64_t tries, size_t bytes);
  void UpdateCount(const std::string& label, size_t done,
                   std::optional<size_t> total = std::nullopt);

  // Shows the figures of the whole campaign, and leaves them on the screen.
  void Finish(const Statistics& statistics, size_t findings);
  // Takes the block off the screen, so that standard output may be written.
  void Hide() const;

 private:
  struct Field {
    std::string label;
    std::string value;
    std::string pairs;  // The same, for a log.
    Style style = Style::kBold;
  };

  bool IsDue();
  std::vector<Field> FieldsOf(const Statistics& statistics,
                              size_t findings) const;
  std::vector<std::string> Block(const std::vector<Field>& fields) const;
  void Show(const std::vector<Field>& fields) const;

  Terminal terminal_{STDERR_FILENO};
  Clock::time_point start_ = Clock::now();
  Seconds next_{terminal_.can_redraw() ? 0.1 : 1};
  // Speed is counted from the older, which lies a second or more back.
  Statistics older_;
  Statistics newer_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TERMINAL_STATUS_H_
