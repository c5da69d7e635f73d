#ifndef ORIGO_TOOLS_TARGET_REPORT_STREAM_H_
#define ORIGO_TOOLS_TARGET_REPORT_STREAM_H_

#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "runtime/segment/protocol.h"
#include "tools/base/descriptor.h"

namespace origo {

// The Reports on one process's pipe. Half a report, from a process that was
// killed, is never returned.
class ReportStream {
 public:
  struct Message {
    template <typename T>
    std::vector<T> Items() const {
      std::vector<T> typed(items.size() / sizeof(T));
      if (!typed.empty()) std::memcpy(typed.data(), items.data(), items.size());
      return typed;
    }

    Report::Kind kind;
    uint32_t position;
    std::string items;
    std::string input;
  };

  explicit ReportStream(Descriptor pipe) : pipe_(std::move(pipe)) {}

  // The whole messages that have arrived. Never waits.
  std::vector<Message> Read();

  // Negative once the pipe is closed.
  int descriptor() const { return pipe_.get(); }

 private:
  Descriptor pipe_;
  std::string buffer_;
};

}  // namespace origo

#endif  // ORIGO_TOOLS_TARGET_REPORT_STREAM_H_
